/* APX's prefixes for integer instructions:
 *
 *   REX2  D5  M0 R4 X4 B4 W R3 X3 B3
 *   EVEX  62  R3 X3 B3 R4 B4 mmm  W vvvv X4 pp            0 0 0 ND V4 NF 0 0
 *   ccmp  62  R3 X3 B3 R4 B4 mmm  W OF SF ZF CF X4 pp     0 0 0 ND SCC
 */
#include "explain/specimen.h"

/* Returns the sentence if the bit is set. */
static const char *explain_m0(const Specimen *specimen)
{
    if (!specimen_peek(specimen, 1)) {
        specimen_add(specimen, "M0", 1, WHOLE(MNEMONIC), "", _("M0 0: the opcode is in the one-byte map."));
        return NULL;
    }
    return specimen_add(specimen, "M0", 1, WHOLE(MNEMONIC), "0F",
                        _("M0 1 stands for the escape byte 0F, which is left out: so REX2 takes no more room here than "
                          "REX and 0F would."))
        ->meaning;
}

/* The first of r16 to r31 among the operands, or none. */
static unsigned extended_register(const Specimen *specimen)
{
    for (unsigned i = 0; i < specimen->instruction.operand_count; i++) {
        const PrismOperand *operand = &specimen->instruction.operands[i];
        if (prism_register_is_extended(operand->reg))
            return operand->reg;
        if (prism_register_is_extended(operand->index))
            return operand->index;
    }
    return PRISM_NO_REGISTER;
}

static const char *why_rex2(const Specimen *specimen)
{
    unsigned reg = extended_register(specimen);
    if (specimen->form->flags & PRISM_FORM_NEEDS_REX2)
        return SAY(_("Only after REX2 is this opcode %s."), specimen->mnemonic);
    if (!reg)
        return _("No register here is one of r16 to r31, so this instruction could do without REX2, and without APX.");
    specimen->field->label = register_name(reg);
    return SAY(_("%s needs five bits for its number, and REX has only a fourth."), register_name(reg));
}

void explain_rex2(const Specimen *specimen)
{
    const char *start = _("D5 starts APX’s two-byte REX2 prefix.");
    specimen_add(specimen, "fixed", 8, NO_SUBJECT, "REX2",
                 specimen_join(specimen, start, SAY(_("It was the opcode of %s, which 64-bit mode dropped."), "aad")));
    const char *why = specimen_join(specimen, specimen_join(specimen, start, why_rex2(specimen)), explain_m0(specimen));
    for (ExtensionBit bit = EXTENSION_R4; bit <= EXTENSION_B4; bit++)
        why = specimen_join(specimen, why, explain_extension_bit(specimen, bit));
    why = specimen_join(specimen, why, explain_vex_w(specimen));
    for (ExtensionBit bit = EXTENSION_R; bit <= EXTENSION_B; bit++)
        why = specimen_join(specimen, why, explain_extension_bit(specimen, bit));
    specimen->field->why = why;
}

const char *explain_default_flags(const Specimen *specimen)
{
    static const char *const flags[] = {"OF", "SF", "ZF", "CF"};
    const char *bits = BITS(specimen_peek(specimen, 4), 4);
    for (unsigned i = 0; i < G_N_ELEMENTS(flags); i++)
        specimen_add(specimen, flags[i], 1, WHOLE(FLAGS), "",
                     i == 3
                         ? SAY(_("If the condition fails, CF and PF become %u, and AF 0."), specimen_peek(specimen, 1))
                         : SAY(_("If the condition fails, %s becomes %u."), flags[i], specimen_peek(specimen, 1)));
    return SAY(_("In place of vvvv, %s gives OF, SF, ZF and CF their values if the condition fails; it is not "
                 "inverted."),
               bits);
}

static const char *explain_source_condition(const Specimen *specimen)
{
    enum {
        ALWAYS = 0xa,
        NEVER = 0xb
    };
    unsigned code = specimen_peek(specimen, 4);
    const char *bits = BITS(code, 4);
    const char *meaning;
    if (code == ALWAYS)
        meaning = SAY(_("SCC %s, which elsewhere is a test of parity, means “always” here."), bits);
    else if (code == NEVER)
        meaning = SAY(_("SCC %s, which elsewhere is a test of parity, means “never” here."), bits);
    else
        meaning = SAY(_("SCC %s is the condition that the present flags must meet: %s."), bits, condition_test(code));
    const char *label = code == ALWAYS ? "t" : code == NEVER ? "f" : condition_suffix(code);
    return specimen_add(specimen, "SCC", 4, WHOLE(MNEMONIC), label, meaning)->meaning;
}

