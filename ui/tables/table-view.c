#include "tables/table-view.h"

#include "tables/reveal.h"
#include "tables/table-cell.h"

#include <glib/gi18n-lib.h>

#define ROWS_A_PAGE 8

struct _PrismTableView {
    GtkBox parent_instance;
    GtkGrid *corner, *head, *side, *body;
    GtkLabel *status;

    PrismTable *table;
    GPtrArray *widgets; /* one for each of the table's cells */
    unsigned cursor;    /* the cell that Tab reaches */
};

G_DEFINE_FINAL_TYPE(PrismTableView, prism_table_view, GTK_TYPE_BOX)

static const PrismTableCell *cell_at(const PrismTable *table, unsigned index)
{
    return &g_array_index(table->cells, PrismTableCell, index);
}

static gboolean is_in_body(const PrismTableCell *cell)
{
    return cell->role >= PRISM_CELL_VALUE;
}

static void describe(PrismTableView *self, const PrismTableCell *cell)
{
    gtk_label_set_text(self->status,
                       cell ? cell->description : _("Click a cell to add its instruction to the program"));
}

static void describe_cursor(PrismTableView *self)
{
    const PrismTableCell *cell = cell_at(self->table, self->cursor);
    describe(self, cell->lit || gtk_widget_is_focus(self->widgets->pdata[self->cursor]) ? cell : NULL);
}

static void move_cursor(PrismTableView *self, unsigned index, gboolean takes_focus)
{
    GtkWidget *old = self->widgets->pdata[self->cursor], *new = self->widgets->pdata[index];
    self->cursor = index;
    gtk_widget_set_focusable(new, TRUE);
    if (takes_focus || gtk_widget_is_focus(old))
        gtk_widget_grab_focus(new);
    gtk_widget_set_focusable(old, old == new);
    describe_cursor(self);
    prism_reveal(new);
}

static void on_clicked(PrismTableView *self, GtkWidget *button)
{
    unsigned index = 0;
    g_ptr_array_find(self->widgets, button, &index);
    move_cursor(self, index, TRUE);
    /* A copy, since the table is made anew once the instruction is loaded. */
    PrismEncoding example = cell_at(self->table, index)->example;
    if (example.length)
        g_signal_emit_by_name(self, "chosen", &example);
}

static void on_motion(PrismTableView *self, double x, double y)
{
    unsigned index;
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self->body), x, y, GTK_PICK_DEFAULT);
    GtkWidget *button = picked ? gtk_widget_get_ancestor(picked, GTK_TYPE_BUTTON) : NULL;
    if (g_ptr_array_find(self->widgets, button, &index))
        describe(self, cell_at(self->table, index));
}

/* Goes as far as it can towards the cell that many rows or columns away. */
static void step(PrismTableView *self, int rows, int columns)
{
    const PrismTableCell *from = cell_at(self->table, self->cursor);
    unsigned best = self->cursor;
    int best_distance = 0;
    for (unsigned i = 0; i < self->table->cells->len; i++) {
        const PrismTableCell *cell = cell_at(self->table, i);
        int down = (int)cell->row - (int)from->row, right = (int)cell->column - (int)from->column;
        int distance = ABS(down) + ABS(right);
        if (is_in_body(cell) && down == CLAMP(down, MIN(rows, 0), MAX(rows, 0)) &&
            right == CLAMP(right, MIN(columns, 0), MAX(columns, 0)) && distance > best_distance) {
            best = i;
            best_distance = distance;
        }
    }
    move_cursor(self, best, TRUE);
}

static gboolean on_key(PrismTableView *self, guint key, guint code, GdkModifierType modifiers)
{
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    switch (key) {
    case GDK_KEY_Left: step(self, 0, -1); return TRUE;
    case GDK_KEY_Right: step(self, 0, 1); return TRUE;
    case GDK_KEY_Up: step(self, -1, 0); return TRUE;
    case GDK_KEY_Down: step(self, 1, 0); return TRUE;
    case GDK_KEY_Home: step(self, 0, -(int)self->table->columns); return TRUE;
    case GDK_KEY_End: step(self, 0, (int)self->table->columns); return TRUE;
    case GDK_KEY_Page_Up: step(self, -ROWS_A_PAGE, 0); return TRUE;
    case GDK_KEY_Page_Down: step(self, ROWS_A_PAGE, 0); return TRUE;
    default: return FALSE;
    }
}

