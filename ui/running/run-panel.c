#include "running/run-panel.h"

#include "model/observer.h"
#include "running/call-editor.h"
#include "running/console-view.h"
#include "running/run-summary.h"
#include "running/run-task.h"

#include <glib/gi18n-lib.h>

#define NEWS_MILLISECONDS 40
#define HEIGHT_WITH_SCREEN 350 /* in less, its 25 rows cannot be read */

struct _PrismRunPanel {
    AdwBin parent;
    PrismRunSummary *summary;
    GtkWidget *console_box;
    GtkWidget *silence;
    PrismConsoleView *console;

    PrismSession *session;
    PrismWalk *walk;
    GTask *running;        /* NULL unless a run is under way */
    PrismProgram *started; /* what that run was given */
    bool records_all;
    PrismMove wanted; /* once there is a run to do it in */
    unsigned news_timer;
    bool is_live; /* that run's console is in view */
    size_t shown; /* the transcript's length, in bytes */
};

enum {
    PROP_RUNNING = 1
};

G_DEFINE_FINAL_TYPE(PrismRunPanel, prism_run_panel, ADW_TYPE_BIN)

/* After the recorded steps, there may be more output. */
static unsigned console_step(PrismRunPanel *self)
{
    return prism_walk_is_under_way(self->walk) ? prism_walk_get_step(self->walk) : G_MAXUINT;
}

GtkWidget *prism_run_panel_get_console(PrismRunPanel *self)
{
    return self->console_box;
}

static void show_transcript(PrismRunPanel *self, const PrismTranscript *transcript)
{
    if (transcript->length != self->shown || transcript->screen)
        prism_console_view_show(self->console, transcript);
    self->shown = self->is_live ? SIZE_MAX : transcript->length;
    gtk_widget_set_visible(self->silence, transcript->length == 0 && !transcript->screen);
    gtk_widget_set_size_request(GTK_WIDGET(self), -1, transcript->screen ? HEIGHT_WITH_SCREEN : -1);
}

static void copy_output(PrismRunPanel *self)
{
    const PrismRunResult *result = prism_walk_get_result(self->walk);
    unsigned step = console_step(self);
    size_t length = step == G_MAXUINT ? result->output->len : prism_trace_output_length(result->trace, step);
    g_autofree char *text = g_utf8_make_valid(result->output->str, (gssize)length);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

static void on_walk_changed(PrismRunPanel *self)
{
    if (self->running)
        return;
    const PrismRunResult *result = prism_walk_get_result(self->walk);
    bool is_stale = prism_walk_is_stale(self->walk);
    /* How it ends is for the last step to tell. */
    if (prism_walk_is_under_way(self->walk) && !is_stale) {
        prism_run_summary_wait(self->summary, _("Stepping"), false);
        prism_run_summary_clear(self->summary);
    } else {
        prism_run_summary_show(self->summary, result, is_stale);
    }
    (is_stale ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->console_box, "stale");
    prism_console_view_set_live(self->console, false, PRISM_WISH_NONE);
    g_autoptr(PrismTranscript) transcript =
        result && result->trace ? prism_transcript_new(result, console_step(self)) : NULL;
    if (transcript)
        show_transcript(self, transcript);
    /* A program that only returns a value leaves the room to its text. */
    gtk_widget_set_visible(self->console_box,
                           transcript && (result->output->len || result->echoes->len || transcript->screen));
}

static void show_line(PrismRunPanel *self)
{
    const PrismRunResult *result = prism_walk_get_result(self->walk);
    prism_session_set_executing_statement(self->session, result->program, prism_run_failed_line(result));
}

static void show_waiting(PrismRunPanel *self, PrismWish wish)
{
    const char *activity = self->records_all ? _("Recording…") : _("Running…");
    prism_run_summary_wait(self->summary, wish ? _("Waiting for input") : activity, !wish);
}

static gboolean show_news(gpointer data)
{
    PrismRunPanel *self = data;
    PrismWish wish = PRISM_WISH_NONE;
    g_autoptr(PrismTranscript) news = prism_run_task_take_news(self->running, &wish);
    if (news && !self->is_live && (wish || !self->records_all)) {
        self->is_live = true;
        self->shown = SIZE_MAX;
        prism_walk_set_run(self->walk, NULL, NULL, false, NULL);
        prism_run_summary_clear(self->summary);
        gtk_widget_remove_css_class(self->console_box, "stale");
        gtk_widget_set_visible(self->console_box, TRUE);
    }
    if (self->is_live) {
        show_waiting(self, wish);
        if (news)
            show_transcript(self, news);
        prism_console_view_set_live(self->console, true, wish);
    }
    return G_SOURCE_CONTINUE;
}

static void on_typed(PrismRunPanel *self, const char *text)
{
    if (self->running)
        prism_run_task_type(self->running, text);
}

static void abandon(PrismRunPanel *self)
{
    prism_run_panel_stop(self);
    g_clear_object(&self->running);
    g_clear_handle_id(&self->news_timer, g_source_remove);
    self->is_live = false;
}

static void set_running(PrismRunPanel *self, GTask *running)
{
    abandon(self);
    self->news_timer = running ? g_timeout_add(NEWS_MILLISECONDS, show_news, self) : 0;
    g_clear_pointer(&self->started, prism_program_unref);
    self->running = running;
    g_object_notify(G_OBJECT(self), "running");
}

static void on_finished(GObject *source, GAsyncResult *task, gpointer data)
{
    g_autoptr(PrismRunPanel) self = data;
    g_autoptr(PrismHistory) history = NULL;
    g_autoptr(PrismRunResult) result = prism_run_task_finish(G_TASK(task), &history);
    if (G_TASK(task) != self->running) /* another run has taken its place */
        return;
    g_autoptr(PrismProgram) ran = g_steal_pointer(&self->started);
    set_running(self, NULL);
    bool is_walkable = result->trace && (result->trace_is_whole || self->records_all);
    if (is_walkable && !result->trace_is_whole)
        g_ptr_array_add(result->notes, prism_run_recording_note(result));
    self->shown = SIZE_MAX;
    prism_walk_set_run(self->walk, result, ran, is_walkable, g_steal_pointer(&history));
    if (prism_run_failed_line(result) != PRISM_NO_LINE && !prism_walk_is_stale(self->walk))
        show_line(self);
    if (is_walkable && self->wanted)
        prism_walk_move(self->walk, self->wanted);
}

static void start(PrismRunPanel *self, PrismMove wanted, bool records_all)
{
    prism_run_summary_close_settings(self->summary);
    prism_session_catch_up(self->session);
    const PrismProgram *program = prism_session_get_program(self->session);
    bool replays = records_all && wanted != PRISM_MOVE_RUN && !prism_walk_is_stale(self->walk);
    PrismRunResult *replay = replays ? prism_walk_get_result(self->walk) : NULL;
    set_running(self, prism_run_task_start(self, program, records_all ? PRISM_MAX_STEPS : 0, replay, on_finished));
    self->started = prism_program_ref(program);
    self->wanted = wanted;
    self->records_all = records_all;
    show_waiting(self, PRISM_WISH_NONE);
}

void prism_run_panel_move(PrismRunPanel *self, PrismMove move)
{
    prism_run_summary_close_settings(self->summary);
    if (self->running && self->records_all)
        return;
    if (!prism_walk_is_walkable(self->walk) || prism_walk_is_stale(self->walk) || self->running)
        start(self, move, true);
    else if (move)
        prism_walk_move(self->walk, move);
}

void prism_run_panel_run(PrismRunPanel *self)
{
    bool may_stop = prism_session_has_breakpoints(self->session);
    start(self, may_stop ? PRISM_MOVE_RUN : PRISM_MOVE_NONE, may_stop);
}

void prism_run_panel_stop(PrismRunPanel *self)
{
    if (self->running)
        prism_run_task_stop(self->running);
}

static void forget(PrismRunPanel *self)
{
    set_running(self, NULL);
    prism_walk_set_run(self->walk, NULL, NULL, false, NULL);
}

static void prism_run_panel_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == PRISM_PROP_SESSION)
        prism_observer_get_session(object, id, value, spec);
    else
        g_value_set_boolean(value, PRISM_RUN_PANEL(object)->running != NULL);
}

