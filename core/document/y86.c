#include "y86/y86.h"

#include "document/machine.h"
#include "y86/instruction.h"
#include "y86/run.h"

#include <glib/gi18n-lib.h>

static void explain(const PrismProgram *program, unsigned line, PrismSyntax syntax, unsigned most, GPtrArray *all)
{
    PrismExplanation *explanation = prism_y86_explain_line(program, line);
    if (explanation)
        g_ptr_array_add(all, explanation);
}

static unsigned find_fields(const PrismProgram *program, unsigned line, PrismField *fields, unsigned size)
{
    if (program->lines[line].kind != PRISM_LINE_INSTRUCTION)
        return 0;
    g_autoptr(PrismExplanation) explanation = prism_y86_explain_line(program, line);
    unsigned count = 0;
    for (; explanation && !explanation->problem && count < explanation->field_count; count++) {
        const PrismExplainedField *field = &explanation->fields[count];
        if (field->offset >= size)
            break;
        fields[count] = (PrismField){field->kind, field->offset, MIN(field->size, size - field->offset), PRISM_ANY};
    }
    return count;
}

static bool find_target(const PrismProgram *program, unsigned line, uint64_t *target)
{
    if (program->lines[line].kind != PRISM_LINE_INSTRUCTION)
        return false;
    PrismY86Instruction instruction =
        prism_y86_decode(prism_program_line_bytes(program, line), program->lines[line].size, program->dialect);
    *target = instruction.constant;
    return instruction.validity == PRISM_Y86_VALID && strchr(instruction.operands, 'T');
}

static void list_words(unsigned dialect, bool are_registers, PrismWordTaker *take, void *data)
{
    for (unsigned number = 0; are_registers && number < prism_y86_register_count(dialect); number++) {
        g_autofree char *summary = g_strdup_printf(_("Register number %d"), number);
        take(data, prism_y86_register_name(dialect, number), summary);
    }
    if (are_registers)
        return;
    PrismY86Instruction all[PRISM_Y86_MOST_INSTRUCTIONS];
    for (unsigned i = 0, count = prism_y86_list_instructions(dialect, all); i < count; i++) {
        uint8_t bytes[PRISM_MAX_LENGTH] = {all[i].icode << 4 | all[i].ifun};
        g_autoptr(PrismExplanation) explanation = prism_y86_explain(bytes, sizeof bytes, 0, dialect);
        take(data, all[i].mnemonic, explanation->summary);
    }
    take(data, ".pos", _("Put what follows at this address"));
    take(data, ".align", _("Put what follows at the next address that this number divides"));
    take(data, dialect == PRISM_Y86_ED3 ? ".quad" : ".long", _("A number in memory, not an instruction"));
}

static const char *operands_of(unsigned dialect, const char *word)
{
    PrismY86Instruction all[PRISM_Y86_MOST_INSTRUCTIONS];
    for (unsigned i = 0, count = prism_y86_list_instructions(dialect, all); i < count; i++)
        if (g_str_equal(all[i].mnemonic, word))
            return all[i].operands;
    return NULL;
}

/* Y86 has no input. */
static PrismRun *start(const PrismProgram *program, const PrismRunOptions *options, GCancellable *cancellable)
{
    return prism_run_new_ended(prism_y86_run(program, options, cancellable));
}

const PrismMachine prism_y86_machine = {
    .name = "Y86",
    .variant_count = PRISM_Y86_ED3,
    .variant_name = prism_y86_dialect_name,
    .variant_title = prism_y86_dialect_title,
    .text_with_variant = prism_y86_name_dialect,
    .extension = "ys",
    .list_words = list_words,
    .operands_of = operands_of,
    .explain = explain,
    .fields = find_fields,
    .find_target = find_target,
    .line_with_bytes = prism_y86_line_with_bytes,
    .start = start,
};
