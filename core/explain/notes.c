/* What is worth knowing about an instruction, but belongs to none of its fields. */
#include "explain/specimen.h"

#include "explain/habits.h"
#include "explain/variant.h"

static const char *note_name(const Specimen *specimen)
{
    const PrismInstruction *written = specimen->options->written;
    if (!written || !written->mnemonic || written->mnemonic == specimen->instruction.mnemonic ||
        specimen->form->flags & (PRISM_FORM_REP | PRISM_FORM_REPE))
        return NULL;
    const PrismMnemonicInfo *info = &prism_mnemonics[written->mnemonic];
    if (prism_forms[info->first_form].flags & PRISM_FORM_WAIT)
        return SAY(_("%s is really two instructions: fwait, and then the version that does not wait."), info->name);
    if (info->canonical == specimen->instruction.mnemonic)
        return SAY(_("%s is another name for %s: the bytes are the same."), info->name, specimen->mnemonic);
    return SAY(_("You wrote %s; a disassembler calls these bytes %s."), info->name, specimen->mnemonic);
}

static const char *note_upper_half(const Specimen *specimen)
{
    const PrismOperand *destination = &specimen->instruction.operands[0];
    const PrismRegisterInfo *reg = &prism_registers[destination->reg];
    if (specimen->mode != PRISM_MODE_64 || destination->kind != PRISM_OPERAND_REGISTER ||
        reg->group != PRISM_CLASS_GENERAL || reg->size != 4 || !specimen_is(specimen, "mov movzx movsx lea xor xchg"))
        return NULL;
    return SAY(_("Writing %s also clears the upper half of %s."), reg->name, register_name(PRISM_RAX + reg->number));
}

static const char *note_zeroing(const Specimen *specimen)
{
    const PrismOperand *to = &specimen->instruction.operands[0], *from = &specimen->instruction.operands[1];
    const PrismRegisterInfo *reg = &prism_registers[to->reg];
    if (to->kind != PRISM_OPERAND_REGISTER || reg->group != PRISM_CLASS_GENERAL || reg->size == 1)
        return NULL;
    if (specimen_is(specimen, "xor") && from->kind == PRISM_OPERAND_REGISTER && from->reg == to->reg)
        return SAY(_("This sets %s to 0 in fewer bytes than mov, but it also changes the flags."), reg->name);
    if (!specimen_is(specimen, "mov") || from->kind != PRISM_OPERAND_IMMEDIATE || from->value != 0 ||
        specimen->out->symbols[1])
        return NULL;
    return SAY(_("Compilers clear %s with xor, which is shorter; but unlike mov, that changes the flags."), reg->name);
}

static const char *note_default(const Specimen *specimen)
{
    if (!specimen->out->is_spelled)
        return _("Some of these bits make no difference, and no text selects them: assembled again, the instruction "
                 "gets other bytes.");
    PrismInstruction plain = variant_unasked(specimen->out);
    bool is_asked_for = !prism_instructions_equal(&plain, &specimen->out->instruction);
    variant_drop_idle_prefixes(specimen->out, &plain); /* GNU as refuses most of them */
    PrismPlacedEncoding placed;
    const PrismEncoding *usual = &placed.encoding;
    if (!is_asked_for || memchr(specimen->out->is_unknown, true, sizeof specimen->out->is_unknown) ||
        prism_explanation_is_slow_to_vary(specimen->out) || !variant_assemble(specimen->out, &plain, &placed) ||
        !variant_keeps_prefixes(specimen->out, usual) || variant_same_bytes(usual, specimen->encoding))
        return NULL;
    g_autofree char *hex = prism_hex(usual->bytes, usual->length, TRUE);
    return SAY(_("Unless asked for these bytes, %s gives %s."), prism_assembler_title(specimen->out->assembler), hex);
}

static const char *note_order(const Specimen *specimen)
{
    if (specimen->out->syntax != PRISM_SYNTAX_ATT || specimen->instruction.operand_count < 2 ||
        specimen_is(specimen, "enter bound jmp call monitor monitorx mwait mwaitx invlpga"))
        return NULL;
    return _("AT&T syntax lists the operands in the opposite order to the manual’s form.");
}

/* DC and DE with a register: E0 to FF are the subtractions and divisions. */
static const char *note_reversed_name(const Specimen *specimen)
{
    if (specimen->out->syntax != PRISM_SYNTAX_ATT || specimen->memory || specimen->form->opcode == 0xd8 ||
        !specimen_is(specimen, "fsub fsubr fsubp fsubrp fdiv fdivr fdivp fdivrp"))
        return NULL;
    return SAY(_("The manual calls this %s. By an old mistake, AT&T syntax swaps the names with and without r here."),
               specimen->mnemonic);
}

static const char *note_real_mode(const Specimen *specimen)
{
    if (specimen->mode != PRISM_MODE_16 || specimen->form->space == PRISM_SPACE_LEGACY)
        return NULL;
    return _("In 16-bit code this works only in protected mode. Real mode has no VEX, XOP or EVEX.");
}

static const char *note_oddity(const Specimen *specimen)
{
    if (specimen_is(specimen, "bswap") && specimen->form->operand_size == 2)
        return _("The manual leaves the result of a 16-bit bswap undefined.");
    if (specimen_is(specimen, "movsxd") && specimen->form->operand_size < 8)
        return _("Without REX.W, movsxd extends no sign. The manual advises mov instead.");
    if (specimen_is(specimen, "tzcnt lzcnt"))
        return SAY(_("A processor without %s ignores F3, and runs these bytes as %s."), specimen->mnemonic,
                   specimen_is(specimen, "tzcnt") ? "bsf" : "bsr");
    if (!(specimen->form->flags & PRISM_FORM_ON_REQUEST))
        return NULL;
    return SAY(_("This opcode is a duplicate or reserved one. It acts as %s, but assemblers do not choose it."),
               specimen->mnemonic);
}

void explain_notes(const Specimen *specimen)
{
    const char *notes[] = {habits_note_encoding(specimen), habits_note_address(specimen), note_name(specimen),
                           note_upper_half(specimen),      note_zeroing(specimen),        note_oddity(specimen),
                           note_real_mode(specimen),       note_default(specimen),        note_order(specimen),
                           note_reversed_name(specimen)};
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        if (notes[i])
            prism_explanation_add_note(specimen->out, notes[i]);
    }
}
