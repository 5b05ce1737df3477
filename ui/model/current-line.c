/* The current line and the executing one follow the cursor, the folds and each new program. */
#include "model/session-private.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

static int cursor_line(PrismSession *self)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, gtk_text_buffer_get_insert(self->buffer));
    return MIN(gtk_text_iter_get_line(&cursor), (int)self->program->line_count - 1);
}

/* At the end of the line's text, where typing goes on. */
static void place_cursor(PrismSession *self, int line)
{
    GtkTextIter end;
    gtk_text_buffer_get_iter_at_line_offset(self->buffer, &end, line, G_MAXINT);
    gtk_text_buffer_place_cursor(self->buffer, &end);
}

static bool stands_for_file(const PrismProgram *program, unsigned line)
{
    unsigned first = prism_outline_first(program, line);
    int kind = first == PRISM_NO_LINE ? -1 : prism_lines_origin(program->source, first).kind;
    return kind == PRISM_ORIGIN_INCLUDE || kind == PRISM_ORIGIN_FILE;
}

static int first_instruction(const PrismProgram *program)
{
    for (unsigned line = 0; line < program->line_count; line++)
        if (program->lines[line].kind == PRISM_LINE_INSTRUCTION && !stands_for_file(program, line))
            return line;
    return program->line_count - 1;
}

/* Returns the old explanation, which widgets hold until they are told. */
static PrismExplanation *take_line(PrismSession *self, int line)
{
    if (line != self->current_line)
        self->highlight = PRISM_NO_HIGHLIGHT;
    self->current_line = line;
    self->explained = FALSE;
    return g_steal_pointer(&self->explanation);
}

static void tell_of_line(PrismSession *self, gboolean was_lit)
{
    g_signal_emit_by_name(self, "line-changed");
    if (was_lit)
        g_signal_emit_by_name(self, "highlight-changed");
}

static gboolean is_same_highlight(PrismHighlight a, PrismHighlight b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* A derived line stays current, unless the cursor has left the line above it. */
static int current_line_after(PrismSession *self, const PrismProgram *old)
{
    unsigned line = cursor_line(self);
    if (self->current_line < (int)old->line_count || prism_outline_root(old, self->current_line) != line)
        return (int)line;
    g_autoptr(GArray) path = prism_outline_path(old, self->current_line);
    unsigned found = prism_outline_follow(self->program, line, path);
    bool shows =
        found != PRISM_NO_LINE && prism_session_is_unfolded(self, (int)prism_outline_parent(self->program, found));
    return (int)(shows ? found : line);
}

void prism_session_take_program(PrismSession *self, PrismProgram *program)
{
    if (self->fresh)
        place_cursor(self, first_instruction(program));
    gboolean was_lit = !is_same_highlight(self->highlight, PRISM_NO_HIGHLIGHT);
    g_autoptr(PrismProgram) old_program = g_steal_pointer(&self->program);
    self->program = program;
    PrismLineSet *sets[] = {self->breakpoints, self->unfolded, self->revealed};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        if (self->fresh)
            prism_line_set_keep_above(sets[i], program, -1);
        prism_line_set_follow(sets[i], program);
    }
    self->fresh = FALSE;
    G_GNUC_UNUSED g_autoptr(PrismExplanation) old_explanation = take_line(self, current_line_after(self, old_program));
    /* The fields may be others now. An operand that is being edited stays lit. */
    self->highlight.field = self->highlight.group = -1;
    g_signal_emit_by_name(self, "program-changed");
    tell_of_line(self, was_lit);
}

static void on_mark_set(PrismSession *self, GtkTextIter *place, GtkTextMark *mark)
{
    if (mark != gtk_text_buffer_get_insert(self->buffer) || self->changed || self->busy || self->fresh)
        return;
    int line = self->entered_line >= 0 ? self->entered_line : cursor_line(self);
    self->entered_line = -1;
    if (line == self->current_line)
        return;
    gboolean was_lit = !is_same_highlight(self->highlight, PRISM_NO_HIGHLIGHT);
    G_GNUC_UNUSED g_autoptr(PrismExplanation) old_explanation = take_line(self, line);
    tell_of_line(self, was_lit);
}

void prism_session_watch_cursor(PrismSession *self)
{
    g_signal_connect_object(self->buffer, "mark-set", G_CALLBACK(on_mark_set), self, G_CONNECT_SWAPPED);
}

void prism_session_set_highlight(PrismSession *self, PrismHighlight highlight)
{
    if (is_same_highlight(self->highlight, highlight))
        return;
    self->highlight = highlight;
    g_signal_emit_by_name(self, "highlight-changed");
}

