/* The prefixes that replace REX, the mandatory prefix and the escape bytes:
 *
 *   VEX   C5  R vvvv L pp
 *   VEX   C4  R X B mmmmm     W vvvv L pp      (XOP: the same after 8F)
 *   EVEX  62  R X B R′ B4 mmm  W vvvv X4 pp    z L′L b V′ aaa
 *
 * apx.c has the last byte of an EVEX without vectors.
 */
#include "explain/specimen.h"

static const char *explain_map(const Specimen *specimen, const char *name, unsigned width)
{
    unsigned map = specimen_peek(specimen, width);
    const char *escape = opcode_map_name(specimen->form->map);
    const char *meaning =
        SAY(_("%s %s selects opcode map %u, which no escape bytes lead to."), name, BITS(map, width), map);
    if (map == PRISM_MAP_INTEGER)
        meaning = SAY(_("%s %s selects opcode map 4, where APX repeats the integer instructions, most under their old "
                        "opcodes."),
                      name, BITS(map, width));
    else if (escape)
        meaning = SAY(_("%s %s selects the opcode map that otherwise starts with %s."), name, BITS(map, width), escape);
    return specimen_add(specimen, name, width, WHOLE(MNEMONIC), escape ? escape : SAY(_("map %u"), map), meaning)
        ->meaning;
}

/* Returns the sentence if it holds a register. */
static const char *explain_vvvv(const Specimen *specimen)
{
    unsigned stored = specimen_peek(specimen, 4);
    unsigned operand = specimen_operand_with(specimen, PRISM_ROLE_VVVV);
    if (operand == PRISM_ANY) {
        specimen_add(
            specimen, "vvvv", 4, NO_SUBJECT, _("none"),
            stored == 15
                ? SAY(_("vvvv could name one more register. This form of %s has none there, so it must be 1111."),
                      specimen->mnemonic)
                : SAY(_("vvvv names no register here, and %u-bit mode ignores its top bit."), specimen->mode))
            ->is_inverted = true;
        return NULL;
    }
    const char *reg = specimen->operands[operand];
    unsigned number = prism_registers[specimen->instruction.operands[operand].reg].number;
    const char *meaning = SAY(_("vvvv %s is %s (%s), inverted."), BITS(stored, 4), reg, BITS(number, 4));
    if (number >= 16)
        meaning = SAY(_("vvvv %s: the low four bits of %s (%s), inverted."), BITS(stored, 4), reg, BITS(number, 5));
    else if (number != (~stored & 15))
        meaning =
            SAY(_("vvvv %s is %s (%s), inverted; its top bit is ignored here."), BITS(stored, 4), reg, BITS(number, 3));
    specimen_add(specimen, "vvvv", 4, PART(OPERAND, operand), reg, meaning)->is_inverted = true;
    return meaning;
}

static unsigned widest_vector(const Specimen *specimen, unsigned bits)
{
    for (unsigned i = 0; i < specimen->instruction.operand_count; i++) {
        const PrismOperand *operand = &specimen->instruction.operands[i];
        if (operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].size * 8U == bits)
            return i;
    }
    return PRISM_ANY;
}