/* A run holds a reference to the panel, so it is stopped on leaving the window, not on disposal. */
static void prism_run_panel_unroot(GtkWidget *widget)
{
    abandon(PRISM_RUN_PANEL(widget));
    GTK_WIDGET_CLASS(prism_run_panel_parent_class)->unroot(widget);
}

static void prism_run_panel_dispose(GObject *object)
{
    PrismRunPanel *self = PRISM_RUN_PANEL(object);
    abandon(self);
    g_clear_pointer(&self->started, prism_program_unref);
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_RUN_PANEL);
    G_OBJECT_CLASS(prism_run_panel_parent_class)->dispose(object);
}

static void make_settings(GtkMenuButton *button, gpointer session)
{
    if (!gtk_menu_button_get_popover(button))
        gtk_menu_button_set_popover(button, g_object_new(PRISM_TYPE_CALL_EDITOR, "session", session, NULL));
}

static void observe(PrismRunPanel *self)
{
    prism_run_summary_set_settings(self->summary, make_settings, self->session);
    prism_run_summary_show(self->summary, NULL, false);
    self->walk = prism_session_get_walk(self->session);
    g_signal_connect_object(self->walk, "changed", G_CALLBACK(on_walk_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "loaded", G_CALLBACK(forget), self, G_CONNECT_SWAPPED);
}

static void prism_run_panel_class_init(PrismRunPanelClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->get_property = prism_run_panel_get_property;
    object_class->dispose = prism_run_panel_dispose;
    widget_class->unroot = prism_run_panel_unroot;
    g_object_class_install_property(
        object_class, PROP_RUNNING,
        g_param_spec_boolean("running", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
    prism_class_observe_session(class, PrismRunPanel, observe);

    g_type_ensure(PRISM_TYPE_RUN_SUMMARY);
    g_type_ensure(PRISM_TYPE_CONSOLE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/run-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismRunPanel, summary);
    gtk_widget_class_bind_template_child(widget_class, PrismRunPanel, console_box);
    gtk_widget_class_bind_template_child(widget_class, PrismRunPanel, silence);
    gtk_widget_class_bind_template_child(widget_class, PrismRunPanel, console);
    gtk_widget_class_bind_template_callback(widget_class, on_typed);
    gtk_widget_class_bind_template_callback(widget_class, copy_output);
    gtk_widget_class_bind_template_callback(widget_class, show_line);
}

static void prism_run_panel_init(PrismRunPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
