#include "overview/function-view.h"

#include "overview/function-row.h"
#include "overview/place-list.h"
#include "size/measure.h"

struct _PrismFunctionView {
    AdwBin parent_instance;
    PrismCatalogue *catalogue;
    const PrismBinaryFunction *marked;
    uint32_t largest; /* the size whose bar is as wide as a row; 0 without bars */

    GPtrArray *rows; /* GTK keeps a few hundred, most of them out of sight */
    guint idle;
    GCancellable *measuring; /* or NULL */

    PrismPlaceList *places;
    GtkListView *list;
};

G_DEFINE_FINAL_TYPE(PrismFunctionView, prism_function_view, ADW_TYPE_BIN)

typedef struct {
    PrismBinary *binary;
    GHashTable *totals; /* PrismSizeTotals by function */
} BarBatch;

static void free_batch(gpointer data)
{
    BarBatch *batch = data;
    prism_binary_unref(batch->binary);
    g_hash_table_unref(batch->totals);
    g_free(batch);
}

static void measure_one(gpointer function, gpointer totals, gpointer binary)
{
    g_autoptr(PrismSizeReport) report = prism_size_of_binary(binary, function);
    *(PrismSizeTotals *)totals = report->totals;
}

static void measure_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    BarBatch *batch = data;
    g_hash_table_foreach(batch->totals, measure_one, batch->binary);
    g_task_return_boolean(task, TRUE);
}

static void queue_measuring(PrismFunctionView *self);

static void on_measured(GObject *source, GAsyncResult *result, gpointer data)
{
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    PrismFunctionView *self = data;
    const BarBatch *batch = g_task_get_task_data(G_TASK(result));
    for (guint i = 0; i < self->rows->len; i++) {
        const PrismSizeTotals *totals =
            g_hash_table_lookup(batch->totals, prism_function_row_get_function(self->rows->pdata[i]));
        if (totals)
            prism_function_row_set_totals(self->rows->pdata[i], totals);
    }
    g_clear_object(&self->measuring);
    queue_measuring(self);
}

static gboolean is_in_sight(PrismFunctionView *self, GtkWidget *row)
{
    graphene_rect_t bounds;
    return gtk_widget_get_mapped(row) && gtk_widget_compute_bounds(row, GTK_WIDGET(self), &bounds) &&
           bounds.size.width > 0 && bounds.origin.y + bounds.size.height > 0 &&
           bounds.origin.y < (float)gtk_widget_get_height(GTK_WIDGET(self));
}

static gboolean measure_rows_in_sight(gpointer data)
{
    PrismFunctionView *self = data;
    self->idle = 0;
    g_autoptr(GHashTable) totals = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; !self->measuring && i < self->rows->len; i++) {
        PrismFunctionRow *row = self->rows->pdata[i];
        if (prism_function_row_lacks_totals(row) && is_in_sight(self, GTK_WIDGET(row)))
            g_hash_table_insert(totals, (gpointer)prism_function_row_get_function(row), g_new(PrismSizeTotals, 1));
    }
    if (g_hash_table_size(totals) == 0)
        return G_SOURCE_REMOVE;
    BarBatch *batch = g_new(BarBatch, 1);
    *batch = (BarBatch){prism_binary_ref(prism_catalogue_get_binary(self->catalogue)), g_steal_pointer(&totals)};
    self->measuring = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->measuring, on_measured, self);
    g_task_set_task_data(task, batch, free_batch);
    g_task_run_in_thread(task, measure_in_thread);
    return G_SOURCE_REMOVE;
}

static void queue_measuring(PrismFunctionView *self)
{
    if (!self->idle)
        self->idle = g_idle_add(measure_rows_in_sight, self);
}

/* It is drawn anew whenever rows have changed or moved, and by then they have their places. */
static void snapshot(GtkWidget *widget, GtkSnapshot *drawing)
{
    GTK_WIDGET_CLASS(prism_function_view_parent_class)->snapshot(widget, drawing);
    queue_measuring(PRISM_FUNCTION_VIEW(widget));
}

