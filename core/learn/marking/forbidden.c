#include "learn/marking/forbidden.h"

#include "codec/decode.h"
#include "codec/same.h"
#include "run/steps/step.h"
#include "y86/instruction.h"

#include <glib/gi18n-lib.h>

/* Also gives the instruction's length, or 1 if the bytes are none. */
static const char *find(const PrismTask *task, const PrismProgram *program, PrismMode mode, const uint8_t *bytes,
                        size_t size, unsigned *length)
{
    PrismY86Instruction y86;
    PrismInstruction instruction;
    PrismEncoding encoding;
    const char *name = "";
    *length = 1;
    if (program->architecture == PRISM_ARCHITECTURE_Y86) {
        y86 = prism_y86_decode(bytes, size, program->dialect);
        name = y86.mnemonic;
        *length = y86.length;
    } else if (prism_decode(bytes, size, mode, 0, &instruction, &encoding) == PRISM_OK) {
        name = prism_mnemonics[prism_plain_mnemonic(instruction.mnemonic)].name;
        *length = encoding.length;
    }
    unsigned index;
    return g_ptr_array_find_with_equal_func(task->forbidden, name, g_str_equal, &index) ? task->forbidden->pdata[index]
                                                                                        : NULL;
}

static char *reproach(const char *mnemonic)
{
    return g_strdup_printf(_("This task does not allow %s."), mnemonic);
}

char *marker_find_forbidden_line(const PrismTask *task, const PrismProgram *program, unsigned *line)
{
    PRISM_FOR_EACH_STATEMENT (at, program) {
        const PrismLine *record = &program->lines[at];
        const uint8_t *bytes = prism_program_line_bytes(program, at);
        if (!bytes || record->kind != PRISM_LINE_INSTRUCTION || prism_lines_origin(program->source, at).file != 0)
            continue;
        for (unsigned done = 0, length; done < record->size; done += length) {
            const char *found = find(task, program, record->mode, bytes + done, record->size - done, &length);
            if (found) {
                *line = prism_line_number(program, at);
                return reproach(found);
            }
        }
    }
    return NULL;
}

/* A convention's header and the lesson's files are not the student's, unless they jump into an instruction there or
 * overwrite it. */
static bool runs_given_code(const PrismRunResult *result, uint64_t address, const uint8_t *bytes, unsigned length)
{
    const PrismProgram *program = result->program;
    unsigned line = prism_program_line_at(program, address - result->load_base);
    if (line == PRISM_NO_LINE || program->lines[line].kind != PRISM_LINE_INSTRUCTION)
        return false;
    PrismOrigin origin = prism_lines_origin(program->source, line);
    bool is_linked = origin.kind == PRISM_ORIGIN_FILE && origin.file != 0;
    if (origin.kind != PRISM_ORIGIN_HEADER && origin.kind != PRISM_ORIGIN_INCLUDE && !is_linked)
        return false;
    return program->lines[line].size == length && memcmp(prism_program_line_bytes(program, line), bytes, length) == 0;
}

char *marker_find_forbidden_step(const PrismTask *task, const PrismRunResult *result, unsigned *line)
{
    for (unsigned step = 1; step <= prism_trace_length(result->trace); step++) {
        uint8_t bytes[PRISM_MAX_LENGTH];
        uint64_t address = prism_trace_next_address(result->trace, step - 1);
        size_t size = prism_trace_read(result->trace, step - 1, address, bytes, sizeof bytes);
        unsigned length;
        const char *found = size ? find(task, result->program, result->bits, bytes, size, &length) : NULL;
        if (found && !runs_given_code(result, address, bytes, length)) {
            *line = prism_line_number(result->program, prism_step_line(result, step));
            return reproach(found);
        }
    }
    if (result->trace_is_whole || !prism_run_ended_well(result))
        return NULL;
    *line = 0;
    return g_strdup(_("The run could not be followed to its end, so its instructions cannot be checked."));
}
