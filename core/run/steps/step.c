#include "run/steps/step.h"

#include "codec/decode.h"
#include "run/lines.h"
#include "text/printer.h"

#include <glib/gi18n-lib.h>

unsigned prism_step_line(const PrismRunResult *result, unsigned step)
{
    if (step == 0)
        return PRISM_NO_LINE;
    uint64_t address = prism_trace_next_address(result->trace, step - 1) - result->load_base;
    return prism_line_outside_built_in(result->program, prism_program_line_at(result->program, address));
}

unsigned prism_line_number(const PrismProgram *program, unsigned line)
{
    unsigned source = prism_program_source_line(program, line);
    return source == PRISM_NO_LINE ? 0 : source + 1;
}

static size_t read_code(const PrismRunResult *result, unsigned step, uint8_t bytes[PRISM_MAX_LENGTH])
{
    return prism_trace_read(result->trace, step - 1, prism_trace_next_address(result->trace, step - 1), bytes,
                            PRISM_MAX_LENGTH);
}

bool prism_step_decode(const PrismRunResult *result, unsigned step, PrismInstruction *instruction,
                       PrismEncoding *encoding)
{
    if (step == 0 || result->engine == PRISM_ENGINE_Y86)
        return false;
    uint8_t bytes[PRISM_MAX_LENGTH];
    size_t length = read_code(result, step, bytes);
    uint64_t address = prism_trace_next_address(result->trace, step - 1) - result->load_base;
    return prism_decode(bytes, length, result->bits, address, instruction, encoding) == PRISM_OK;
}

static char *written_statement(const PrismProgram *program, unsigned line)
{
    size_t length = 0;
    const char *text = prism_program_line_text(program, line, &length);
    PrismLineParts parts = prism_program_line_parts(program, line);
    return g_strdelimit(g_strndup(text + parts.statement_start, parts.statement_end - parts.statement_start), "\t",
                        ' ');
}

char *prism_step_statement(const PrismRunResult *result, unsigned step)
{
    const PrismProgram *program = result->program;
    unsigned line = prism_step_line(result, step);
    PrismInstruction instruction;
    PrismEncoding encoding;
    uint8_t bytes[PRISM_MAX_LENGTH];
    size_t length = step && result->read_instruction ? read_code(result, step, bytes) : 0;
    if (length)
        return result->read_instruction(program, bytes, length, prism_trace_next_address(result->trace, step - 1));
    if (!prism_step_decode(result, step, &instruction, &encoding) ||
        (line != PRISM_NO_LINE && program->lines[line].flags & PRISM_LINE_EXPANDED))
        return line == PRISM_NO_LINE ? g_strdup("") : written_statement(program, line);
    if (line != PRISM_NO_LINE && program->lines[line].kind == PRISM_LINE_INSTRUCTION &&
        program->lines[line].size == encoding.length &&
        memcmp(prism_program_line_bytes(program, line), encoding.bytes, encoding.length) == 0)
        return written_statement(program, line);
    GString *text = g_string_new(NULL);
    prism_print(text, &instruction, &(PrismPrintOptions){program->syntax, result->bits, .absolute_targets = true},
                NULL);
    return g_string_free(text, FALSE);
}
