#include "overview/size-panel.h"

#include "figure/pieces/size-bar.h"
#include "inspector/figure-view.h"
#include "overview/size-details.h"
#include "size/measure.h"
#include "size/words.h"

/* Typing faster than this measures nothing. */
#define PAUSE_MS 120
/* In a lower window, the text needs the room more. */
#define ROOMY_HEIGHT 700

struct _PrismSizePanel {
    GtkBox parent_instance;
    PrismFile *file;
    PrismSizeReport *report; /* or NULL */
    PrismJob *measuring;     /* or NULL */
    guint timer;
    gboolean had_binary;
    PrismBinary *wholly_measured; /* what the report or the job is of, if that is a whole file */

    GtkToggleButton *opener;
    GtkCheckButton *whole_file;
    GtkImage *arrow;
    GtkLabel *headline, *summary, *verdict;
    GtkMenuButton *details_button;
    PrismFigureView *bar;
};

G_DEFINE_FINAL_TYPE(PrismSizePanel, prism_size_panel, GTK_TYPE_BOX)

typedef struct {
    PrismProgram *program; /* or the other two */
    PrismBinary *binary;
    const PrismBinaryFunction *function;
} MeasuredCode;

static void free_code(gpointer data)
{
    MeasuredCode *code = data;
    g_clear_pointer(&code->program, prism_program_unref);
    g_clear_pointer(&code->binary, prism_binary_unref);
    g_free(code);
}

static void measure_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *job)
{
    const MeasuredCode *code = data;
    g_task_return_pointer(task,
                          code->program ? prism_size_of_program(code->program, NULL)
                                        : prism_size_of_binary(code->binary, code->function),
                          (GDestroyNotify)prism_size_report_free);
}

static void on_measured(GObject *source, GAsyncResult *result, gpointer data)
{
    /* The panel cancels its job when it goes away, and a cancelled task gives nothing. */
    PrismSizeReport *report = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!report)
        return;
    PrismSizePanel *self = data;
    g_autofree char *headline = prism_size_headline(report);
    g_autofree char *summary = prism_size_summary(report);
    g_autofree char *verdict = prism_size_verdict(report);
    g_clear_pointer(&self->report, prism_size_report_free);
    self->report = report;
    gtk_label_set_text(self->headline, headline);
    gtk_label_set_text(self->summary, summary);
    gtk_label_set_text(self->verdict, verdict);
    gtk_widget_set_sensitive(GTK_WIDGET(self->details_button), report->totals.instructions > 0);
    prism_figure_view_update(self->bar);
}

static gboolean measure(gpointer data)
{
    PrismSizePanel *self = data;
    MeasuredCode *code = g_new0(MeasuredCode, 1);
    if (self->wholly_measured)
        code->binary = prism_binary_ref(self->wholly_measured);
    else if (prism_file_is_as_compiled(self->file))
        *code = (MeasuredCode){NULL, prism_binary_ref(prism_file_get_binary(self->file)),
                               prism_file_get_function(self->file)};
    else
        code->program = prism_program_ref(prism_session_get_program(prism_file_get_session(self->file)));
    self->timer = 0;
    self->measuring = prism_job_new();
    g_autoptr(GTask) task = g_task_new(NULL, G_CANCELLABLE(self->measuring), on_measured, self);
    g_task_set_task_data(task, code, free_code);
    g_task_run_in_thread(task, measure_in_thread);
    return G_SOURCE_REMOVE;
}

static void stop(PrismSizePanel *self)
{
    g_clear_pointer(&self->wholly_measured, prism_binary_unref);
    prism_job_drop(&self->measuring);
    g_clear_handle_id(&self->timer, g_source_remove);
}

static void queue_measuring(PrismSizePanel *self)
{
    PrismBinary *whole = gtk_check_button_get_active(self->whole_file) ? prism_file_get_binary(self->file) : NULL;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || (whole && whole == self->wholly_measured))
        return;
    stop(self);
    self->wholly_measured = whole ? prism_binary_ref(whole) : NULL;
    self->timer =
        g_timeout_add(prism_session_get_modified(prism_file_get_session(self->file)) ? PAUSE_MS : 0, measure, self);
}

