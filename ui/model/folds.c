/* Which lines show what hangs under them, and why those cannot be edited. */
#include "model/session-private.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

gboolean prism_session_has_derived_line(PrismSession *self, int line)
{
    return !self->busy && !self->changed && line >= (int)self->program->line_count &&
           line < (int)self->program->source->count && prism_outline_root(self->program, line) != PRISM_NO_LINE;
}

gboolean prism_session_is_unfolded(PrismSession *self, int line)
{
    return prism_line_set_has(self->unfolded, line) || prism_line_set_has(self->revealed, line);
}

GArray *prism_session_list_unfolded(PrismSession *self)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(int));
    prism_line_set_list(self->unfolded, lines);
    prism_line_set_list(self->revealed, lines);
    return lines;
}

int prism_session_reveal(PrismSession *self, int wanted, gboolean tidies)
{
    const PrismProgram *program = self->program;
    int line = (int)prism_outline_shown(program, wanted);
    int written = (int)prism_outline_as_written(program, line);
    line = prism_session_is_unfolded(self, written) ? line : written;

    int above = line >= 0 ? (int)prism_outline_parent(program, line) : -1;
    bool has_changed = tidies && prism_line_set_keep_above(self->revealed, program, line);
    for (; above >= 0; above = (int)prism_outline_parent(program, above)) {
        if (!prism_session_is_unfolded(self, above)) {
            prism_line_set_add(self->revealed, program, above);
            has_changed = true;
        }
    }
    if (has_changed)
        g_signal_emit_by_name(self, "folds-changed");
    return line;
}

char *prism_session_dup_position(PrismSession *self)
{
    int root = (int)prism_outline_root(self->program, self->current_line);
    return g_strdup_printf(root == self->current_line ? _("Line %d") : _("Under line %d"), root + 1);
}

char *prism_session_dup_refusal(PrismSession *self)
{
    const PrismProgram *program = self->program;
    PrismOrigin origin = prism_lines_origin(program->source, self->current_line);
    if (self->current_line < (int)program->line_count)
        return NULL;
    g_autofree char *place = prism_lines_describe(program->source, self->current_line, 0);
    if (origin.kind == PRISM_ORIGIN_MACRO)
        return g_strdup_printf(_("The macro “%s” makes this line. Change the call, or the macro on %s."), origin.name,
                               place);
    return g_strdup_printf(_("This line is made from %s. Change it there."), place);
}

gboolean prism_session_may_edit(PrismSession *self)
{
    g_autofree char *refusal = prism_session_dup_refusal(self);
    if (refusal)
        prism_session_announce(self, refusal);
    return refusal == NULL;
}
