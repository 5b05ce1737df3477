/* Immediates: numbers, and the bytes that pick a register, a comparison or a shuffle. */
#include "explain/scene.h"

/* The fourth register of a VEX or XOP instruction. */
static void explain_is4(const Scene *scene)
{
    unsigned operand = scene_operand_with(scene, PRISM_ROLE_IS4);
    unsigned low = scene_operand_with(scene, PRISM_ROLE_IMM4);
    const char *reg = scene->operands[operand];
    const char *why =
        SAY(_("reg, r/m and vvvv are taken, so the high half of this byte names a fourth register: %s is %s."),
            BITS(scene_peek(scene, 4), 4), reg);
    if (scene_peek(scene, 1) && scene->mode != PRISM_MODE_64)
        why = scene_join(scene, why, SAY(_("%u-bit mode ignores its top bit."), scene->mode));
    scene_add(scene, "is4", 4, PART(OPERAND, operand), reg, why);
    if (low == PRISM_ANY) {
        scene_add(scene, "unused", 4, NO_SUBJECT, "", SAY(_("%s ignores the low half of this byte."), scene->mnemonic));
    } else {
        const char *value = scene_number(scene, scene_peek(scene, 4));
        const char *meaning = SAY(_("The low half holds the immediate, %s."), value);
        why = scene_join(scene, why, scene_add(scene, "imm4", 4, PART(OPERAND, low), value, meaning)->meaning);
    }
    scene->field->why = why;
}

static void explain_shuffle(const Scene *scene, unsigned operand)
{
    static const char *const names[] = {"e0", "e1", "e2", "e3"};
    unsigned picks[4];
    for (unsigned element = 4; element-- > 0;) {
        unsigned pick = picks[element] = scene_peek(scene, 2);
        scene_add(scene, names[element], 2, PART(OPERAND, operand), SAY("%u", pick),
                  SAY(_("In each set of four, element %u of the result is element %u of its source."), element, pick));
    }
    scene->field->why =
        SAY(_("The byte is four two-bit numbers. Read from the right, they pick source elements %u, %u, %u and %u."),
            picks[0], picks[1], picks[2], picks[3]);
}

static const char *explain_predicate(const Scene *scene, unsigned value)
{
    static const char *const floating[] = {
        "eq",     "lt",     "le",    "unord",  "neq",    "nlt",      "nle",    "ord",   "eq_uq",   "nge",    "ngt",
        "false",  "neq_oq", "ge",    "gt",     "true",   "eq_os",    "lt_oq",  "le_oq", "unord_s", "neq_us", "nlt_uq",
        "nle_uq", "ord_s",  "eq_us", "nge_uq", "ngt_uq", "false_os", "neq_os", "ge_oq", "gt_oq",   "true_us"};
    static const char *const integer[] = {"eq", "lt", "le", "false", "neq", "nlt", "nle", "true"};
    static const char *const xop[] = {"lt", "le", "gt", "ge", "eq", "neq", "false", "true"};
    const char *name;
    if (scene_is(scene, "cmpps cmppd cmpss cmpsd"))
        name = floating[value & 7];
    else if (scene_is(scene, "vcmpps vcmppd vcmpss vcmpsd vcmpph vcmpsh"))
        name = floating[value & 31];
    else if (scene_is(scene, "vpcmpb vpcmpw vpcmpd vpcmpq vpcmpub vpcmpuw vpcmpud vpcmpuq"))
        name = integer[value & 7];
    else if (scene_is(scene, "vpcomb vpcomw vpcomd vpcomq vpcomub vpcomuw vpcomud vpcomuq"))
        name = xop[value & 7];
    else
        return NULL;
    return SAY(_("One opcode serves every comparison, and this byte picks which: %u is “%s”."), value, name);
}

static const char *explain_count(const Scene *scene, unsigned value)
{
    unsigned bits = scene->form->operand_size == 8 ? 6 : 5;
    unsigned used = value & ((1U << bits) - 1);
    if (used == value)
        return SAY(_("The count, %u, takes one byte whatever the operand size."), value);
    return SAY(_("The processor uses only the low %u bits of a count, so %u counts as %u."), bits, value, used);
}

static const char *explain_vector_control(const Scene *scene, unsigned value, const char *number)
{
    static const struct {
        const char *names; /* without their v */
        const char *format;
    } uses[] = {
        {"psllw pslld psllq psrlw psrld psrlq psraw psrad psraq",
         N_("%s is the number of bits by which each element is shifted.")},
        {"pslldq psrldq", N_("%s counts bytes, not bits: each 128-bit lane is shifted by that many.")},
        {"palignr", N_("%s is the number of bytes by which the joined sources are shifted right.")},
        {"pinsrb pinsrw pinsrd pinsrq pextrb pextrw pextrd pextrq extractps",
         N_("%s picks the element, counted from the lowest as 0.")},
        {"insertf128 inserti128 extractf128 extracti128",
         N_("Bit 0 of %s picks the half: 0 is the low one, 1 the high one.")},
    };
    const char *name = scene->mnemonic + (scene->mnemonic[0] == 'v');
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        if (name_is_one_of(name, uses[i].names))
            return SAY(_(uses[i].format), number);
    }
    if (name_is_one_of(name, "blendps blendpd pblendw pblendd"))
        return SAY(
            _("Read from the right, each bit of %s picks one element: 0 from the first source, 1 from the second."),
            BITS(value, 8));
    return explain_predicate(scene, value);
}

