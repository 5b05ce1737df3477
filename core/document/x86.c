#include "document/machine.h"

#include "codec/decode.h"
#include "document/accumulator.h"
#include "document/site.h"
#include "explain/explain.h"
#include "program/edit.h"

typedef struct {
    const PrismProgram *program;
    unsigned line;
    unsigned most;
    GPtrArray *all;
} X86Run;

static void explain_bytes(const X86Run *job, const uint8_t *bytes, size_t size, PrismExplainOptions options)
{
    for (size_t done = 0; done < size && job->all->len < job->most;) {
        PrismEncoding encoding;
        g_autoptr(PrismSite) site = NULL;
        unsigned offset = options.address - prism_program_line_address(job->program, job->line);
        PrismInstruction instruction;
        if (prism_decode(bytes + done, size - done, options.mode, 0, &instruction, &encoding) == PRISM_OK) {
            site = prism_document_site_new(job->program, job->line, offset, encoding.length);
            if (prism_calls_service(&instruction))
                options.accumulator = prism_document_accumulator_at(job->program, options.address);
        }
        options.site = site;
        PrismExplanation *explanation = prism_explain(bytes + done, size - done, &options);
        g_ptr_array_add(job->all, explanation);
        done += explanation->length;
        options.address += explanation->length;
    }
}

/* To the processor, `fstsw` and its kin are two instructions, of which the first is fwait. */
static void explain_instruction(const X86Run *job, const PrismLineInstruction *found, PrismExplainOptions options)
{
    options.address = found->address;
    options.written = found->from_data ? NULL : &found->instruction;
    options.passes_jump = found->passes_jump;
    for (unsigned i = 0; i < PRISM_MAX_OPERANDS; i++) {
        options.symbols[i] = found->value_texts[i];
        options.is_unknown[i] = found->placeholders[i];
    }
    explain_bytes(job, found->encoding.bytes, found->encoding.length, options);
}

static void explain(const PrismProgram *program, unsigned line, PrismSyntax syntax, unsigned most, GPtrArray *all)
{
    const PrismLine *record = &program->lines[line];
    const uint8_t *bytes = prism_program_line_bytes(program, line);
    X86Run job = {program, line, most, all};
    PrismExplainOptions options = {record->mode, syntax, prism_program_line_address(program, line),
                                   .default_rel = record->flags & PRISM_LINE_DEFAULT_REL,
                                   .assembler = prism_program_line_assembler(program, line)};
    g_autoptr(GArray) found = prism_program_line_instructions(program, line, most);
    size_t done = 0;
    for (unsigned i = 0; i < found->len; i++) {
        const PrismLineInstruction *instruction = &g_array_index(found, PrismLineInstruction, i);
        explain_instruction(&job, instruction, options);
        done += instruction->encoding.length;
    }

    /* What is left is a prefix on its own, or bytes that were an instruction until one of their bits was flipped. */
    bool is_code = (record->kind == PRISM_LINE_INSTRUCTION && !(record->flags & PRISM_LINE_EXPANDED)) ||
                   (record->size <= PRISM_MAX_LENGTH && prism_program_line_may_be_code(program, line));
    options.address += done;
    if (is_code)
        explain_bytes(&job, bytes + done, record->size - done, options);
}

static unsigned find_fields(const PrismProgram *program, unsigned line, PrismField *fields, unsigned size)
{
    const PrismLine *record = &program->lines[line];
    const uint8_t *bytes = prism_program_line_bytes(program, line);
    PrismInstruction instruction;
    PrismEncoding encoding;
    unsigned count = 0;
    unsigned done = 0;
    while (done < size &&
           prism_decode(bytes + done, record->size - done, record->mode, 0, &instruction, &encoding) == PRISM_OK) {
        PrismField own[PRISM_MAX_LENGTH];
        unsigned own_count = prism_encoding_fields(&encoding, own);
        for (unsigned i = 0; i < own_count && done < size; i++) {
            fields[count] = (PrismField){own[i].kind, done, MIN(own[i].size, size - done), own[i].operand};
            done += fields[count++].size;
        }
    }
    /* Data that only starts like an instruction is just data. After code, what is left is a prefix on its own. */
    if (done < size && record->kind == PRISM_LINE_DATA)
        return 0;
    if (done < size)
        fields[count++] = (PrismField){PRISM_FIELD_PREFIX, done, size - done, PRISM_ANY};
    return count;
}

static char *line_with_bytes(const PrismProgram *program, unsigned line, const uint8_t *bytes, size_t size)
{

    g_autofree char *statement = prism_edit_statement_for_bytes(program, line, bytes, size);
    return prism_edit_with_statement(program, line, statement);
}

/* By the distance, since operands count from their segment and lines do not. The 8086's long jcc ends in its jmp. */
static bool find_target(const PrismProgram *program, unsigned line, uint64_t *target)
{
    g_autoptr(GArray) all = prism_program_line_instructions(program, line, 2);
    if (all->len == 0)
        return false;
    const PrismLineInstruction *first = &g_array_index(all, PrismLineInstruction, 0), *last = first + all->len - 1;
    const PrismOperand *operand = &last->instruction.operands[0];
    *target = prism_program_line_address(program, line) + operand->value - first->address;
    return last->encoded && operand->kind == PRISM_OPERAND_TARGET && !last->placeholders[0];
}

const PrismMachine prism_x86_machine = {
    .name = "x86",
    .has_forms = true,
    .is_called = true,
    .explain = explain,
    .fields = find_fields,
    .find_target = find_target,
    .line_with_bytes = line_with_bytes,
    .start = prism_run_start,
};
