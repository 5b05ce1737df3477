/* The actions that drive the run panel. */
#include "running/run-panel.h"
#include "window/window-private.h"

/* What runs is the text as it stands, even if a thread was still assembling it. */
static PrismRunPanel *ready_panel(PrismWindow *self)
{
    prism_session_catch_up(self->session);
    return PRISM_RUN_PANEL(self->run_panel);
}

static void on_run(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_run_panel_run(ready_panel(self));
}

static void on_step(GSimpleAction *action, GVariant *direction, gpointer self)
{
    prism_run_panel_move(ready_panel(self), g_variant_get_int32(direction) > 0 ? PRISM_MOVE_FORWARDS : PRISM_MOVE_BACK);
}

static void on_continue(GSimpleAction *action, GVariant *direction, gpointer self)
{
    prism_run_panel_move(ready_panel(self), g_variant_get_int32(direction) > 0 ? PRISM_MOVE_ON : PRISM_MOVE_REWIND);
}

static void on_step_over(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_run_panel_move(ready_panel(self), PRISM_MOVE_OVER);
}

static void on_step_out(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_run_panel_move(ready_panel(self), PRISM_MOVE_OUT);
}

static void on_record(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_run_panel_move(ready_panel(self), PRISM_MOVE_NONE);
}

/* Only at first, so that a user who turns to the encodings can step on there. A lesson stays in view. */
static void on_walk_began(PrismWindow *self)
{
    if (g_str_equal(gtk_stack_get_visible_child_name(self->views), "work") && !gtk_widget_get_visible(self->glance))
        prism_window_show_page(self, "machine");
}

static void on_stop(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_run_panel_stop(PRISM_RUN_PANEL(PRISM_WINDOW(self)->run_panel));
}

static void on_breakpoint(GSimpleAction *action, GVariant *target, gpointer self)
{
    PrismSession *session = PRISM_WINDOW(self)->session;
    prism_session_toggle_breakpoint(session, prism_session_get_current_line(session));
}

static void follow_panel(PrismWindow *self)
{
    gboolean is_running = FALSE;
    g_object_get(self->run_panel, "running", &is_running, NULL);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "stop")), is_running);
    gtk_stack_set_visible_child_name(self->run_or_stop, is_running ? "stop" : "run");

    /* Between steps it has nothing to say but for its console, and a lesson needs the room. */
    PrismWalk *walk = prism_session_get_walk(self->session);
    gboolean is_idle = !is_running && prism_walk_is_under_way(walk) && !prism_walk_is_stale(walk) &&
                       !gtk_widget_get_visible(prism_run_panel_get_console(PRISM_RUN_PANEL(self->run_panel)));
    gtk_widget_set_visible(self->run_panel, !is_idle || !gtk_widget_get_visible(self->glance));
}

/* A text with errors counts, since running it says what is wrong. So does one that is still being assembled. */
static gboolean has_program_in_view(PrismWindow *self)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    gboolean has_program = program->error_count > 0 || prism_session_get_busy(self->session);
    for (unsigned i = 0; i < program->section_count; i++)
        has_program |= program->sections[i].size > 0;
    return has_program && gtk_widget_get_visible(GTK_WIDGET(self->rows));
}

static void follow_program(PrismWindow *self)
{
    static const char *const starts[] = {"run", "step", "continue", "step-over", "step-out", "record"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), starts[i])),
                                    has_program_in_view(self));
}

void prism_window_init_running(PrismWindow *self)
{
    static const GActionEntry actions[] = {
        {"run", on_run},           {"step", on_step, "i"},        {"continue", on_continue, "i"},
        {"stop", on_stop},         {"breakpoint", on_breakpoint}, {"step-over", on_step_over},
        {"step-out", on_step_out}, {"record", on_record},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(self->run_panel, "notify::running", G_CALLBACK(follow_panel), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_session_get_walk(self->session), "began", G_CALLBACK(on_walk_began), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_session_get_walk(self->session), "changed", G_CALLBACK(follow_panel), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(self->glance, "notify::visible", G_CALLBACK(follow_panel), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->session, "program-changed", G_CALLBACK(follow_program), self);
    g_signal_connect_swapped(self->session, "notify::busy", G_CALLBACK(follow_program), self);
    g_signal_connect_object(self->rows, "notify::visible", G_CALLBACK(follow_program), self, G_CONNECT_SWAPPED);
    follow_panel(self);
    follow_program(self);
}