/* Returns the sentence if the bits choose among lengths. */
static const char *explain_length(const Specimen *specimen, const char *name, unsigned width)
{
    unsigned value = specimen_peek(specimen, width);
    const char *bits = BITS(value, width);
    if (specimen->form->vector_length == PRISM_ANY) {
        specimen_add(specimen, name, width, NO_SUBJECT, "",
                     SAY(_("%s is the vector length, which %s ignores."), name, specimen->mnemonic));
        return NULL;
    }
    unsigned last = specimen_next_bit(specimen) + width - 1;
    Trial other = specimen_try_flip(specimen, value == 2 ? last - 1 : last);
    unsigned operand = widest_vector(specimen, 128U << value);
    if (other.outcome == TRIAL_OTHER && other.instruction.mnemonic != specimen->instruction.mnemonic)
        return specimen_add(specimen, name, width, WHOLE(MNEMONIC), "",
                            SAY(_("%s %s selects %s; flipped, it would select %s."), name, bits, specimen->mnemonic,
                                specimen_trial_name(specimen, &other)))
            ->meaning;
    if (other.outcome == TRIAL_INVALID && operand == PRISM_ANY && width == 1) {
        specimen_add(specimen, name, width, WHOLE(MNEMONIC), "",
                     SAY(_("%s is no vector length here: it must be %s for %s."), name, bits, specimen->mnemonic));
        return NULL;
    }
    return specimen_add(specimen, name, width, operand == PRISM_ANY ? WHOLE(MNEMONIC) : PART(SIZE, operand),
                        SAY("%u", 128U << value), SAY(_("%s %s: the vectors have %u bits."), name, bits, 128U << value))
        ->meaning;
}

static const char *explain_pp(const Specimen *specimen)
{
    static const char *const prefixes[] = {NULL, "66", "F3", "F2"};
    unsigned pp = specimen_peek(specimen, 2);
    Trial other = specimen_try_flip(specimen, specimen_next_bit(specimen) + 1);
    if (specimen->form->map == PRISM_MAP_INTEGER && other.outcome == TRIAL_SAME) {
        specimen_add(specimen, "pp", 2, NO_SUBJECT, "",
                     _("pp 01 would stand for the operand-size prefix 66, but W overrides it."));
        return NULL;
    }
    if (specimen->form->map == PRISM_MAP_INTEGER && pp == 1 && specimen->form->operand_size == 2)
        return specimen_add(specimen, "pp", 2, specimen_size_subject(specimen), "66",
                            _("pp 01 stands for the prefix 66, which makes the operand size 16 bits."))
            ->meaning;
    if (pp == 0) {
        specimen_add(specimen, "pp", 2, WHOLE(MNEMONIC), "NP",
                     SAY(_("pp 00: the opcode of %s has no 66, F3 or F2 prefix."), specimen->mnemonic));
        return NULL;
    }
    return specimen_add(specimen, "pp", 2, WHOLE(MNEMONIC), prefixes[pp],
                        SAY(_("pp %s stands for the opcode’s %s prefix."), BITS(pp, 2), prefixes[pp]))
        ->meaning;
}

static const char *explain_marker(const Specimen *specimen)
{
    uint8_t byte = specimen_peek(specimen, 8);
    const char *name = specimen->field->name;
    const char *meaning = SAY(_("%02X starts a %u-byte %s prefix."), byte, specimen->field->size, name);
    const char *history;
    if (byte == 0x8f)
        history = _("8F is also pop, but pop’s ModRM byte never looks like a map number of 8 or more.");
    else if (specimen->mode == PRISM_MODE_64)
        history = SAY(_("It was the opcode of %s, which 64-bit mode dropped."), older_use_of(byte));
    else
        history =
            SAY(_("It is also the opcode of %s, but the next byte starts with 11, and %s allows no register there."),
                older_use_of(byte), older_use_of(byte));
    specimen_add(specimen, "fixed", 8, NO_SUBJECT, name, specimen_join(specimen, meaning, history));
    return meaning;
}

static const char *why_three_bytes(const Specimen *specimen)
{
    const uint8_t *bytes = specimen->encoding->bytes + specimen->field->offset;
    if (specimen->form->map != PRISM_MAP_0F)
        return SAY(_("The two-byte VEX reaches only map 0F, and %s is in map %s."), specimen->mnemonic,
                   specimen_map_name(specimen));
    if (specimen->form->w == 1)
        return _("The two-byte VEX has no W bit.");
    for (unsigned mask = 0x40; mask >= 0x20; mask >>= 1) {
        if (!(bytes[1] & mask) && specimen_try_xor(specimen, specimen->field->offset + 1, mask).outcome != TRIAL_SAME)
            return SAY(_("The two-byte VEX has no %s bit."), mask == 0x40 ? "X" : "B");
    }
    return _("The two-byte VEX would do as well here.");
}

