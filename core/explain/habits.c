#include "explain/habits.h"

#include "explain/variant.h"

/* NASM 2 and MASM have no APX, and MASM's choices are known only for the general instructions. */
static bool is_known_to(PrismAssembler assembler, const PrismInstruction *instruction, const PrismForm *form)
{
    if (!prism_assembler_has_habits(assembler))
        return true;
    return !prism_instruction_names_apx(instruction) && !(form->flags & PRISM_FORM_PROMOTED) &&
           (assembler == PRISM_ASSEMBLER_NASM || form->space == PRISM_SPACE_LEGACY);
}

bool habits_encode(const PrismExplanation *explanation, PrismAssembler assembler, PrismEncoding *encoding)
{
    PrismInstruction plain =
        variant_without_hints(explanation->written.mnemonic ? &explanation->written : &explanation->instruction);
    return prism_encode_like(assembler, &plain, explanation->mode, explanation->address, encoding) == PRISM_OK &&
           is_known_to(assembler, &plain, encoding->form);
}

char *habits_name_choosers(const PrismExplanation *explanation, const PrismEncoding *encoding)
{
    const char *choosers[PRISM_ASSEMBLER_COUNT];
    unsigned count = 0;
    bool is_disputed = false;
    for (PrismAssembler each = PRISM_ASSEMBLER_GNU; each < PRISM_ASSEMBLER_COUNT; each++) {
        PrismEncoding chosen;
        if (!habits_encode(explanation, each, &chosen))
            continue;
        if (variant_same_bytes(&chosen, encoding))
            choosers[count++] = prism_assembler_title(each);
        else
            is_disputed = true;
    }
    if (count == 0 || !is_disputed)
        return NULL;
    return count == 1 ? g_strdup_printf(_("the choice of %s"), choosers[0])
                      : g_strdup_printf(_("the choice of %s and %s"), choosers[0], choosers[1]);
}

const char *habits_note_encoding(const Specimen *specimen)
{
    const PrismExplanation *out = specimen->out;
    const PrismInstruction *written = &out->written;
    if (specimen->options->passes_jump)
        return _("The label is out of reach, and processors before the 386 have no near conditional jump. So the "
                 "assembler turns the condition around, and passes over a jmp to the label.");
    PrismEncoding own, gnu;
    if (!written->mnemonic || !prism_assembler_has_habits(out->assembler) ||
        prism_encode_like(out->assembler, written, out->mode, out->address, &own) != PRISM_OK ||
        prism_encode(written, out->mode, out->address, &gnu) != PRISM_OK || !variant_same_bytes(&own, &out->encoding) ||
        variant_same_bytes(&gnu, &own))
        return NULL;
    const char *title = prism_assembler_title(out->assembler);
    g_autofree char *hex = prism_hex(gnu.bytes, gnu.length, TRUE);
    if (own.form->operand_size == 4 && gnu.form->operand_size == 8)
        return SAY(_("You wrote %s. %s chose %s, which is shorter and has the same effect; GNU as gives %s."),
                   register_name(written->operands[0].reg), title, specimen->operands[0], hex);
    return SAY(_("%s chose these bytes; GNU as gives %s."), title, hex);
}

const char *habits_note_address(const Specimen *specimen)
{
    const PrismOperand *memory = specimen->memory;
    if (!memory || !specimen->out->written.mnemonic || !specimen->encoding->sib_size || !memory->reg ||
        memory->scale > 1 || prism_registers[memory->index].group != PRISM_CLASS_GENERAL)
        return NULL;
    if (specimen->out->assembler == PRISM_ASSEMBLER_NASM && memory->reg == memory->index)
        return SAY(_("NASM also makes this of %s*2, since an index without a base needs four bytes of displacement."),
                   register_name(memory->index));
    if (specimen->out->assembler == PRISM_ASSEMBLER_MASM && memory->reg != memory->index &&
        prism_registers[memory->reg].number != 4)
        return _("Of two registers without a scale, MASM takes the second as the base; GNU as takes the first.");
    return NULL;
}