/* Returns the sentence if the bit is set. */
static const char *explain_nd(const Specimen *specimen)
{
    const PrismForm *form = specimen->form;
    if (!specimen_peek(specimen, 1)) {
        Trial set = specimen_try_flip(specimen, specimen_next_bit(specimen));
        const char *meaning = SAY(_("ND must be 0: this form of %s takes no new destination."), specimen->mnemonic);
        if (set.outcome == TRIAL_OTHER && set.encoding.form->flags & PRISM_FORM_ZEROES_UPPER)
            meaning = _("ND 0: the usual rules hold for the rest of the register. With 1, it would be cleared.");
        else if (set.outcome == TRIAL_OTHER)
            meaning = SAY(_("ND 0: the result goes to %s. With 1, vvvv would name a new destination."),
                          specimen->operands[0]);
        specimen_add(specimen, "ND", 1, set.outcome == TRIAL_OTHER ? WHOLE(MNEMONIC) : NO_SUBJECT, "", meaning);
        return NULL;
    }
    if (form->flags & PRISM_FORM_ZEROES_UPPER)
        return specimen_add(specimen, "ND", 1, WHOLE(MNEMONIC), "zu",
                            specimen->instruction.operands[0].kind == PRISM_OPERAND_MEMORY
                                ? _("ND 1 means “zero upper” here, which makes no difference to memory.")
                                : _("ND 1 means “zero upper” here: all of the register above the result is cleared."))
            ->meaning;
    if (form->flags & PRISM_FORM_NO_RSP)
        return specimen_add(specimen, "ND", 1, WHOLE(MNEMONIC), "",
                            SAY(_("ND must be 1 for %s, which has a second register in vvvv."), specimen->mnemonic))
            ->meaning;
    const char *meaning =
        SAY(_("ND 1: the result goes to a new destination, %s, which vvvv names."), specimen->operands[0]);
    if (form->operand_size < 4)
        meaning =
            specimen_join(specimen, meaning, _("Unlike other narrow writes, this clears the rest of the register."));
    return specimen_add(specimen, "ND", 1, PART(OPERAND, 0), "", meaning)->meaning;
}

/* Returns the sentence if the bit is set. */
static const char *explain_nf(const Specimen *specimen)
{
    const PrismForm *form = specimen->form;
    bool is_set = specimen_peek(specimen, 1);
    const char *meaning;
    PrismSubject subject = WHOLE(FLAGS);
    if (form->flags & PRISM_FORM_TAKES_NF) {
        meaning = is_set ? _("NF 1, for “no flags”: the status flags keep their values.")
                         : _("NF 0: the flags change as usual. With 1, they would keep their values.");
    } else if (specimen_try_flip(specimen, specimen_next_bit(specimen)).outcome != TRIAL_OTHER) {
        meaning = SAY(_("NF must be 0: %s takes no {nf}."), specimen->mnemonic);
        subject = NO_SUBJECT;
    } else {
        subject = WHOLE(MNEMONIC);
        if (form->flags & PRISM_FORM_SETS_ND)
            meaning = is_set ? _("NF 1 selects cfcmov here: if the condition fails, memory is not read.")
                             : _("NF 0 selects cmov here, which reads its source even if the condition fails.");
        else
            meaning =
                SAY(_("NF is the direction here: with %u, the destination is in %s."), is_set, is_set ? "r/m" : "reg");
    }
    specimen_add(specimen, "NF", 1, subject, "", meaning);
    return is_set ? meaning : NULL;
}

const char *explain_integer_evex_tail(const Specimen *specimen)
{
    specimen_add(specimen, "fixed", 3, NO_SUBJECT, "",
                 _("With no vectors, there is no z or L′L: these bits must be 000."));
    const char *why = explain_nd(specimen);
    if (specimen->form->condition != PRISM_ANY)
        return specimen_join(specimen, why, explain_source_condition(specimen));
    why = specimen_join(specimen, why, explain_extension_bit(specimen, EXTENSION_V4));
    why = specimen_join(specimen, why, explain_nf(specimen));
    specimen_add(specimen, "fixed", 2, NO_SUBJECT, "", _("With no vectors, there is no mask: these bits must be 00."));
    return why;
}