static void go_to(PrismSession *self, int line, gboolean tidies)
{
    if (line < 0)
        return;
    if (line != cursor_line(self) || line != self->current_line)
        prism_session_finish_typing(self);
    gboolean is_known = !self->changed && !self->busy && line < (int)self->program->line_count;
    if (is_known || prism_session_has_derived_line(self, line))
        line = prism_session_reveal(self, line, tidies);
    if (prism_session_has_derived_line(self, line)) {
        self->entered_line = line;
        place_cursor(self, (int)prism_outline_root(self->program, line));
    } else if (line != cursor_line(self) || self->current_line >= (int)self->program->line_count) {
        place_cursor(self, line);
    }
}

void prism_session_set_current_line(PrismSession *self, int line)
{
    go_to(self, line, FALSE);
}

static gboolean is_in_folded_file(PrismSession *self, unsigned line)
{
    for (unsigned above; line >= self->program->line_count; line = above) {
        int kind = prism_lines_origin(self->program->source, line).kind;
        above = prism_outline_parent(self->program, line);
        if (above == PRISM_NO_LINE || ((kind == PRISM_ORIGIN_INCLUDE || kind == PRISM_ORIGIN_FILE) &&
                                       !prism_session_is_unfolded(self, (int)above)))
            return TRUE;
    }
    return FALSE;
}

gboolean prism_session_move_current_line(PrismSession *self, int direction)
{
    prism_session_finish_typing(self);
    const PrismProgram *program = self->program;
    unsigned line = self->current_line;
    bool is_call = prism_outline_is_call(program, line);
    while ((line = prism_program_neighbour(program, line, direction)) != PRISM_NO_LINE) {
        if (prism_program_line_bytes(program, line) && !is_in_folded_file(self, line) &&
            (is_call || !prism_outline_holds(program, self->current_line, line))) {
            go_to(self, (int)(self->busy ? prism_outline_root(program, line) : line), TRUE);
            return TRUE;
        }
    }
    return FALSE;
}

static void set_executing(PrismSession *self, int line, int header_line)
{
    if (self->executing_line == line && self->executing_header_line == header_line)
        return;
    self->executing_line = line;
    self->executing_header_line = header_line;
    g_signal_emit_by_name(self, "executing-changed");
}

void prism_session_set_executing_line(PrismSession *self, int line)
{
    if (line < 0 || (line >= prism_session_get_line_count(self) && !prism_session_has_derived_line(self, line))) {
        set_executing(self, -1, -1);
        return;
    }
    go_to(self, line, TRUE);
    set_executing(self, self->busy ? line : self->current_line, -1);
}

void prism_session_set_executing_statement(PrismSession *self, const PrismProgram *loaded, unsigned statement)
{
    if (statement == PRISM_NO_LINE || statement < self->program->line_count)
        prism_session_set_executing_line(self, (int)statement);
    else if (prism_lines_origin(loaded->source, statement).kind == PRISM_ORIGIN_HEADER)
        set_executing(self, -1, (int)statement);
    else
        prism_session_set_executing_line(self, (int)prism_outline_counterpart(self->program, loaded, statement));
}

void prism_session_set_unfolded(PrismSession *self, int line, gboolean unfolded)
{
    if (self->busy || self->changed || unfolded == prism_session_is_unfolded(self, line))
        return;
    if (unfolded && !prism_outline_has_children(self->program, line)) {
        prism_session_announce(self, _("This line does not expand into others"));
        return;
    }
    if (unfolded) {
        prism_line_set_add(self->unfolded, self->program, line);
    } else {
        prism_line_set_remove(self->unfolded, line);
        prism_line_set_remove(self->revealed, line);
    }
    g_signal_emit_by_name(self, "folds-changed");
    if (!unfolded && prism_outline_holds(self->program, line, self->current_line))
        prism_session_set_current_line(self, line);
}

static void go_to_place(PrismSession *self, unsigned file, unsigned number)
{
    if (file == 0)
        prism_session_set_current_line(self, (int)number);
    else
        g_signal_emit_by_name(self, "file-requested", prism_lines_file(self->program->source, file), (int)number);
}

void prism_session_go_to_written(PrismSession *self, int line)
{
    PrismOrigin origin = prism_lines_origin(self->program->source, line);
    go_to_place(self, origin.file, origin.number);
}

void prism_session_go_to_expansion(PrismSession *self, int line)
{
    PrismOrigin origin;
    if (prism_outline_find_definition(self->program, line, &origin))
        go_to_place(self, origin.file, origin.number);
    else
        prism_session_announce(self, _("This line calls no macro and names no file"));
}
