/* Collects errors and warnings, and has the encoder's refusals put into words. */
#include "program/assembly.h"

#include "codec/encode.h"
#include "explain/refusal.h"
#include "program/inspect.h"

#include <glib/gi18n-lib.h>

void problem_clear(void *data)
{
    PrismProblem *problem = data;
    prism_diagnostic_clear(&problem->diagnostic);
    g_free(problem->fix);
    g_free(problem->fix_label);
}

char *problem_too_large(void)
{
    return g_strdup_printf(_("this makes the program larger than %u MiB"), PRISM_MAX_PROGRAM_SIZE >> 20);
}

PrismProblem *problem_add(PrismAssembly *assembly, unsigned line, PrismDiagnostic *diagnostic)
{
    PrismLine *record = &assembly->program->lines[line];
    PrismProblem problem = {*diagnostic};
    *diagnostic = (PrismDiagnostic){0};
    GArray *problems = assembly->problems;
    problem.diagnostic.line = line + 1;

    /* Columns in a rewritten line mean nothing to the user. */
    if (record->flags & PRISM_LINE_EXPANDED || !problem.diagnostic.column) {
        PrismLineParts parts = prism_program_line_parts(assembly->program, line);
        problem.diagnostic.column = parts.statement_start + 1;
        problem.diagnostic.length = parts.statement_end - parts.statement_start;
    }
    const PrismDiagnostic *last =
        problems->len ? &g_array_index(problems, PrismProblem, problems->len - 1).diagnostic : NULL;
    bool is_listed = !last || last->line != line + 1 || last->column != problem.diagnostic.column;
    if (problem.diagnostic.severity == PRISM_SEVERITY_ERROR) {
        record->flags |= PRISM_LINE_HAS_ERROR;
        is_listed = is_listed && ++assembly->error_count <= MAX_LISTED_ERRORS;
    }
    if (!is_listed) {
        problem_clear(&problem);
        return NULL;
    }
    g_array_append_val(problems, problem);
    return &g_array_index(problems, PrismProblem, problems->len - 1);
}

void problem_say(PrismAssembly *assembly, unsigned line, PrismSeverity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    PrismDiagnostic diagnostic = {.severity = severity, .message = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    problem_add(assembly, line, &diagnostic);
}

static bool encodes_in(const PrismInstruction *instruction, PrismMode mode, uint64_t address)
{
    PrismEncoding encoding;
    return prism_encode(instruction, mode, address, &encoding) == PRISM_OK;
}

static void note_wanted_mode(PrismAssembly *assembly, const PrismInstruction *instruction, PrismMode mode,
                             uint64_t address)
{
    if (mode != PRISM_MODE_64) {
        assembly->wants_64 |= encodes_in(instruction, PRISM_MODE_64, address);
    } else if (encodes_in(instruction, PRISM_MODE_32, address)) {
        /* A value that is only out of range is a mistake in 64-bit code, not a sign of older code. */
        PrismEncoding encoding;
        PrismStatus status = prism_encode(instruction, mode, address, &encoding);
        assembly->wants_32 |= status < PRISM_ERROR_IMMEDIATE_RANGE || status > PRISM_ERROR_BRANCH_RANGE;
        for (unsigned i = 0; i < instruction->operand_count; i++) {
            const PrismOperand *operand = &instruction->operands[i];
            assembly->wants_16 |= operand->kind == PRISM_OPERAND_MEMORY && (prism_registers[operand->reg].size == 2 ||
                                                                            prism_registers[operand->index].size == 2);
        }
    }
}

void problem_add_refusal(PrismAssembly *assembly, unsigned line, const PieceStatement *written,
                         const PrismInstruction *instruction, uint64_t address)
{
    PrismProgram *program = assembly->program;
    note_wanted_mode(assembly, instruction, written->mode, address);
    if (assembly->error_count >= MAX_LISTED_ERRORS) {
        problem_add(assembly, line, &(PrismDiagnostic){.column = 1});
        return;
    }

    g_auto(WrittenValues) values = {0};
    written_values_read(&values, program, line, written);
    PrismExplainOptions options = {written->mode, program->lines[line].syntax, address};
    memcpy(options.symbols, values.texts, sizeof options.symbols);
    g_autoptr(PrismRefusal) refusal = prism_refusal_new(instruction, &options);
    g_return_if_fail(refusal);

    PrismSpan span = written->origin.span;
    if (refusal->operand < PRISM_MAX_OPERANDS && values.operands[refusal->operand].length)
        span = values.operands[refusal->operand];
    PrismDiagnostic diagnostic = {0};
    prism_diagnostic_set(&diagnostic, span, "%s", refusal->message);
    PrismProblem *problem = problem_add(assembly, line, &diagnostic);
    PrismLineParts parts = prism_program_line_parts(program, line);
    bool is_whole_statement = written->origin.span.start == parts.statement_start &&
                              prism_span_end(written->origin.span) == parts.statement_end;
    if (!problem || (refusal->fix == PRISM_FIX_INSTRUCTION && !is_whole_statement))
        return;
    problem->fix = refusal->fix == PRISM_FIX_INSTRUCTION ? g_strdup(refusal->fix_text) : NULL;
    problem->fix_mode = refusal->fix == PRISM_FIX_MODE ? refusal->fix_mode : 0;
    problem->fix_label = refusal->fix == PRISM_FIX_NONE ? NULL : g_strdup(refusal->fix_label);
}

static int compare_problems(const void *a, const void *b)
{
    const PrismDiagnostic *first = &((const PrismProblem *)a)->diagnostic;
    const PrismDiagnostic *second = &((const PrismProblem *)b)->diagnostic;
    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    return first->severity != second->severity ? (int)first->severity - (int)second->severity
                                               : (int)first->column - (int)second->column;
}

void problems_publish(PrismProgram *program, GArray *problems)
{
    g_array_sort(problems, compare_problems);
    program->problem_count = problems->len;
    program->problems = (PrismProblem *)(void *)g_array_free(problems, FALSE);
    for (unsigned i = 0; i < program->problem_count; i++) {
        const PrismDiagnostic *diagnostic = &program->problems[i].diagnostic;
        if (diagnostic->severity != PRISM_SEVERITY_ERROR)
            continue;
        program->error_count++;
        if (diagnostic->line - 1 < program->line_count)
            program->lines[diagnostic->line - 1].flags |= PRISM_LINE_HAS_ERROR;
    }
}
