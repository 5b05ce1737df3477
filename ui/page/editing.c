/* The actions on the text that work wherever the focus is. */
#include "editor/editor.h"
#include "editor/find-bar.h"
#include "editor/problem-bar.h"
#include "page/page-private.h"
#include "program/outline.h"

static GtkTextBuffer *buffer_of(PrismPage *self)
{
    return GTK_TEXT_BUFFER(prism_session_get_buffer(self->session));
}

static void on_undo(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_page_show(self);
    gtk_text_buffer_undo(buffer_of(self));
}

static void on_redo(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_page_show(self);
    gtk_text_buffer_redo(buffer_of(self));
}

static void on_paste_bytes(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_page_show(self);
    prism_editor_paste_bytes(PRISM_EDITOR(PRISM_PAGE(self)->editor));
}

static void on_find(GSimpleAction *action, GVariant *to_replace, gpointer self)
{
    prism_page_show(self);
    prism_find_bar_open(PRISM_FIND_BAR(PRISM_PAGE(self)->find_bar), g_variant_get_boolean(to_replace));
}

static void on_find_again(GSimpleAction *action, GVariant *direction, gpointer self)
{
    prism_find_bar_move(PRISM_FIND_BAR(PRISM_PAGE(self)->find_bar), g_variant_get_int32(direction));
}

static void on_next_problem(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_problem_bar_advance(PRISM_PROBLEM_BAR(PRISM_PAGE(self)->problem_bar));
}

static void on_go(GSimpleAction *action, GVariant *direction, gpointer self)
{
    prism_session_move_current_line(PRISM_PAGE(self)->session, g_variant_get_int32(direction));
}

static void on_unfold(GSimpleAction *action, GVariant *target, gpointer self)
{
    PrismSession *session = PRISM_PAGE(self)->session;
    const PrismProgram *program = prism_session_get_program(session);
    int line = prism_session_get_current_line(session);
    /* On a row that cannot unfold, this folds what it is in. */
    if (line >= (int)program->line_count && !prism_outline_has_children(program, line))
        line = (int)prism_outline_parent(program, line);
    prism_session_set_unfolded(session, line, !prism_session_is_unfolded(session, line));
}

static void on_go_to_source(GSimpleAction *action, GVariant *target, gpointer self)
{
    PrismSession *session = PRISM_PAGE(self)->session;
    int line = prism_session_get_current_line(session);
    bool is_own = line < (int)prism_session_get_program(session)->line_count;
    if (is_own && !prism_outline_has_children(prism_session_get_program(session), line) &&
        prism_trail_follow(PRISM_PAGE(self)->trail))
        return;
    (is_own ? prism_session_go_to_expansion : prism_session_go_to_written)(session, line);
}

void prism_page_add_editing(PrismPage *self, GActionMap *map)
{
    static const GActionEntry actions[] = {
        {"undo", on_undo},
        {"redo", on_redo},
        {"paste-bytes", on_paste_bytes},
        {"find", on_find, "b"},
        {"find-again", on_find_again, "i"},
        {"next-problem", on_next_problem},
        {"go", on_go, "i"},
        {"unfold", on_unfold},
        {"go-to-source", on_go_to_source},
    };
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), self);
    g_object_bind_property(buffer_of(self), "can-undo", g_action_map_lookup_action(map, "undo"), "enabled",
                           G_BINDING_SYNC_CREATE);
    g_object_bind_property(buffer_of(self), "can-redo", g_action_map_lookup_action(map, "redo"), "enabled",
                           G_BINDING_SYNC_CREATE);
}
