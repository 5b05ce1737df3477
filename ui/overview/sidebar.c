#include "overview/sidebar.h"

#include "overview/function-view.h"

#include <glib/gi18n-lib.h>

struct _PrismSidebar {
    GtkBox parent_instance;
    PrismCatalogue *catalogue;
    const PrismBinaryFunction *shown;
    PrismJob *searching;  /* or NULL */
    gboolean wants_first; /* Enter came before the search had ended */

    GtkEditable *search;
    GtkLabel *count;
    GtkDropDown *order; /* in the order of PrismFunctionOrder */
    PrismFunctionView *functions;
};

G_DEFINE_FINAL_TYPE(PrismSidebar, prism_sidebar, GTK_TYPE_BOX)

typedef struct {
    PrismCatalogue *catalogue;
    char *text;
    PrismFunctionOrder order;
} FunctionQuery;

static void free_query(gpointer data)
{
    FunctionQuery *query = data;
    prism_catalogue_unref(query->catalogue);
    g_free(query->text);
    g_free(query);
}

static void search_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *job)
{
    const FunctionQuery *query = data;
    g_task_return_pointer(task, prism_catalogue_search(query->catalogue, query->text, query->order, job),
                          (GDestroyNotify)g_array_unref);
}

static void on_found(GObject *source, GAsyncResult *result, gpointer data)
{
    /* A sidebar cancels its job when it goes away, and a cancelled task gives nothing. */
    GArray *found = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!found)
        return;
    PrismSidebar *self = data;
    g_autofree char *count = found->len
                                 ? g_strdup_printf(ngettext("%'u function", "%'u functions", found->len), found->len)
                                 : g_strdup(_("None found"));
    prism_job_drop(&self->searching);
    gtk_label_set_text(self->count, count);
    prism_function_view_show(self->functions, self->catalogue, found, TRUE);
    if (self->wants_first)
        prism_function_view_choose_first(self->functions);
}

static void start_search(PrismSidebar *self)
{
    FunctionQuery *query = g_new(FunctionQuery, 1);
    *query = (FunctionQuery){prism_catalogue_ref(self->catalogue), g_strdup(gtk_editable_get_text(self->search)),
                             gtk_drop_down_get_selected(self->order)};
    prism_job_drop(&self->searching);
    self->searching = prism_job_new();
    self->wants_first = FALSE;
    g_autoptr(GTask) task = g_task_new(NULL, G_CANCELLABLE(self->searching), on_found, self);
    g_task_set_task_data(task, query, free_query);
    g_task_run_in_thread(task, search_in_thread);
}

static void on_entered(PrismSidebar *self)
{
    self->wants_first = self->searching != NULL;
    if (!self->searching)
        prism_function_view_choose_first(self->functions);
}

static void on_chosen(PrismSidebar *self)
{
    g_signal_emit_by_name(self, "chosen");
}

/* Escape empties the search, and then leaves. */
static void on_stopped(PrismSidebar *self)
{
    if (*gtk_editable_get_text(self->search))
        gtk_editable_set_text(self->search, "");
    else
        on_chosen(self);
}

static gboolean on_search_key(PrismSidebar *self, guint key)
{
    return key == GDK_KEY_Down && gtk_widget_grab_focus(GTK_WIDGET(self->functions));
}

static void follow_file(PrismSidebar *self, PrismFile *file)
{
    const PrismBinaryFunction *function = prism_file_get_function(file);
    if (function != self->shown && prism_file_get_binary(file) == prism_sidebar_get_binary(self))
        prism_function_view_mark(self->functions, self->shown = function, TRUE);
}

PrismBinary *prism_sidebar_get_binary(PrismSidebar *self)
{
    return prism_catalogue_get_binary(self->catalogue);
}

PrismSidebar *prism_sidebar_new(PrismFile *file)
{
    PrismSidebar *self = g_object_new(PRISM_TYPE_SIDEBAR, NULL);
    self->catalogue = prism_catalogue_new(prism_file_get_binary(file));
    g_signal_connect_object(file, "changed", G_CALLBACK(follow_file), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->order, "notify::selected", G_CALLBACK(start_search), self, G_CONNECT_SWAPPED);
    follow_file(self, file);
    start_search(self);
    return self;
}

static gboolean grab_focus(GtkWidget *widget)
{
    PrismSidebar *self = PRISM_SIDEBAR(widget);
    gboolean has_focus = gtk_widget_grab_focus(GTK_WIDGET(self->search));
    gtk_editable_select_region(self->search, 0, -1);
    return has_focus;
}

static void dispose(GObject *object)
{
    G_OBJECT_CLASS(prism_sidebar_parent_class)->dispose(object);
    prism_job_drop(&PRISM_SIDEBAR(object)->searching);
}

static void finalize(GObject *object)
{
    prism_catalogue_unref(PRISM_SIDEBAR(object)->catalogue);
    G_OBJECT_CLASS(prism_sidebar_parent_class)->finalize(object);
}

static void prism_sidebar_class_init(PrismSidebarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->grab_focus = grab_focus;
    g_signal_new("chosen", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_type_ensure(PRISM_TYPE_FUNCTION_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/sidebar.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismSidebar, search);
    gtk_widget_class_bind_template_child(widget_class, PrismSidebar, count);
    gtk_widget_class_bind_template_child(widget_class, PrismSidebar, order);
    gtk_widget_class_bind_template_child(widget_class, PrismSidebar, functions);
    gtk_widget_class_bind_template_callback(widget_class, start_search);
    gtk_widget_class_bind_template_callback(widget_class, on_entered);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_stopped);
    gtk_widget_class_bind_template_callback(widget_class, on_search_key);
}

static void prism_sidebar_init(PrismSidebar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
