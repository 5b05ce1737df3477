#include "learn/practice/y86.h"

#include "y86/source.h"
#include "y86/y86.h"

#include <glib/gi18n-lib.h>

PrismExplanation *practice_read_y86(const char *text, int dialect, char **why)
{
    g_autoptr(GBytes) source = g_string_free_to_bytes(g_string_new(text));
    g_autoptr(PrismProgram) program = prism_y86_assemble(source, &(PrismProgramOptions){0}, dialect);
    const PrismProblem *problem = program->error_count ? prism_program_line_problem(program, 0) : NULL;
    const uint8_t *bytes = prism_program_line_bytes(program, 0);
    if (bytes && !program->error_count && program->line_count == 1 && program->lines[0].kind == PRISM_LINE_INSTRUCTION)
        return prism_y86_explain(bytes, program->lines[0].size, 0, dialect);
    if (why)
        *why = g_strdup(problem ? problem->diagnostic.message : _("write one instruction on each line"));
    return NULL;
}
