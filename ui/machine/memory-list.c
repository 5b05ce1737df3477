#include "machine/memory-list.h"

#include "machine/value-row.h"
#include "model/observer.h"
#include "state/data.h"
#include "state/frames.h"
#include "state/moment.h"

#include <glib/gi18n-lib.h>

struct _PrismMemoryList {
    AdwBin parent;
    PrismSession *session;
    GtkToggleButton *stack_tab, *data_tab, *heap_tab;
    GtkLabel *order;
    GtkScrolledWindow *scroller;
    GtkListBox *list;
    GtkLabel *empty;

    GArray *unfolded; /* uint64_t */
    int in_view;      /* the row to scroll to, or -1 */
    unsigned scrolling;
};

G_DEFINE_FINAL_TYPE(PrismMemoryList, prism_memory_list, ADW_TYPE_BIN)

/* New rows have their places only after the next layout. */
static gboolean scroll(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PrismMemoryList *self = PRISM_MEMORY_LIST(widget);
    GtkWidget *row = GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, self->in_view));
    graphene_rect_t bounds;
    if (row && gtk_widget_get_mapped(row) && (self->scrolling++ == 1 || !gtk_widget_get_height(row)))
        return G_SOURCE_CONTINUE;
    if (row && gtk_widget_compute_bounds(row, GTK_WIDGET(self->list), &bounds))
        gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller),
                                  bounds.origin.y - bounds.size.height, bounds.origin.y + 2 * bounds.size.height);
    self->scrolling = 0;
    return G_SOURCE_REMOVE;
}

static void show_row(PrismMemoryList *self, unsigned index, const PrismMemoryGroup *group, unsigned at, int width)
{
    static const char *const kinds[] = {"", " unwritten", " damaged", " folded"};
    const PrismMemoryRow *row = &g_array_index(group->rows, PrismMemoryRow, at);
    g_autofree char *styles =
        g_strconcat("slot", kinds[row->kind], row->changed ? " changed" : "", group->is_current ? " current" : "",
                    at + 1 == group->rows->len ? " last" : "", at || *group->title ? "" : " first", NULL);
    g_autofree char *pointers = row->pointers ? g_strconcat(row->pointers, "▸", NULL) : g_strdup("");
    g_autofree char *address = g_strdup_printf("%04x", (unsigned)(row->address & 0xffff));
    const char *place = row->place ? row->place : "";
    g_autofree char *name = g_strdup_printf("%s%*s", place, width - (int)g_utf8_strlen(place, -1), "");
    prism_value_rows_set(self->list, index,
                         &(PrismValueRowContent){pointers, address, name, row->value, .note = row->label,
                                                 .styles = styles, .writer = row->writer,
                                                 .key = row->kind == PRISM_ROW_FOLDED ? row->address : 0});
}

static int widest_place(const GPtrArray *groups)
{
    int width = 0;
    for (unsigned i = 0; i < groups->len; i++) {
        const GArray *rows = ((const PrismMemoryGroup *)groups->pdata[i])->rows;
        for (unsigned k = 0; k < rows->len; k++) {
            const char *place = g_array_index(rows, PrismMemoryRow, k).place;
            width = MAX(width, place ? (int)g_utf8_strlen(place, -1) : 0);
        }
    }
    return width;
}

/* Returns the row that the step changed, or -1. */
static int show_groups(PrismMemoryList *self, const GPtrArray *groups, unsigned *count)
{
    int changed = -1;
    int width = widest_place(groups);
    for (unsigned i = 0; i < groups->len; i++) {
        const PrismMemoryGroup *group = groups->pdata[i];
        g_autofree char *styles =
            g_strconcat("title first", group->is_current ? " current" : "", group->rows->len ? "" : " last", NULL);
        if (*group->title)
            prism_value_rows_set(self->list, (*count)++,
                                 &(PrismValueRowContent){"", .name = group->title, .note = group->subtitle,
                                                         .styles = styles, .is_heading = true});
        for (unsigned k = 0; k < group->rows->len; k++) {
            changed = g_array_index(group->rows, PrismMemoryRow, k).changed ? (int)*count : changed;
            show_row(self, (*count)++, group, k, width);
        }
    }
    prism_value_rows_cut(self->list, *count);
    return changed;
}

