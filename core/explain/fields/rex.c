/* The REX prefix: 0100WRXB. */
#include "explain/specimen.h"

#include "codec/encode.h"

static const char *why_w_is_idle(const Specimen *specimen)
{
    if (specimen->form->slots[0].role == PRISM_ROLE_RELATIVE && specimen_has_prefix(specimen, 0x66))
        return _("Only AMD’s processors need REX.W here, to cancel the 66.");
    if (specimen->form->flags & PRISM_FORM_STACK)
        return SAY(_("REX.W is not needed: in 64-bit mode, %s uses 64 bits by default."), specimen->mnemonic);
    if (specimen->form->operand_size == 1)
        return SAY(_("REX.W has no effect: this opcode of %s works on bytes."), specimen->mnemonic);
    return SAY(_("REX.W has no effect on this form of %s."), specimen->mnemonic);
}

/* A selector has 16 bits, so the assembler leaves REX.W out when it goes to a 64-bit register. */
static bool is_encoded_without_w(const Specimen *specimen)
{
    PrismEncoding usual;
    return prism_encode(&specimen->instruction, specimen->mode, specimen->out->address, &usual) == PRISM_OK &&
           !has_rex_w(&usual) && specimen->instruction.operands[0].kind == PRISM_OPERAND_REGISTER;
}

static const char *explain_effective_w(const Specimen *specimen, bool is_set, const Trial *flipped)
{
    const PrismForm *form = specimen->form;
    bool same_name = flipped->outcome == TRIAL_INVALID ||
                     flipped->instruction.mnemonic == specimen->instruction.mnemonic ||
                     specimen_is(specimen, "mov movabs");
    if (is_set && form->flags & PRISM_FORM_STACK)
        return _("REX.W overrides the 66 prefix, so the operand size stays 64 bits.");
    if (is_set && specimen->memory && specimen_is(specimen, "lcall ljmp lss lfs lgs"))
        return _("Processors differ here: with REX.W, Intel’s read a far pointer with a 64-bit offset; AMD’s keep to "
                 "32 bits.");
    if (is_set && specimen_is(specimen, "sysret sysexit"))
        return SAY(_("With REX.W, %s returns to 64-bit code; without it, to 32-bit code."), specimen->mnemonic);
    if (is_set && same_name && form->operand_size == 8 && is_encoded_without_w(specimen))
        return SAY(
            _("REX.W is not needed: without it the value goes to %s, which clears the upper half of %s."),
            register_name(prism_general_register(4, prism_registers[specimen->instruction.operands[0].reg].number)),
            specimen->operands[0]);
    if (is_set && same_name && form->operand_size == 8)
        return _("64-bit operands need REX.W: even in 64-bit mode, the default size is 32 bits.");
    if (!is_set && same_name && form->operand_size == 4)
        return _("REX.W is 0, so the operand size is the default, 32 bits.");
    if (!is_set && same_name && form->operand_size == 2)
        return _("REX.W is 0, which lets 66 make the operand size 16 bits.");
    if (flipped->outcome == TRIAL_INVALID)
        return SAY(_("REX.W must be %u for %s."), is_set, specimen->mnemonic);
    if (flipped->encoding.form == form || g_str_equal(prism_form_name(flipped->encoding.form), prism_form_name(form)))
        return is_set ? SAY(_("REX.W selects the 64-bit version of %s."), specimen->mnemonic)
                      : SAY(_("REX.W is 0; 1 would select the 64-bit version of %s."), specimen->mnemonic);
    const char *ours = same_name ? prism_form_name(form) : specimen->mnemonic;
    return is_set
               ? SAY(_("REX.W selects %s; without it, this would be %s."), ours, specimen_trial_name(specimen, flipped))
               : SAY(_("REX.W is 0; with 1, this would be %s."), specimen_trial_name(specimen, flipped));
}

