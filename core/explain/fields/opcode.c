/* The opcode: its escape bytes, and the bits of its last byte that have a meaning of their own. */
#include "explain/specimen.h"

const char *opcode_map_name(unsigned map)
{
    static const char *const escapes[] = {NULL, "0F", "0F 38", "0F 3A"};
    return map < G_N_ELEMENTS(escapes) ? escapes[map] : NULL;
}

const char *specimen_map_name(const Specimen *specimen)
{
    const char *escape = opcode_map_name(specimen->form->map);
    return escape ? escape : SAY("%u", specimen->form->map);
}

/* An odd condition is the opposite of the even one before it. */
static const struct {
    const char *suffix;
    const char *test;
} conditions[16] = {
    {"o", N_("overflow (OF = 1)")},
    {"no", N_("no overflow (OF = 0)")},
    {"b", N_("below, unsigned (CF = 1)")},
    {"ae", N_("above or equal, unsigned (CF = 0)")},
    {"e", N_("equal or zero (ZF = 1)")},
    {"ne", N_("not equal or not zero (ZF = 0)")},
    {"be", N_("below or equal, unsigned (CF = 1 or ZF = 1)")},
    {"a", N_("above, unsigned (CF = 0 and ZF = 0)")},
    {"s", N_("negative (SF = 1)")},
    {"ns", N_("not negative (SF = 0)")},
    {"p", N_("even parity (PF = 1)")},
    {"np", N_("odd parity (PF = 0)")},
    {"l", N_("less, signed (SF ≠ OF)")},
    {"ge", N_("greater or equal, signed (SF = OF)")},
    {"le", N_("less or equal, signed (ZF = 1 or SF ≠ OF)")},
    {"g", N_("greater, signed (ZF = 0 and SF = OF)")},
};

const char *condition_suffix(unsigned code)
{
    return conditions[code].suffix;
}

const char *condition_test(unsigned code)
{
    return _(conditions[code].test);
}

static const char *explain_condition(const Specimen *specimen)
{
    unsigned code = specimen_peek(specimen, 4);
    const char *test = SAY(_("Its last four bits, %s, are the condition: %s."), BITS(code, 4), condition_test(code));
    specimen_add(
        specimen, "cc", 4, WHOLE(MNEMONIC), conditions[code].suffix,
        SAY(_("Condition %s: %s. Flipping the last bit gives the opposite."), BITS(code, 4), condition_test(code)));
    return test;
}

static const char *explain_direction(const Specimen *specimen)
{
    unsigned d = specimen_peek(specimen, 1);
    const char *meaning;
    if (specimen_operand_with(specimen, PRISM_ROLE_MOFFS) != PRISM_ANY)
        meaning = d ? SAY(_("d 1: %s is stored to memory."), specimen->operands[1])
                    : SAY(_("d 0: %s is loaded from memory."), specimen->operands[0]);
    else if (specimen->form->flags & PRISM_FORM_SETS_ND)
        meaning = SAY(_("d %u: the first source, %s, is in %s."), d, specimen->operands[1], d ? "reg" : "r/m");
    else if (specimen_is(specimen, "cmp") || specimen->form->condition != PRISM_ANY)
        meaning = SAY(_("d %u: %s, in %s, is compared with %s."), d, specimen->operands[0], d ? "reg" : "r/m",
                      specimen->operands[1]);
    else
        meaning = SAY(_("d %u: the destination, %s, is in %s."), d, specimen->operands[0],
                      specimen->form->slots[0].role == PRISM_ROLE_REG ? "reg" : "r/m");
    return specimen_add(specimen, "d", 1, WHOLE(MNEMONIC), "", meaning)->meaning;
}

static void explain_width(const Specimen *specimen)
{
    const PrismInstruction *instruction = &specimen->instruction;
    unsigned w = specimen_peek(specimen, 1);
    if (specimen_is(specimen, "movzx movsx crc32") && instruction->operand_count == 2) {
        const PrismOperand *source = &instruction->operands[1];
        unsigned size = source->kind == PRISM_OPERAND_MEMORY ? source->size : prism_registers[source->reg].size;
        specimen_add(specimen, "w", 1, PART(SIZE, 1), "", SAY(_("w %u: the source has %u bits."), w, size * 8));
        return;
    }
    specimen_add(specimen, "w", 1, specimen_size_subject(specimen), "",
                 w ? SAY(_("w 1: not bytes but the full operand size, here %u bits."), specimen->form->operand_size * 8)
                   : _("w 0: the operands are bytes."));
}

static void explain_sign(const Specimen *specimen)
{
    unsigned operand = specimen_operand_with(specimen, PRISM_ROLE_IMMEDIATE);
    const char *meaning = _("s 0: the immediate is stored in full, not as a sign-extended byte.");
    if (specimen->form->operand_size == 1)
        meaning = _("s asks for a sign-extended byte, which makes no difference when the operands are bytes.");
    else if (specimen_peek(specimen, 1))
        meaning = _("s 1: the immediate is one byte, which the processor sign-extends.");
    specimen_add(specimen, "s", 1, PART(SIZE, operand), "", meaning);
}