/* A window that is not on screen yet has only the size that it will get. */
static gboolean has_room(PrismSizePanel *self)
{
    GtkWidget *window = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_WINDOW);
    int width = 0, height = window ? gtk_widget_get_height(window) : 0;
    if (window && height == 0)
        gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
    return height >= ROOMY_HEIGHT;
}

/* It opens for a binary, and closes again for a source text. */
static void follow_file(PrismSizePanel *self)
{
    gboolean has_binary = prism_file_get_binary(self->file) != NULL;
    if (has_binary != self->had_binary)
        gtk_toggle_button_set_active(self->opener, has_binary && has_room(self));
    self->had_binary = has_binary;
    gtk_widget_set_visible(GTK_WIDGET(self->whole_file), has_binary);
    queue_measuring(self);
}

static void on_toggled(PrismSizePanel *self)
{
    gboolean is_open = gtk_toggle_button_get_active(self->opener);
    gtk_image_set_from_icon_name(self->arrow, is_open ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_accessible_update_state(GTK_ACCESSIBLE(self->opener), GTK_ACCESSIBLE_STATE_EXPANDED, is_open, -1);
}

static PrismScene *lay_out(const PrismLook *look, double width, gpointer data)
{
    const PrismSizePanel *self = data;
    return self->report && self->report->totals.bytes ? prism_size_bar_layout(self->report, width, look) : NULL;
}

static void make_details(GtkMenuButton *button, gpointer data)
{
    PrismSizePanel *self = data;
    g_autoptr(GtkWidget) popover =
        prism_size_details_new(self->report, prism_file_get_session(self->file), self->wholly_measured != NULL);
    gtk_menu_button_set_popover(button, popover);
}

static void map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(prism_size_panel_parent_class)->map(widget);
    queue_measuring(PRISM_SIZE_PANEL(widget));
}

static void unmap(GtkWidget *widget)
{
    stop(PRISM_SIZE_PANEL(widget));
    GTK_WIDGET_CLASS(prism_size_panel_parent_class)->unmap(widget);
}

static void set_file(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    PrismSizePanel *self = PRISM_SIZE_PANEL(object);
    self->file = g_value_dup_object(value);
    g_signal_connect_object(self->file, "changed", G_CALLBACK(follow_file), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_file_get_session(self->file), "program-changed", G_CALLBACK(queue_measuring), self,
                            G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
    PrismSizePanel *self = PRISM_SIZE_PANEL(object);
    g_clear_pointer(&self->report, prism_size_report_free);
    g_clear_object(&self->file);
    G_OBJECT_CLASS(prism_size_panel_parent_class)->finalize(object);
}

static void prism_size_panel_class_init(PrismSizePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->set_property = set_file;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->map = map;
    widget_class->unmap = unmap;
    g_object_class_install_property(
        G_OBJECT_CLASS(klass), 1,
        g_param_spec_object("file", NULL, NULL, PRISM_TYPE_FILE, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/size-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismSizePanel, opener);
    gtk_widget_class_bind_template_child(widget_class, PrismSizePanel, arrow);
    gtk_widget_class_bind_template_child(widget_class, PrismSizePanel, whole_file);
    gtk_widget_class_bind_template_child(widget_class, PrismSizePanel, headline);
    gtk_widget_class_bind_template_child(widget_class, PrismSizePanel, summary);
    gtk_widget_class_bind_template_child(widget_class, PrismSizePanel, verdict);
    gtk_widget_class_bind_template_child(widget_class, PrismSizePanel, details_button);
    gtk_widget_class_bind_template_child(widget_class, PrismSizePanel, bar);
    gtk_widget_class_bind_template_callback(widget_class, on_toggled);
    gtk_widget_class_bind_template_callback(widget_class, queue_measuring);
}

static void prism_size_panel_init(PrismSizePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prism_figure_view_set_layout(self->bar, lay_out, self);
    gtk_menu_button_set_create_popup_func(self->details_button, make_details, self, NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->details_button), FALSE);
}