/* Returns the sentence if the bit is set and matters. */
static const char *explain_w(const Specimen *specimen)
{
    bool is_set = specimen_peek(specimen, 1);
    Trial flipped = specimen_try_flip(specimen, specimen_next_bit(specimen));
    if (flipped.outcome == TRIAL_SAME) {
        specimen_add(specimen, "W", 1, NO_SUBJECT, "", why_w_is_idle(specimen));
        return NULL;
    }
    const char *meaning = explain_effective_w(specimen, is_set, &flipped);
    specimen_add(specimen, "W", 1, specimen_size_subject(specimen), "", meaning);
    if (is_set && specimen->form->operand_size == 8)
        specimen->field->label = SAY(_("%u-bit"), 64);
    return is_set ? meaning : NULL;
}

/* Returns the sentence if a register needs the prefix for its mere presence. */
static const char *explain_marker(const Specimen *specimen)
{
    for (unsigned i = 0; i < specimen->instruction.operand_count; i++) {
        const PrismOperand *operand = &specimen->instruction.operands[i];
        if (operand->kind != PRISM_OPERAND_REGISTER || !prism_register_needs_bare_rex(operand->reg))
            continue;
        unsigned number = prism_registers[operand->reg].number;
        const char *meaning = SAY(_("%s needs a REX prefix, even one with no bit set: without it, register %s is %s."),
                                  register_name(operand->reg), BITS(number, 3), register_name(PRISM_AH + number - 4));
        specimen_add(specimen, "fixed", 4, PART(OPERAND, i), "", meaning);
        specimen->field->label = register_name(operand->reg);
        return meaning;
    }
    uint8_t byte = specimen->encoding->bytes[specimen->field->offset];
    specimen_add(specimen, "fixed", 4, NO_SUBJECT, "",
                 SAY(_("0100 marks a REX prefix. In 32-bit mode, %02X is the instruction %s %s."), byte,
                     byte & 8 ? "dec" : "inc", register_name(PRISM_EAX + (byte & 7))));
    return NULL;
}

static void explain_cancelled(const Specimen *specimen)
{
    PrismExplainedField *field = specimen->field;
    field->state = PRISM_FIELD_IGNORED;
    field->label = _("ignored");
    field->why = SAY(_("A REX prefix counts only right before the opcode. %02X follows this one, so it is ignored."),
                     specimen->encoding->bytes[field->offset + 1]);
    specimen_add(specimen, "fixed", 4, NO_SUBJECT, "", _("0100 marks a REX prefix."));
    static const char *const letters[] = {"W", "R", "X", "B"};
    for (unsigned i = 0; i < G_N_ELEMENTS(letters); i++)
        specimen_add(specimen, letters[i], 1, NO_SUBJECT, "", field->why);
}

void explain_rex(const Specimen *specimen)
{
    PrismExplainedField *field = specimen->field;
    if (field->offset < specimen->encoding->prefix_count) {
        explain_cancelled(specimen);
        return;
    }
    const char *why = explain_marker(specimen);
    why = specimen_join(specimen, why, explain_w(specimen));
    for (ExtensionBit bit = EXTENSION_R; bit <= EXTENSION_B; bit++) {
        const char *needed = explain_extension_bit(specimen, bit);
        const PrismBitGroup *group = &field->groups[field->group_count - 1];
        why = specimen_join(specimen, why, needed);
        if (needed && !*field->label) {
            const PrismOperand *operand = &specimen->instruction.operands[group->subject.operand];
            field->label = register_name(group->subject.aspect == PRISM_ASPECT_INDEX ? operand->index : operand->reg);
        }
    }
    if (!why) {
        field->state = PRISM_FIELD_IGNORED;
        field->label = _("ignored");
        field->processors_differ = specimen_is(specimen, "pause") && field->groups[field->group_count - 1].value;
        why = field->processors_differ ? NULL : _("Nothing here needs a REX prefix, and this one changes nothing.");
    }
    for (unsigned i = 1; i < field->group_count; i++) {
        if (field->groups[i].value && field->groups[i].subject.aspect == PRISM_ASPECT_NONE)
            why = specimen_join(specimen, why, field->groups[i].meaning);
    }
    field->why = why;
}