/* With registers only, b turns the length bits into a rounding mode. */
static const char *explain_rounding(const Specimen *specimen)
{
    static const char *const labels[] = {"rn", "rd", "ru", "rz"};
    static const char *const meanings[] = {
        N_("With b set, L′L is no length but the rounding: 00 is to the nearest."),
        N_("With b set, L′L is no length but the rounding: 01 is down."),
        N_("With b set, L′L is no length but the rounding: 10 is up."),
        N_("With b set, L′L is no length but the rounding: 11 is toward zero."),
    };
    if (specimen->instruction.rounding == PRISM_ROUND_SAE) {
        specimen_add(specimen, "L′L", 2, NO_SUBJECT, "",
                     specimen->form->vector_length == PRISM_ANY
                         ? _("With {sae}, L′L is ignored.")
                         : _("With {sae}, L′L is ignored, and the vectors have 512 bits."));
        return NULL;
    }
    unsigned value = specimen_peek(specimen, 2);
    return specimen_add(specimen, "L′L", 2, WHOLE(ROUNDING), labels[value], _(meanings[value]))->meaning;
}

/* Returns the sentence if the bit is set. */
static const char *explain_b(const Specimen *specimen)
{
    unsigned operand = specimen_operand_with(specimen, PRISM_ROLE_RM);
    const PrismForm *form = specimen->form;
    if (specimen->memory && specimen->memory->broadcast)
        return specimen_add(specimen, "b", 1, PART(BROADCAST, operand), "",
                            SAY(_("b 1 broadcasts: one %u-bit element is read from memory and used %u times."),
                                form->broadcast * 8, specimen->memory->broadcast))
            ->meaning;
    if (specimen->instruction.rounding)
        return specimen_add(specimen, "b", 1, WHOLE(ROUNDING), "",
                            _("b 1, with registers only, suppresses floating-point exceptions (sae)."))
            ->meaning;
    if (specimen->memory && form->broadcast)
        specimen_add(specimen, "b", 1, PART(BROADCAST, operand), "",
                     _("b 0: a whole vector is read from memory, with no broadcast."));
    else if (specimen->memory)
        specimen_add(specimen, "b", 1, NO_SUBJECT, "",
                     SAY(_("b must be 0: with memory it asks for a broadcast, which this form of %s does not take."),
                         specimen->mnemonic));
    else if (form->flags & PRISM_FORM_ROUNDING)
        specimen_add(specimen, "b", 1, WHOLE(ROUNDING), "",
                     _("b 0: rounding and exceptions follow the MXCSR register."));
    else if (form->flags & PRISM_FORM_SAE)
        specimen_add(specimen, "b", 1, WHOLE(ROUNDING), "",
                     _("b 0: floating-point exceptions follow the MXCSR register."));
    else
        specimen_add(specimen, "b", 1, NO_SUBJECT, "",
                     SAY(_("b is 0: with registers it asks for rounding or sae, which this form of %s does not take."),
                         specimen->mnemonic));
    return NULL;
}

/* Returns the sentence if the bit is set. */
static const char *explain_z(const Specimen *specimen)
{
    const PrismInstruction *instruction = &specimen->instruction;
    bool to_mask = prism_registers[instruction->operands[0].reg].group == PRISM_CLASS_MASK;
    const char *meaning = _("z is 0: it acts only together with a mask.");
    if (instruction->mask && strstr(specimen->mnemonic, "compress"))
        meaning = instruction->zeroing ? _("z 1: after the packed elements, the rest of the destination becomes zero.")
                                       : _("z 0: after the packed elements, the rest of the destination is kept.");
    else if (instruction->zeroing)
        meaning = _("z 1: elements that the mask leaves out become zero.");
    else if (instruction->mask && to_mask)
        meaning = _("z is 0, as it must be when the result is a mask; the bits left out become zero even so.");
    else if (instruction->mask && specimen->form->operand_count == 1)
        meaning = _("z is 0, as it must be: a prefetch has no result to zero.");
    else if (instruction->mask && strstr(specimen->mnemonic, "blendm"))
        meaning = _("z 0: elements that the mask leaves out come from the first source.");
    else if (instruction->mask)
        meaning = _("z 0: elements that the mask leaves out keep their old values.");
    specimen_add(specimen, "z", 1, instruction->mask ? WHOLE(ZEROING) : NO_SUBJECT, "", meaning);
    return instruction->zeroing ? meaning : NULL;
}