/* The letter of the named group that starts at bit `place` of the last byte, or 0. */
static char group_at(const Specimen *specimen, int place)
{
    uint64_t flags = specimen->form->flags;
    bool has_register = specimen_operand_with(specimen, PRISM_ROLE_OPCODE) != PRISM_ANY;
    if (place == 5 && flags & PRISM_FORM_BITS_OP)
        return 'o';
    if (place == 3 && flags & PRISM_FORM_BITS_CC)
        return 'c';
    if (place == 2 && has_register)
        return 'r';
    if (place == 1 && flags & (PRISM_FORM_BIT_D | PRISM_FORM_BIT_S))
        return flags & PRISM_FORM_BIT_D ? 'd' : 's';
    return place == (has_register ? 3 : 0) && flags & PRISM_FORM_BIT_W ? 'w' : 0;
}

static void explain_plain_bits(const Specimen *specimen, int place, unsigned width, const char *identity)
{
    const char *bits = BITS(specimen_peek(specimen, width), width);
    const char *meaning = identity;
    if (specimen->form->flags & PRISM_FORM_BITS_OP && place == 7)
        meaning = _("00 starts the block of the eight basic operations: add, or, adc, sbb, and, sub, xor and cmp.");
    else if (specimen->form->flags & PRISM_FORM_BITS_OP)
        meaning = specimen->encoding->modrm_size
                      ? SAY(_("%s: a ModRM byte names the operands."), bits)
                      : SAY(_("%s: the operands are %s and an immediate."), bits, specimen->operands[0]);
    else if (specimen->form->flags & PRISM_FORM_BITS_CC)
        meaning =
            SAY(_("%s is the same for %s and its fifteen siblings; the condition follows."), bits, specimen->mnemonic);
    else if (width < 8 && specimen->form->digit != PRISM_ANY)
        meaning = SAY(_("%s is the fixed part of the opcode. Together with ModRM’s reg field it selects %s."), bits,
                      specimen->mnemonic);
    else if (width < 8)
        meaning = SAY(_("%s is the fixed part of this opcode of %s."), bits, specimen->mnemonic);
    bool others_have_labels = specimen->field->size > 1 || group_at(specimen, 2) == 'r' || group_at(specimen, 3) == 'c';
    specimen_add(
        specimen, "opcode", width, WHOLE(MNEMONIC),
        others_have_labels && width > 3 && !(specimen->form->flags & PRISM_FORM_BITS_CC) ? specimen->field->label : "",
        meaning);
}

/* Returns what the named bits add to the field's sentence, or NULL. */
static const char *explain_last_byte(const Specimen *specimen, const char *identity)
{
    const char *more = NULL;
    unsigned end = specimen_next_bit(specimen) + 8;
    while (specimen_next_bit(specimen) < end) {
        int place = (int)(end - specimen_next_bit(specimen)) - 1;
        unsigned operand = specimen_operand_with(specimen, PRISM_ROLE_OPCODE);
        switch (group_at(specimen, place)) {
        case 'o':
            specimen_add(
                specimen, "op", 3, WHOLE(MNEMONIC), specimen->mnemonic,
                SAY(_("Operation %s of the eight is %s."), BITS(specimen_peek(specimen, 3), 3), specimen->mnemonic));
            break;
        case 'r':
            explain_register_bits(specimen, "reg", PART(OPERAND, operand), specimen->instruction.operands[operand].reg);
            break;
        case 'c': more = explain_condition(specimen); break;
        case 'd': more = explain_direction(specimen); break;
        case 's': explain_sign(specimen); break;
        case 'w': explain_width(specimen); break;
        default: {
            int next = place - 1;
            while (next >= 0 && !group_at(specimen, next))
                next--;
            explain_plain_bits(specimen, place, place - next, identity);
        }
        }
    }
    return more;
}

/* The mnemonics that the values of ModRM.reg give. Returns NULL if there is only ours. */
static const char *list_group(const Specimen *specimen)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(8, NULL, TRUE);
    /* Not every member takes lock, but all take a segment. */
    PrismEncoding unlocked = *specimen->encoding;
    for (uint8_t *lock; (lock = memchr(unlocked.bytes, 0xf0, unlocked.prefix_count));)
        *lock = 0x2e;
    Specimen plain = *specimen;
    plain.encoding = &unlocked;
    for (unsigned digit = 0; digit < 8; digit++) {
        Trial trial = specimen_try_xor(&plain, prism_modrm_offset(specimen->encoding), (digit ^ specimen->reg) << 3);
        char *name = (char *)prism_mnemonics[trial.instruction.mnemonic].name;
        if (trial.outcome != TRIAL_INVALID && trial.encoding.form->fixed_rm == PRISM_ANY &&
            !g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, name);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    return names->len > 1 ? SAY("%s", list) : NULL;
}

