#include "explain/refusal.h"

#include "codec/encode.h"
#include "explain/refusals/repair.h"
#include "explain/refusals/rules.h"
#include "text/printer.h"

#include <glib/gi18n-lib.h>

static char *print_fix(const PrismInstruction *fix, const PrismInstruction *refused, const PrismExplainOptions *options)
{
    PrismPrintOptions print = {
        .syntax = options->syntax, .mode = options->mode, .address = options->address, .assembler = options->assembler};
    for (unsigned i = 0; i < fix->operand_count; i++) {
        /* The operand may have moved. */
        for (unsigned j = refused->operand_count; j-- > 0;) {
            const PrismOperand *now = &fix->operands[i], *was = &refused->operands[j];
            if ((now->kind == was->kind || j == i) && now->value == was->value && now->flags == was->flags &&
                (j == i || !print.values[i]))
                print.values[i] = options->symbols[j];
        }
    }
    GString *text = g_string_new(NULL);
    prism_print(text, fix, &print, NULL);
    return g_string_free(text, FALSE);
}

static PrismMode find_other_mode(const PrismInstruction *instruction, const PrismExplainOptions *options)
{
    const PrismOperand *memory = find_operand((PrismInstruction *)instruction, PRISM_OPERAND_MEMORY);
    bool is_16_bit = memory && prism_registers[memory->reg ? memory->reg : memory->index].size == 2;
    const PrismMode modes[] = {is_16_bit ? PRISM_MODE_16 : PRISM_MODE_32, PRISM_MODE_64, PRISM_MODE_16};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        PrismEncoding encoding;
        if (prism_encode(instruction, modes[i], options->address, &encoding) == PRISM_OK)
            return modes[i];
    }
    return 0;
}

static void warn_of_widening(GString *message, const PrismInstruction *fix, const PrismInstruction *refused)
{
    for (unsigned i = 0; i < 2U * fix->operand_count; i++) {
        const PrismOperand *new = &fix->operands[i / 2], *old = &refused->operands[i / 2];
        const PrismRegisterInfo *now = &prism_registers[i % 2 ? new->index : new->reg];
        const PrismRegisterInfo *was = &prism_registers[i % 2 ? old->index : old->reg];
        if (was->group == PRISM_CLASS_GENERAL && now->group == was->group && now->number == was->number &&
            now->size > was->size) {
            g_string_append_c(message, ' ');
            g_string_append_printf(message, _("That uses all of %s, not only %s."), now->name, was->name);
            return;
        }
    }
}

PrismRefusal *prism_refusal_new(const PrismInstruction *instruction, const PrismExplainOptions *options)
{
    PrismEncoding encoding = {.culprit = PRISM_ANY};
    PrismStatus status = prism_encode(instruction, options->mode, options->address, &encoding);
    if (status == PRISM_OK)
        return NULL;
    PrismRefusal *refusal = g_new0(PrismRefusal, 1);
    /* pushfq has no register to show that it is the mode that lacks its size. */
    if (status == PRISM_ERROR_WIDTH_MISMATCH && find_other_mode(instruction, options))
        status = PRISM_ERROR_WRONG_MODE;
    refusal->operand = encoding.culprit;
    GString *message = g_string_new(NULL);
    g_autofree char *rule = name_broken_rule(instruction, options, status, &encoding);
    g_string_append(message, rule);

    PrismInstruction fix = *instruction;
    g_autofree char *fix_text = repair_instruction(&fix, options) ? print_fix(&fix, instruction, options) : NULL;
    if (fix_text) {
        g_string_append_c(message, ' ');
        g_string_append_printf(message, _("The nearest that works is %s."), fix_text);
        if (status != PRISM_ERROR_WRONG_MODE)
            warn_of_widening(message, &fix, instruction);
    }
    refusal->fix_mode = status == PRISM_ERROR_WRONG_MODE ? find_other_mode(instruction, options) : 0;
    if (refusal->fix_mode) {
        g_string_append_c(message, ' ');
        g_string_append_printf(message, _("As written, it works in %u-bit mode."), refusal->fix_mode);
        refusal->fix = PRISM_FIX_MODE;
        refusal->fix_label = g_strdup_printf(_("Switch to %u-bit Mode"), refusal->fix_mode);
    } else if (fix_text) {
        refusal->fix = PRISM_FIX_INSTRUCTION;
        refusal->fix_label = g_strdup_printf(_("Use %s"), fix_text);
    }
    refusal->fix_text = g_steal_pointer(&fix_text);
    refusal->fix_instruction = fix;
    refusal->message = g_string_free(message, FALSE);
    return refusal;
}

void prism_refusal_free(PrismRefusal *refusal)
{
    g_free(refusal->message);
    g_free(refusal->fix_label);
    g_free(refusal->fix_text);
    g_free(refusal);
}