/* Returns the sentence if there is a mask. */
static const char *explain_mask(const Specimen *specimen)
{
    unsigned mask = specimen->instruction.mask;
    if (mask)
        return specimen_add(specimen, "aaa", 3, WHOLE(MASK), register_name(mask),
                            SAY(_("aaa %s: the bits of %s say which elements take part."), BITS(mask - PRISM_K0, 3),
                                register_name(mask)))
            ->meaning;
    if (specimen->form->flags & PRISM_FORM_MASK)
        specimen_add(specimen, "aaa", 3, WHOLE(MASK), _("none"),
                     _("aaa 000 means no mask, which is why k0 cannot be one."));
    else
        specimen_add(specimen, "aaa", 3, NO_SUBJECT, _("none"),
                     SAY(_("aaa must be 000: this form of %s takes no mask."), specimen->mnemonic));
    return NULL;
}

static const char *explain_evex_tail(const Specimen *specimen)
{
    const char *why = explain_z(specimen);
    why =
        specimen_join(specimen, why,
                      specimen->instruction.rounding ? explain_rounding(specimen) : explain_length(specimen, "L′L", 2));
    why = specimen_join(specimen, why, explain_b(specimen));
    why = specimen_join(specimen, why, explain_extension_bit(specimen, EXTENSION_V4));
    return specimen_join(specimen, why, explain_mask(specimen));
}

void explain_vex(const Specimen *specimen)
{
    PrismExplainedField *field = specimen->field;
    bool is_evex = field->kind == PRISM_FIELD_EVEX;
    const char *why = explain_marker(specimen);
    if (field->size == 2)
        why = specimen_join(specimen, why, _("It implies opcode map 0F."));
    else if (field->kind == PRISM_FIELD_VEX)
        why = specimen_join(specimen, why, why_three_bytes(specimen));

    why = specimen_join(specimen, why, explain_extension_bit(specimen, EXTENSION_R));
    if (field->size > 2) {
        why = specimen_join(specimen, why, explain_extension_bit(specimen, EXTENSION_X));
        why = specimen_join(specimen, why, explain_extension_bit(specimen, EXTENSION_B));
        if (is_evex) {
            why = specimen_join(specimen, why, explain_extension_bit(specimen, EXTENSION_R4));
            why = specimen_join(specimen, why, explain_extension_bit(specimen, EXTENSION_B4));
        }
        explain_map(specimen, is_evex ? "mmm" : "mmmmm", is_evex ? 3 : 5);
        why = specimen_join(specimen, why, explain_vex_w(specimen));
    }
    why = specimen_join(specimen, why,
                        specimen->form->condition == PRISM_ANY ? explain_vvvv(specimen)
                                                               : explain_default_flags(specimen));
    if (is_evex) {
        why = specimen_join(specimen, why, explain_extension_bit(specimen, EXTENSION_X4));
        const char *pp = explain_pp(specimen);
        if (specimen->form->operand_size == 2)
            why = specimen_join(specimen, why, pp);
        bool has_vectors = !(specimen->form->flags & PRISM_FORM_PROMOTED);
        why = specimen_join(specimen, why,
                            has_vectors ? explain_evex_tail(specimen) : explain_integer_evex_tail(specimen));
    } else {
        why = specimen_join(specimen, why, explain_length(specimen, "L", 1));
        why = specimen_join(specimen, why, explain_pp(specimen));
    }
    field->why = why;
}