static const char *identify_after_vex(const Specimen *specimen, const char *hex)
{
    const PrismForm *form = specimen->form;
    const char *map = specimen_map_name(specimen);
    if (form->prefix && form->operand_size != 2)
        return SAY(_("In opcode map %s, with pp standing for %02X, %s is %s."), map, form->prefix, hex,
                   specimen->mnemonic);
    return SAY(_("In opcode map %s, %s is %s."), map, hex, specimen->mnemonic);
}

static const char *identify(const Specimen *specimen)
{
    const PrismForm *form = specimen->form;
    PrismExplainedField *field = specimen->field;
    const char *hex = specimen_hex(specimen, field->offset, field->size);
    unsigned in_opcode = specimen_operand_with(specimen, PRISM_ROLE_OPCODE);
    const char *siblings = form->digit != PRISM_ANY && form->fixed_rm == PRISM_ANY ? list_group(specimen) : NULL;
    field->label = siblings ? SAY(_("%s group"), specimen_mnemonic_label(specimen)) : specimen_mnemonic_label(specimen);

    if (form->fixed_rm != PRISM_ANY && form->digit != PRISM_ANY)
        return SAY(_("%s is only the start of the opcode of %s; the next byte completes it."), hex, specimen->mnemonic);
    if (siblings)
        return SAY(_("%s serves a whole group (%s); ModRM picks %s."), hex, siblings, specimen->mnemonic);
    if (in_opcode != PRISM_ANY)
        return SAY(
            prism_registers[specimen->instruction.operands[in_opcode].reg].number >= 8
                ? _("The register is inside the opcode: %02X is %02X for %s, plus %u for the low three bits of %s.")
                : _("The register is inside the opcode: %02X is %02X for %s, plus %u for %s."),
            specimen->encoding->bytes[field->offset + field->size - 1], form->opcode, specimen->mnemonic,
            prism_registers[specimen->instruction.operands[in_opcode].reg].number & 7, specimen->operands[in_opcode]);
    if (form->space != PRISM_SPACE_LEGACY)
        return identify_after_vex(specimen, hex);
    const char *escape = opcode_map_name(form->map);
    if (escape && specimen->encoding->extension_size == 2)
        return form->prefix
                   ? SAY(_("REX2 has chosen the map of 0F, where %02X is %s if there is a prefix %02X."), form->opcode,
                         specimen->mnemonic, form->prefix)
                   : SAY(_("REX2 has chosen the map of 0F, where %02X is %s."), form->opcode, specimen->mnemonic);
    if (escape && form->prefix)
        return SAY(_("%s leads to another opcode map, where %02X is %s if there is a prefix %02X."), escape,
                   form->opcode, specimen->mnemonic, form->prefix);
    if (escape)
        return SAY(_("%s leads to another opcode map, where %02X is %s."), escape, form->opcode, specimen->mnemonic);
    return SAY(_("%s is the opcode of %s."), hex, form->operand_count ? specimen->out->form : specimen->mnemonic);
}

static void explain_3dnow(const Specimen *specimen)
{
    PrismExplainedField *field = specimen->field;
    if (field->size == 2) {
        field->label = "3DNow!";
        field->why = _("0F 0F starts every 3DNow! instruction. The last byte, after the operands, says which.");
    } else {
        field->label = specimen->mnemonic;
        field->why = SAY(_("3DNow! keeps its opcode where an immediate would be: %02X is %s."), specimen->form->opcode,
                         specimen->mnemonic);
    }
    for (unsigned i = 0; i < field->size; i++)
        specimen_add(specimen, field->size == 2 ? "escape" : "opcode", 8, WHOLE(MNEMONIC), "", field->why);
}

void explain_opcode(const Specimen *specimen)
{
    PrismExplainedField *field = specimen->field;
    if (specimen->form->map == PRISM_MAP_3DNOW) {
        explain_3dnow(specimen);
        return;
    }
    const char *identity = identify(specimen);
    if (field->size > 1)
        specimen_add(
            specimen, "escape", 8, WHOLE(MNEMONIC), _("escape"),
            _("0F is an escape: the one-byte opcodes ran out, so the next byte is looked up in a second map."));
    if (field->size > 2)
        specimen_add(specimen, "escape", 8, WHOLE(MNEMONIC), _("escape"),
                     SAY(_("%02X is a second escape, to one of the two maps of three-byte opcodes."),
                         specimen_peek(specimen, 8)));
    const char *more = explain_last_byte(specimen, identity);
    field->why = specimen_join(specimen, specimen_join(specimen, identity, more), explain_form_choice(specimen));
}