/* What the number is for, where it is more than a value to compute with. */
static const char *explain_purpose(const Scene *scene, unsigned operand, int64_t value, const char *number)
{
    static const char *const roundings[] = {
        N_("The low two bits, 00, round to the nearest."),
        N_("The low two bits, 01, round down."),
        N_("The low two bits, 10, round up."),
        N_("The low two bits, 11, round toward zero."),
    };
    unsigned byte = value & 0xff;
    if (scene->form->slots[operand].role == PRISM_ROLE_SELECTOR)
        return SAY(_("The segment, %s, is written first but stored last. It goes into cs."), number);
    if (scene_operand_with(scene, PRISM_ROLE_SELECTOR) != PRISM_ANY)
        return SAY(_("A far pointer starts with its offset, %s: an address, not a distance."), number);
    if (scene_is(scene, "shl shr sar sal rol ror rcl rcr shld shrd"))
        return explain_count(scene, byte);
    if (scene_is(scene, "ret retf"))
        return SAY(_("After the return address, %s more bytes are taken off the stack."), number);
    if (scene_is(scene, "enter"))
        return operand == 0
                   ? SAY(_("The size of the local variables, %s, always takes two bytes."), number)
                   : SAY(_("The nesting level is %s; only languages with nested procedures use more than 0."), number);
    if (scene_is(scene, "int"))
        return SAY(_("%s is the number of the interrupt."), number);
    if (scene_is(scene, "in out"))
        return SAY(_("%s is the port. One byte reaches ports 0 to 255; the others need dx."), number);
    if (scene_is(scene, "bt bts btr btc"))
        return SAY(_("This selects bit %u, counted from the lowest as 0."), byte % (scene->form->operand_size * 8));
    if (scene_is(scene, "roundps roundpd roundss roundsd vroundps vroundpd vroundss vroundsd vcvtps2ph"))
        return byte & 4 ? _("Bit 2 is set, so the MXCSR register says how to round.") : _(roundings[byte & 3]);
    if (scene_is(scene, "vpternlogd vpternlogq"))
        return SAY(_("%s is a truth table: each three input bits form a number that picks one of these eight."),
                   BITS(byte, 8));
    if (scene_is(scene, "pclmulqdq vpclmulqdq"))
        return SAY(_("Bit 0 picks quadword %u of the first factor, and bit 4 quadword %u of the second."), byte & 1,
                   byte >> 4 & 1);
    if (scene_is(scene, "aam aad"))
        return SAY(_("%s is the base of the digits, which is ten unless you give another."), number);
    return explain_vector_control(scene, byte, number);
}

static const char *explain_extension(const Scene *scene, const PrismSlot *slot, int64_t value, const char *number)
{
    unsigned bits = scene->form->operand_size * 8;
    unsigned stored_bits = slot->size * 8;
    if (slot->flags & PRISM_SLOT_SIGNED && stored_bits < bits) {
        const char *why =
            value < 0
                ? SAY(_("The processor extends it to %u bits by copying its top bit, 1, so it stays negative."), bits)
                : SAY(_("The processor extends %s to %u bits by copying its top bit, 0."), number, bits);
        if (slot->size == 4 && !scene_is(scene, "mov"))
            return scene_join(scene, SAY(_("%s has no 64-bit immediate."), scene->mnemonic), why);
        return why;
    }
    if (slot->size == 8)
        return _("Only this form of mov takes a whole 64-bit immediate.");
    int64_t as_signed = scene_stored_number(scene, scene->field->offset, slot->size);
    if (value > 0 && as_signed < 0 && stored_bits == bits && scene_is(scene, "mov add sub adc sbb cmp imul push"))
        return SAY(_("As a signed number, the same bits are %s."), scene_number(scene, as_signed));
    return NULL;
}

void explain_immediate(const Scene *scene, unsigned operand)
{
    PrismExplainedField *field = scene->field;
    if (scene_operand_with(scene, PRISM_ROLE_IS4) != PRISM_ANY) {
        explain_is4(scene);
        return;
    }
    const char *symbol = scene->out->symbols[operand];
    if (scene->options->is_unknown[operand] && symbol) {
        explain_placeholder(scene, PART(OPERAND, operand));
        return;
    }
    if (scene_is(scene,
                 "pshufd vpshufd pshufw pshuflw vpshuflw pshufhw vpshufhw shufps vshufps vpermilps vpermq vpermpd")) {
        explain_shuffle(scene, operand);
        return;
    }
    int64_t value = scene->out->instruction.operands[operand].value;
    const char *number = scene->values[operand];
    prism_explanation_add_number(scene->out, PART(OPERAND, operand), number);

    const char *purpose = explain_purpose(scene, operand, value, number);
    const char *storage = explain_storage(scene, value, number);
    const char *extension = purpose ? NULL : explain_extension(scene, &scene->form->slots[operand], value, number);
    if (!purpose && !storage && !extension)
        storage = SAY(_("The number %s is stored in the instruction itself, in %s."), number,
                      scene_byte_count(scene, field->size));
    const char *why = scene_join(scene, symbol ? SAY(_("%s stands for %s."), symbol, number) : NULL, purpose);
    field->why = scene_join(scene, scene_join(scene, why, storage), extension);
}