static void fill(PrismMemoryList *self, bool follows)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    bool is_stack = gtk_toggle_button_get_active(self->stack_tab);
    bool is_data = gtk_toggle_button_get_active(self->data_tab);
    PrismMemoryView *view = is_stack ? prism_stack_at : is_data ? prism_data_at : prism_heap_at;
    g_autoptr(GPtrArray) groups = view(prism_walk_get_history(walk), prism_walk_get_step(walk), self->unfolded);
    unsigned count = 0;
    int changed = show_groups(self, groups, &count);
    gtk_label_set_text(self->order, is_stack ? _("higher addresses above") : "");
    gtk_label_set_text(self->empty, is_stack  ? _("The stack is empty.")
                                    : is_data ? _("This program declares no data.")
                                              : _("Nothing is allocated."));
    gtk_widget_set_visible(GTK_WIDGET(self->empty), count == 0);

    self->in_view = changed < 0 && is_stack ? (int)count - 1 : changed;
    if (!follows || self->in_view < 0)
        return;
    if (!self->scrolling)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll, NULL, NULL);
    self->scrolling = MAX(self->scrolling, 1);
}

void prism_memory_list_show(PrismMemoryList *self)
{
    fill(self, true);
}

static GtkToggleButton *tab_at(PrismMemoryList *self, const PrismHistory *history, uint64_t address)
{
    const PrismLandmark *variable = prism_labels_find(history->data, address);
    if (variable && address - variable->address < variable->size)
        return self->data_tab;
    for (unsigned i = 0; i < history->allocations->len; i++) {
        const PrismAllocation *block = history->allocations->pdata[i];
        if (address - block->address < block->size)
            return self->heap_tab;
    }
    return self->stack_tab;
}

/* NULL if the step touches none. The last return says nothing of the program. */
static GtkToggleButton *tab_touched(PrismMemoryList *self, const PrismHistory *history, unsigned step)
{
    const PrismAct *act = history->steps[step].act;
    if (!act || step == history->last)
        return NULL;
    PrismMoment moment;
    prism_moment_init(&moment, history, step);
    for (unsigned i = 0; i < act->instruction.operand_count; i++)
        if (act->instruction.operands[i].kind == PRISM_OPERAND_MEMORY && act->instruction.mnemonic != PRISM_LEA)
            return tab_at(self, history, prism_moment_address(&moment, i));
    bool moves_stack =
        prism_history_stack_address(history, step, 4) != prism_history_stack_address(history, step - 1, 4);
    return moves_stack ? self->stack_tab : NULL;
}

void prism_memory_list_follow(PrismMemoryList *self)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    const PrismHistory *history = prism_walk_get_history(walk);
    GtkToggleButton *tab = tab_touched(self, history, prism_walk_get_step(walk));
    if (tab || prism_walk_get_step(walk) <= 1)
        gtk_toggle_button_set_active(tab ? tab : history->data->len ? self->data_tab : self->stack_tab, TRUE);
    fill(self, true);
}

static void on_tab(PrismMemoryList *self, GtkToggleButton *tab)
{
    if (!gtk_toggle_button_get_active(tab) || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    g_array_set_size(self->unfolded, 0);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    fill(self, true);
}

static void on_activated(PrismMemoryList *self, PrismValueRow *row)
{
    uint64_t folded = prism_value_row_get_key(row);
    if (!folded) {
        prism_go_to_writer(self->session, prism_value_row_get_writer(row));
        return;
    }
    g_array_append_val(self->unfolded, folded);
    fill(self, false);
}

static void prism_memory_list_dispose(GObject *object)
{
    g_clear_pointer(&PRISM_MEMORY_LIST(object)->unfolded, g_array_unref);
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_MEMORY_LIST);
    G_OBJECT_CLASS(prism_memory_list_parent_class)->dispose(object);
}

static void prism_memory_list_class_init(PrismMemoryListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = prism_memory_list_dispose;
    prism_class_observe_session(klass, PrismMemoryList, NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/memory-list.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismMemoryList, stack_tab);
    gtk_widget_class_bind_template_child(widget_class, PrismMemoryList, data_tab);
    gtk_widget_class_bind_template_child(widget_class, PrismMemoryList, heap_tab);
    gtk_widget_class_bind_template_child(widget_class, PrismMemoryList, order);
    gtk_widget_class_bind_template_child(widget_class, PrismMemoryList, scroller);
    gtk_widget_class_bind_template_child(widget_class, PrismMemoryList, list);
    gtk_widget_class_bind_template_child(widget_class, PrismMemoryList, empty);
    gtk_widget_class_bind_template_callback(widget_class, on_tab);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void prism_memory_list_init(PrismMemoryList *self)
{
    self->unfolded = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    gtk_widget_init_template(GTK_WIDGET(self));
}
