#include "document/explain.h"
#include "document/functions.h"
#include "document/machine.h"
#include "size/measure.h"
#include "size/tally.h"

#include "codec/decode.h"

/* Of the instructions of one line. */
#define MOST_INSPECTED 64

static bool has_open_value(const PrismLineInstruction *written)
{
    for (unsigned i = 0; i < written->instruction.operand_count; i++) {
        const PrismOperand *operand = &written->instruction.operands[i];
        if (written->placeholders[i] || (operand->kind != PRISM_OPERAND_TARGET && operand->reg != PRISM_RIP &&
                                         operand->flags & PRISM_VALUE_IS_SYMBOLIC))
            return true;
    }
    return false;
}

/* A label's address is only known once the program is loaded, and so is the distance to another section. */
static bool is_free(const CodeStretch *stretch, uint64_t address, const PrismInstruction *instruction,
                    const PrismEncoding *encoding, const PrismEncoding *shorter)
{
    const PrismProgram *program = stretch->owner;
    const PrismSection *section = &program->sections[program->lines[stretch->line].section];
    const PrismOperand *target = &instruction->operands[0];
    PrismInstruction replacement;
    PrismEncoding again;
    if ((target->kind == PRISM_OPERAND_TARGET && target->value - section->address > section->size) ||
        prism_decode(shorter->bytes, shorter->length, shorter->mode, address, &replacement, &again) != PRISM_OK ||
        !prism_program_line_allows(program, stretch->line, &replacement, shorter))
        return false;
    g_autoptr(GArray) written = prism_program_line_instructions(program, stretch->line, MOST_INSPECTED);
    for (unsigned i = 0; i < written->len; i++) {
        const PrismLineInstruction *each = &g_array_index(written, PrismLineInstruction, i);
        if (each->passes_jump || has_open_value(each))
            return false;
    }
    return true;
}

static void count_line(Tally *tally, const PrismProgram *program, unsigned line)
{
    const PrismLine *record = &program->lines[line];
    const uint8_t *bytes = prism_program_line_bytes(program, line);
    if (!bytes || record->flags & PRISM_LINE_HAS_ERROR ||
        (record->kind != PRISM_LINE_INSTRUCTION && !program->sections[record->section].executable))
        return;
    bool has_forms = prism_machine_of(program)->has_forms;
    g_autoptr(GPtrArray) explained = !has_forms && record->kind == PRISM_LINE_INSTRUCTION
                                         ? prism_document_explain(program, line, program->syntax, 1)
                                         : NULL;
    const PrismExplanation *other = explained && explained->len ? explained->pdata[0] : NULL;
    PrismField first;
    if (other && !other->problem)
        tally_explained(tally, other, line);
    else if (has_forms && (record->kind == PRISM_LINE_INSTRUCTION ||
                           (record->size <= PRISM_MAX_LENGTH && prism_program_line_may_be_code(program, line) &&
                            prism_document_line_fields(program, line, &first, 1) && first.kind != PRISM_ANY)))
        tally_code(tally, &(CodeStretch){bytes, record->size, record->mode, prism_program_line_address(program, line),
                                         line, is_free, program});
    else
        tally_bytes(tally, record->kind == PRISM_LINE_DIRECTIVE ? PRISM_SHARE_PADDING : PRISM_SHARE_DATA, record->size);
}

/* Those at these positions in the sequence. */
static void count_lines(Tally *tally, const PrismProgram *program, unsigned from, unsigned to,
                        const PrismName *function)
{
    for (unsigned position = from; position < to; position++) {
        unsigned line = program->source->sequence[position];
        if (!(program->lines[line].flags & PRISM_LINE_EXPANDED))
            count_line(tally, program, line);
    }
    tally_close(tally, function ? &(PrismSizeFunction){function->name, function->value} : NULL);
}

static void count_functions(Tally *tally, const PrismProgram *program)
{
    g_autoptr(GArray) functions = prism_source_functions(program);
    const PrismName *open = NULL;
    unsigned done = 0;
    for (unsigned i = 0; i < functions->len; i++) {
        const PrismName *next = &g_array_index(functions, PrismName, i);
        if (open && next->value == open->value)
            continue; /* its second name */
        count_lines(tally, program, done, program->lines[next->line].position, open);
        done = program->lines[next->line].position;
        open = next;
    }
    count_lines(tally, program, done, program->source->sequence_length, open);
}

PrismSizeReport *prism_size_of_program(const PrismProgram *program, const char *label)
{
    PrismName name;
    unsigned end;
    if (label && !prism_source_function_extent(program, label, &name, &end))
        return NULL;
    Tally *tally = tally_new(program->text_length);
    if (label)
        count_lines(tally, program, program->lines[name.line].position, end, &name);
    else
        count_functions(tally, program);
    PrismSizeReport *report = tally_finish(tally);
    report->program = prism_program_ref(program);
    return report;
}