static void stop_measuring(PrismFunctionView *self)
{
    g_cancellable_cancel(self->measuring);
    g_clear_object(&self->measuring);
    g_clear_handle_id(&self->idle, g_source_remove);
}

static void show_mark(gpointer row, gpointer data)
{
    const PrismFunctionView *self = data;
    bool is_marked = self->marked && prism_function_row_get_function(row) == self->marked;
    (is_marked ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row, "marked");
}

static void on_setup(PrismFunctionView *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(PRISM_TYPE_FUNCTION_ROW, NULL));
}

static void on_bind(PrismFunctionView *self, GtkListItem *item)
{
    PrismFunctionRow *row = PRISM_FUNCTION_ROW(gtk_list_item_get_child(item));
    const PrismCaller *place = prism_place_list_get(self->places, gtk_list_item_get_position(item));
    prism_function_row_show(row, place, prism_catalogue_get_name(self->catalogue, place->function),
                            self->largest ? (double)place->function->size / self->largest : 0);
    show_mark(row, self);
    g_ptr_array_add(self->rows, row);
}

static void on_unbind(PrismFunctionView *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->rows, gtk_list_item_get_child(item));
}

static void on_activate(PrismFunctionView *self, guint position)
{
    const PrismCaller *place = prism_place_list_get(self->places, position);
    if (!place)
        return;
    gtk_widget_activate_action(GTK_WIDGET(self), "win.show-address", "t", place->address);
    g_signal_emit_by_name(self, "chosen");
}

void prism_function_view_choose_first(PrismFunctionView *self)
{
    on_activate(self, 0);
}

static void scroll_to(PrismFunctionView *self, guint position)
{
    gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", position);
}

void prism_function_view_show(PrismFunctionView *self, PrismCatalogue *catalogue, GArray *places, gboolean with_sizes)
{
    G_GNUC_UNUSED g_autoptr(PrismCatalogue) old = self->catalogue;
    stop_measuring(self);
    self->catalogue = prism_catalogue_ref(catalogue);
    self->largest = 0;
    for (guint i = 0; with_sizes && i < places->len; i++)
        self->largest = MAX(self->largest, g_array_index(places, PrismCaller, i).function->size);
    prism_place_list_take(self->places, places);
    if (places->len > 0)
        scroll_to(self, 0);
}

void prism_function_view_mark(PrismFunctionView *self, const PrismBinaryFunction *function, gboolean scrolls)
{
    self->marked = function;
    g_ptr_array_foreach(self->rows, show_mark, self);
    const PrismCaller *place;
    for (guint i = 0; scrolls && (place = prism_place_list_get(self->places, i)); i++) {
        if (place->function == function)
            scroll_to(self, i);
    }
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_child_focus(GTK_WIDGET(PRISM_FUNCTION_VIEW(widget)->list), GTK_DIR_TAB_FORWARD);
}

/* GTK's list makes every row a stop for Tab. The arrow keys move among them. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction)
{
    bool is_tab = direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD;
    return !(is_tab && gtk_widget_get_focus_child(widget)) &&
           GTK_WIDGET_CLASS(prism_function_view_parent_class)->focus(widget, direction);
}

static void dispose(GObject *object)
{
    stop_measuring(PRISM_FUNCTION_VIEW(object));
    G_OBJECT_CLASS(prism_function_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    PrismFunctionView *self = PRISM_FUNCTION_VIEW(object);
    g_ptr_array_unref(self->rows);
    g_clear_pointer(&self->catalogue, prism_catalogue_unref);
    G_OBJECT_CLASS(prism_function_view_parent_class)->finalize(object);
}

static void prism_function_view_class_init(PrismFunctionViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->snapshot = snapshot;
    widget_class->grab_focus = grab_focus;
    widget_class->focus = focus;
    g_signal_new("chosen", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_type_ensure(PRISM_TYPE_PLACE_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/function-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismFunctionView, places);
    gtk_widget_class_bind_template_child(widget_class, PrismFunctionView, list);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_bind);
    gtk_widget_class_bind_template_callback(widget_class, on_unbind);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void prism_function_view_init(PrismFunctionView *self)
{
    self->rows = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