static gboolean has_same_shape(const PrismTable *a, const PrismTable *b)
{
    if (!a || a->cells->len != b->cells->len)
        return FALSE;
    for (unsigned i = 0; i < a->cells->len; i++) {
        const PrismTableCell *first = cell_at(a, i), *second = cell_at(b, i);
        if (first->row != second->row || first->column != second->column || is_in_body(first) != is_in_body(second))
            return FALSE;
    }
    return TRUE;
}

static GtkGrid *grid_of(PrismTableView *self, const PrismTableCell *cell)
{
    gboolean is_left = cell->column < self->table->heading_columns;
    if (cell->row < self->table->heading_rows)
        return is_left ? self->corner : self->head;
    return is_left ? self->side : self->body;
}

/* The headings are grids of their own, so a size group ties each of their columns to the one below. */
static void build(PrismTableView *self)
{
    const PrismTable *table = self->table;
    for (unsigned i = 0; i < self->widgets->len; i++)
        gtk_grid_remove(GTK_GRID(gtk_widget_get_parent(self->widgets->pdata[i])), self->widgets->pdata[i]);
    g_ptr_array_set_size(self->widgets, 0);

    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_object_unref);
    for (unsigned column = 0; column < table->columns; column++)
        g_ptr_array_add(groups, gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL));
    self->cursor = G_MAXUINT;
    for (unsigned i = 0; i < table->cells->len; i++) {
        const PrismTableCell *cell = cell_at(table, i);
        GtkWidget *widget = prism_table_cell_new(cell);
        if (is_in_body(cell)) {
            g_signal_connect_swapped(widget, "clicked", G_CALLBACK(on_clicked), self);
            self->cursor = MIN(self->cursor, i);
        }
        if (cell->columns == 1)
            gtk_size_group_add_widget(groups->pdata[cell->column], widget);
        gtk_widget_set_hexpand(widget, cell->column >= table->heading_columns);
        gtk_grid_attach(grid_of(self, cell), widget, (int)cell->column, (int)cell->row, (int)cell->columns,
                        (int)cell->rows);
        g_ptr_array_add(self->widgets, widget);
    }
}

void prism_table_view_set_table(PrismTableView *self, PrismTable *table)
{
    g_autoptr(PrismTable) old = self->table;
    gboolean had_focus = gtk_widget_get_focus_child(GTK_WIDGET(self->body)) != NULL;
    self->table = table;
    if (!has_same_shape(old, table))
        build(self);

    unsigned cursor = self->cursor;
    for (unsigned i = 0; i < table->cells->len; i++) {
        const PrismTableCell *cell = cell_at(table, i);
        prism_table_cell_show(self->widgets->pdata[i], cell);
        if (is_in_body(cell) && cell->lit && !cell_at(table, cursor)->lit)
            cursor = i;
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->body), GTK_ACCESSIBLE_PROPERTY_LABEL, table->title, -1);
    move_cursor(self, cursor, had_focus);
}

static void prism_table_view_finalize(GObject *object)
{
    PrismTableView *self = PRISM_TABLE_VIEW(object);
    g_clear_pointer(&self->table, prism_table_free);
    g_ptr_array_unref(self->widgets);
    G_OBJECT_CLASS(prism_table_view_parent_class)->finalize(object);
}

static void prism_table_view_class_init(PrismTableViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = prism_table_view_finalize;
    g_signal_new("chosen", PRISM_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/table-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismTableView, corner);
    gtk_widget_class_bind_template_child(widget_class, PrismTableView, head);
    gtk_widget_class_bind_template_child(widget_class, PrismTableView, side);
    gtk_widget_class_bind_template_child(widget_class, PrismTableView, body);
    gtk_widget_class_bind_template_child(widget_class, PrismTableView, status);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, on_motion);
    gtk_widget_class_bind_template_callback(widget_class, describe_cursor);
    prism_table_cell_define_colors();
}

static void prism_table_view_init(PrismTableView *self)
{
    self->widgets = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
