#include "overview/path-bar.h"

#include "model/destination.h"
#include "overview/function-view.h"

#include <glib/gi18n-lib.h>

struct _PrismPathBar {
    GtkBox parent_instance;
    PrismFile *file;
    PrismJob *searching; /* or NULL */

    GtkWidget *follow_button;
    GtkLabel *destination, *callers_heading;
    GtkMenuButton *callers_button;
    PrismFunctionView *callers;
};

G_DEFINE_FINAL_TYPE(PrismPathBar, prism_path_bar, GTK_TYPE_BOX)

static void show_destination(PrismPathBar *self)
{
    PrismDestination destination;
    gtk_widget_set_visible(GTK_WIDGET(self), prism_file_get_binary(self->file) != NULL);
    gboolean leads_away =
        prism_file_get_binary(self->file) && prism_find_destination(self->file, &destination) && destination.function;
    g_autofree char *name = leads_away ? prism_readable_name(destination.function->name) : NULL;
    gtk_widget_set_visible(self->follow_button, leads_away);
    gtk_label_set_text(self->destination, name ? name : "");
}

typedef struct {
    PrismCatalogue *catalogue;
    const PrismBinaryFunction *function;
} CallerQuery;

static void free_query(gpointer query)
{
    prism_catalogue_unref(((CallerQuery *)query)->catalogue);
    g_free(query);
}

static void search_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *job)
{
    const CallerQuery *query = data;
    g_task_return_pointer(task, prism_binary_callers(prism_catalogue_get_binary(query->catalogue), query->function),
                          (GDestroyNotify)g_array_unref);
}

static void on_found(GObject *source, GAsyncResult *result, gpointer data)
{
    /* The bar cancels its job when it goes away, and a cancelled task gives nothing. */
    GArray *callers = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!callers)
        return;
    PrismPathBar *self = data;
    const CallerQuery *query = g_task_get_task_data(G_TASK(result));
    g_autofree char *heading =
        callers->len
            ? g_strdup_printf(ngettext("Called from %'u place", "Called from %'u places", callers->len), callers->len)
            : g_strdup(_("Nothing in this file calls it by name."));
    gtk_label_set_text(self->callers_heading, heading);
    gtk_widget_set_visible(GTK_WIDGET(self->callers), callers->len > 0);
    prism_function_view_show(self->callers, query->catalogue, callers, FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self->callers));
}

static void find_callers(PrismPathBar *self)
{
    CallerQuery *query = g_new(CallerQuery, 1);
    *query = (CallerQuery){prism_catalogue_new(prism_file_get_binary(self->file)), prism_file_get_function(self->file)};
    gtk_label_set_text(self->callers_heading, _("Looking for callers…"));
    gtk_widget_set_visible(GTK_WIDGET(self->callers), FALSE);
    prism_job_drop(&self->searching);
    self->searching = prism_job_new();
    g_autoptr(GTask) task = g_task_new(NULL, G_CANCELLABLE(self->searching), on_found, self);
    g_task_set_task_data(task, query, free_query);
    g_task_run_in_thread(task, search_in_thread);
}

static void on_closed(PrismPathBar *self)
{
    prism_job_drop(&self->searching);
}

void prism_path_bar_show_callers(PrismPathBar *self)
{
    gtk_menu_button_popup(self->callers_button);
}

PrismPathBar *prism_path_bar_new(PrismFile *file)
{
    PrismPathBar *self = g_object_new(PRISM_TYPE_PATH_BAR, NULL);
    PrismSession *session = prism_file_get_session(file);
    self->file = g_object_ref(file);
    g_signal_connect_object(file, "changed", G_CALLBACK(show_destination), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "line-changed", G_CALLBACK(show_destination), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "loaded", G_CALLBACK(gtk_menu_button_popdown), self->callers_button,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->callers, "chosen", G_CALLBACK(gtk_menu_button_popdown), self->callers_button,
                            G_CONNECT_SWAPPED);
    show_destination(self);
    return self;
}

static void dispose(GObject *object)
{
    on_closed(PRISM_PATH_BAR(object));
    G_OBJECT_CLASS(prism_path_bar_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_object_unref(PRISM_PATH_BAR(object)->file);
    G_OBJECT_CLASS(prism_path_bar_parent_class)->finalize(object);
}

static void prism_path_bar_class_init(PrismPathBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(PRISM_TYPE_FUNCTION_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/path-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismPathBar, follow_button);
    gtk_widget_class_bind_template_child(widget_class, PrismPathBar, destination);
    gtk_widget_class_bind_template_child(widget_class, PrismPathBar, callers_heading);
    gtk_widget_class_bind_template_child(widget_class, PrismPathBar, callers_button);
    gtk_widget_class_bind_template_child(widget_class, PrismPathBar, callers);
    gtk_widget_class_bind_template_callback(widget_class, find_callers);
    gtk_widget_class_bind_template_callback(widget_class, on_closed);
}

static void prism_path_bar_init(PrismPathBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
