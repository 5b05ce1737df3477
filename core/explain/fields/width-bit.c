/* The W bit of VEX, XOP, EVEX and REX2. */
#include "explain/specimen.h"

const char *explain_vex_w(const Specimen *specimen)
{
    unsigned w = specimen_peek(specimen, 1);
    Trial flipped = specimen_try_flip(specimen, specimen_next_bit(specimen));
    const char *meaning;
    if (flipped.outcome == TRIAL_SAME) {
        specimen_add(specimen, "W", 1, NO_SUBJECT, "",
                     SAY(_("W makes no difference to this form of %s."), specimen->mnemonic));
        return NULL;
    }
    if (flipped.outcome == TRIAL_INVALID)
        meaning = SAY(_("W must be %u for %s."), w, specimen->mnemonic);
    else if (flipped.instruction.mnemonic != specimen->instruction.mnemonic)
        meaning = SAY(_("W %u selects %s; W %u would make it %s."), w, specimen->mnemonic, !w,
                      specimen_trial_name(specimen, &flipped));
    else if (flipped.encoding.form->operand_in[PRISM_ROLE_RM] != specimen->form->operand_in[PRISM_ROLE_RM])
        meaning = SAY(_("W %u puts %s in r/m, the one place that can be memory; W %u would swap two sources."), w,
                      specimen->operands[specimen_operand_with(specimen, PRISM_ROLE_RM)], !w);
    else if (!w && specimen->form->operand_size == 2)
        meaning = _("W is 0, which lets 66 make the operand size 16 bits.");
    else
        meaning = SAY(_("W %u makes the integer operands %u bits wide."), w, w ? 64 : 32);
    bool sets_size = (specimen->form->space == PRISM_SPACE_LEGACY || specimen->form->map == PRISM_MAP_INTEGER) &&
                     flipped.outcome == TRIAL_OTHER && flipped.instruction.mnemonic == specimen->instruction.mnemonic;
    specimen_add(specimen, "W", 1, sets_size ? specimen_size_subject(specimen) : WHOLE(MNEMONIC), "", meaning);
    return w && flipped.outcome == TRIAL_OTHER ? meaning : NULL;
}
