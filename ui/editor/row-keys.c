#include "editor/row-keys.h"
#include "editor/row-drawing.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkTextView *view;
    PrismSession *session;
    const PrismRows *rows;
} Keys;

static bool is_on_row(const Keys *keys)
{
    return prism_session_get_current_line(keys->session) >= (int)prism_session_get_program(keys->session)->line_count;
}

/* Whether one step would take the cursor out of its line, which may wrap. */
static bool is_at_edge(const Keys *keys, int direction)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(keys->view);
    GtkTextIter cursor, edge;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    gtk_text_buffer_get_iter_at_line_offset(buffer, &edge, gtk_text_iter_get_line(&cursor),
                                            direction > 0 ? G_MAXINT : 0);
    GdkRectangle here, there;
    gtk_text_view_get_cursor_locations(keys->view, &cursor, &here, NULL);
    gtk_text_view_get_cursor_locations(keys->view, &edge, &there, NULL);
    return here.y == there.y;
}

static bool move_up_or_down(const Keys *keys, int direction)
{
    const PrismProgram *program = prism_session_get_program(keys->session);
    int line = prism_session_get_current_line(keys->session), next = prism_rows_neighbour(keys->rows, line, direction);
    if (!is_on_row(keys) && (next < 0 || !is_at_edge(keys, direction)))
        return false;
    next = next >= 0 ? next : (int)prism_outline_root(program, line) + (direction > 0);
    if (next != (int)program->line_count || prism_rows_neighbour(keys->rows, line, direction) >= 0)
        prism_session_set_current_line(keys->session, next);
    return true;
}

static void move_out_or_in(const Keys *keys, int direction)
{
    const PrismProgram *program = prism_session_get_program(keys->session);
    int line = prism_session_get_current_line(keys->session);
    bool is_unfolded = prism_session_is_unfolded(keys->session, line);
    if (direction < 0 && !is_unfolded)
        prism_session_set_current_line(keys->session, (int)prism_outline_parent(program, line));
    else if (direction > 0 && is_unfolded)
        move_up_or_down(keys, 1);
    else if (prism_outline_has_children(program, line))
        prism_session_set_unfolded(keys->session, line, direction > 0);
}

static void on_move_cursor(GtkTextView *view, GtkMovementStep step, int count, gboolean extends, const Keys *keys)
{
    int direction = count > 0 ? 1 : -1;
    if (extends || prism_session_get_busy(keys->session))
        return;
    if (step == GTK_MOVEMENT_VISUAL_POSITIONS && is_on_row(keys))
        move_out_or_in(keys, direction);
    else if (step != GTK_MOVEMENT_DISPLAY_LINES || !move_up_or_down(keys, direction))
        return;
    g_signal_stop_emission_by_name(view, "move-cursor");
}

static gboolean on_key(const Keys *keys, guint key, guint code, GdkModifierType modifiers)
{
    if (!is_on_row(keys) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) {
        prism_session_go_to_written(keys->session, prism_session_get_current_line(keys->session));
        return GDK_EVENT_STOP;
    }
    bool edits = g_unichar_isprint(gdk_keyval_to_unicode(key)) || key == GDK_KEY_BackSpace || key == GDK_KEY_Delete;
    return edits && !prism_session_may_edit(keys->session);
}

/* Some of GtkSourceView's commands do not ask whether the view is editable. */
static void guard_command(const Keys *keys)
{
    if (!prism_session_may_edit(keys->session))
        g_signal_stop_emission(keys->view, g_signal_get_invocation_hint(keys->view)->signal_id, 0);
}

/* The focus stays on the view, which takes the row's name for a screen reader. */
static void follow_line(PrismSession *session, GtkTextView *view)
{
    const Keys *keys = g_object_get_data(G_OBJECT(view), "prism-keys");
    const PrismProgram *program = prism_session_get_program(session);
    int line = prism_session_get_current_line(session);
    gboolean is_own = !is_on_row(keys);
    if (gtk_text_view_get_editable(view) != is_own)
        g_object_set(view, "editable", is_own, "cursor-visible", is_own, "highlight-current-line", is_own, NULL);

    g_autofree char *name = is_own ? g_strdup(_("Program text")) : prism_row_describe((PrismRow){program, line, 1});
    if (g_strcmp0(name, g_object_get_data(G_OBJECT(view), "prism-name")) != 0) {
        gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
        g_object_set_data_full(G_OBJECT(view), "prism-name", g_steal_pointer(&name), g_free);
    }
    if (prism_outline_has_children(program, line))
        gtk_accessible_update_state(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_STATE_EXPANDED,
                                    prism_session_is_unfolded(session, line), -1);
    else
        gtk_accessible_reset_state(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_STATE_EXPANDED);
}

void prism_row_keys_attach(const PrismGutter *gutter, const PrismRows *rows)
{
    static const char *const commands[] = {"move-lines", "move-words", "join-lines", "change-case", "change-number"};
    Keys *keys = g_new(Keys, 1);
    *keys = (Keys){gutter->view, gutter->session, rows};
    g_object_set_data_full(G_OBJECT(keys->view), "prism-keys", keys, g_free);
    g_signal_connect(keys->view, "move-cursor", G_CALLBACK(on_move_cursor), keys);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_signal_connect_swapped(keys->view, commands[i], G_CALLBACK(guard_command), keys);

    GtkEventController *controller = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(controller, "key-pressed", G_CALLBACK(on_key), keys);
    gtk_widget_add_controller(GTK_WIDGET(keys->view), controller);
    g_signal_connect_object(keys->session, "line-changed", G_CALLBACK(follow_line), keys->view, 0);
    g_signal_connect_object(keys->session, "folds-changed", G_CALLBACK(follow_line), keys->view, 0);
    follow_line(keys->session, keys->view);
}
