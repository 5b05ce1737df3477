/* A register's number: three bits in ModRM, SIB or the opcode, and the rest in a prefix. */
#include "explain/specimen.h"

static unsigned number_width(unsigned reg)
{
    return prism_registers[reg].number >= 16 ? 5 : 4;
}

PrismBitGroup *explain_register_bits(const Specimen *specimen, const char *name, PrismSubject subject, unsigned reg)
{
    const char *bits = BITS(specimen_peek(specimen, 3), 3);
    unsigned number = prism_registers[reg].number;
    const char *meaning;
    if (number >= 8 && specimen->encoding->extension_size && !(reg == PRISM_CR8 && specimen_has_prefix(specimen, 0xf0)))
        meaning = SAY(_("%s %s: the low three bits of %s (%s)."), name, bits, register_name(reg),
                      BITS(number, number_width(reg)));
    else if (reg == PRISM_CR8)
        meaning = SAY(_("%s %s is %s, as there is an F0 prefix."), name, bits, register_name(reg));
    else if (prism_register_needs_bare_rex(reg))
        meaning = specimen->encoding->extension_size == 1
                      ? SAY(_("%s %s is %s, as there is a REX prefix."), name, bits, register_name(reg))
                      : SAY(_("%s %s is %s, as it is after any REX2 or EVEX prefix."), name, bits, register_name(reg));
    else if (prism_register_is_high_byte(reg) && specimen->mode == PRISM_MODE_64)
        meaning = SAY(_("%s %s is %s; with a REX prefix it would be %s."), name, bits,
                      specimen_name(specimen, register_name(reg)), register_name(PRISM_AL + number));
    else
        meaning = SAY(_("%s %s is %s."), name, bits, specimen_name(specimen, register_name(reg)));
    return specimen_add(specimen, name, 3, subject, register_name(reg), meaning);
}

/* The register whose number an extension bit lengthens. */
typedef struct {
    unsigned reg; /* or none */
    PrismSubject subject;
    const char *field;
    unsigned place; /* which bit of the number: 3 or 4 */
} Extended;

static Extended extended_operand(const Specimen *specimen, PrismRole role, const char *field, unsigned place)
{
    unsigned operand = specimen_operand_with(specimen, role);
    if (operand == PRISM_ANY)
        return (Extended){0};
    return (Extended){specimen->instruction.operands[operand].reg, PART(OPERAND, operand), field, place};
}

static Extended extended_address(const Specimen *specimen, bool index, unsigned place)
{
    unsigned operand = specimen_operand_with(specimen, PRISM_ROLE_RM);
    unsigned reg = index ? specimen->memory->index : specimen->memory->reg;
    if (prism_registers[reg].group != PRISM_CLASS_GENERAL && prism_registers[reg].group != PRISM_CLASS_VECTOR)
        return (Extended){0};
    if (index)
        return (Extended){reg, PART(INDEX, operand), "index", place};
    return (Extended){reg, PART(BASE, operand), specimen->encoding->sib_size ? "base" : "r/m", place};
}

static bool has_vector_in_rm(const Specimen *specimen)
{
    return prism_registers[extended_operand(specimen, PRISM_ROLE_RM, "r/m", 3).reg].group == PRISM_CLASS_VECTOR;
}

static Extended find_extended(const Specimen *specimen, ExtensionBit bit)
{
    switch (bit) {
    case EXTENSION_R: return extended_operand(specimen, PRISM_ROLE_REG, "reg", 3);
    case EXTENSION_R4: return extended_operand(specimen, PRISM_ROLE_REG, "reg", 4);
    case EXTENSION_V4:
        return specimen->form->vector_index ? extended_address(specimen, true, 4)
                                            : extended_operand(specimen, PRISM_ROLE_VVVV, "vvvv", 4);
    case EXTENSION_X:
        if (specimen->memory)
            return extended_address(specimen, true, 3);
        return has_vector_in_rm(specimen) && specimen->form->space == PRISM_SPACE_EVEX
                   ? extended_operand(specimen, PRISM_ROLE_RM, "r/m", 4)
                   : (Extended){0};
    case EXTENSION_X4:
        return specimen->memory && !specimen->form->vector_index ? extended_address(specimen, true, 4) : (Extended){0};
    default: {
        unsigned place = bit == EXTENSION_B4 ? 4 : 3;
        if (specimen->memory)
            return extended_address(specimen, false, place);
        if (specimen_operand_with(specimen, PRISM_ROLE_OPCODE) != PRISM_ANY)
            return extended_operand(specimen, PRISM_ROLE_OPCODE, "reg", place);
        return extended_operand(specimen, PRISM_ROLE_RM, "r/m", place);
    }
    }
}

/* A vector's fifth bit is in EVEX alone, and never in the two that APX added to it. */
static bool is_heeded(const Specimen *specimen, ExtensionBit bit, Extended extended)
{
    switch (prism_registers[extended.reg].group) {
    case PRISM_CLASS_GENERAL: return true;
    case PRISM_CLASS_CONTROL: return extended.place == 3;
    case PRISM_CLASS_VECTOR:
        return extended.place == 3 || (specimen->form->space == PRISM_SPACE_EVEX && bit != EXTENSION_B4);
    default: return false;
    }
}

/* APX's manual numbers the bits, and AVX-512's has primes. */
static const char *letter_of(const Specimen *specimen, ExtensionBit bit)
{
    static const char *const older[] = {"R", "X", "B", "R′", "X4", "B4", "V′"};
    static const char *const numbered[] = {"R3", "X3", "B3", "R4", "X4", "B4", "V4"};
    bool is_apx = specimen->field->kind == PRISM_FIELD_REX2 || specimen->form->flags & PRISM_FORM_PROMOTED;
    return is_apx ? numbered[bit] : older[bit];
}

static bool is_stored_inverted(const Specimen *specimen, ExtensionBit bit)
{
    return specimen->field->kind > PRISM_FIELD_REX2 && bit != EXTENSION_B4;
}

static const char *why_unused(const Specimen *specimen, ExtensionBit bit, const char *name, Extended extended)
{
    if (specimen->mode != PRISM_MODE_64)
        return SAY(_("%s is for registers that %u-bit mode does not have."), name, specimen->mode);
    if (prism_registers[extended.reg].group == PRISM_CLASS_VECTOR)
        return SAY(_("%s is unused: it extends general registers, and %s is none."), name, register_name(extended.reg));
    if (bit == EXTENSION_X4 && specimen->form->vector_index)
        return SAY(_("%s is unused: a vector index has its fifth bit in V′."), name);
    if (extended.reg)
        return SAY(_("%s is unused: there are too few registers like %s to need it."), name,
                   specimen_name(specimen, register_name(extended.reg)));
    switch (bit) {
    case EXTENSION_R:
    case EXTENSION_R4:
        return specimen->encoding->modrm_size
                   ? SAY(_("%s is unused: it extends reg, which holds no register here."), name)
                   : SAY(_("%s is unused: it extends reg, and there is no ModRM byte."), name);
    case EXTENSION_X:
    case EXTENSION_X4: return SAY(_("%s is unused: there is no index register to extend."), name);
    case EXTENSION_V4: return SAY(_("%s is unused: it extends vvvv, which holds no register here."), name);
    default:
        return specimen->memory ? SAY(_("%s is unused: the address has no base register to extend."), name)
                                : SAY(_("%s is unused: there is no register in r/m or in the opcode to extend."), name);
    }
}

static const char *explain_unused(const Specimen *specimen, ExtensionBit bit, const char *name, Extended extended)
{
    unsigned stored = specimen_peek(specimen, 1);
    if (specimen->mode != PRISM_MODE_64 && bit <= EXTENSION_X && specimen->form->space != PRISM_SPACE_XOP) {
        uint8_t first = specimen->encoding->bytes[specimen->field->offset];
        return SAY(_("In %u-bit mode %s must be stored as 1. With 0, %02X would be the opcode of %s."), specimen->mode,
                   name, first, older_use_of(first));
    }
    bool was_fixed = (bit == EXTENSION_B4 || bit == EXTENSION_X4) && specimen->field->kind == PRISM_FIELD_EVEX &&
                     !(specimen->form->flags & PRISM_FORM_PROMOTED);
    if (was_fixed && specimen->mode != PRISM_MODE_64)
        return SAY(_("%s came with APX, which only 64-bit mode has. Here it must be stored as %u."), name, stored);
    if (bit == EXTENSION_B && specimen->field->kind == PRISM_FIELD_REX && specimen_is(specimen, "pause"))
        return _("Processors differ if REX.B is set here: Intel’s decoder still reads pause, but AMD’s processors "
                 "exchange r8 with the accumulator.");
    Trial trial = specimen_try_flip(specimen, specimen_next_bit(specimen));
    if (trial.outcome == TRIAL_OTHER && (bit == EXTENSION_X || bit == EXTENSION_X4) && specimen->encoding->sib_size)
        return SAY(_("%s leaves index 100 meaning “no index”. Flipped, it would make %s the index."), name,
                   register_name(trial.instruction.operands[specimen_operand_with(specimen, PRISM_ROLE_RM)].index));
    if (trial.outcome == TRIAL_OTHER)
        return SAY(_("With %s flipped, this would be %s."), name, specimen_trial_name(specimen, &trial));
    const char *rule = SAY(_("It must be stored as %u."), stored);
    if (trial.outcome == TRIAL_SAME && was_fixed)
        rule = SAY(_("A processor with APX ignores it; any other needs it stored as %u."), bit == EXTENSION_X4);
    else if (trial.outcome == TRIAL_SAME)
        rule = _("The processor ignores it.");
    return specimen_join(specimen, why_unused(specimen, bit, name, extended), rule);
}

static const char *explain_set(const Specimen *specimen, ExtensionBit bit, const char *name, Extended extended)
{
    const char *reg = register_name(extended.reg);
    const char *number = BITS(prism_registers[extended.reg].number, number_width(extended.reg));
    if (extended.place == 4)
        return SAY(is_stored_inverted(specimen, bit) ? _("%s is register %s. %s carries its fifth bit, inverted.")
                                                     : _("%s is register %s. %s carries its fifth bit, not inverted."),
                   reg, number, name);
    if (is_stored_inverted(specimen, bit))
        return SAY(_("%s is register %s. The %s field holds three bits, so %s carries the fourth, inverted."), reg,
                   number, extended.field, name);
    if (specimen->form->flags & PRISM_FORM_MODRM)
        return SAY(_("%s is register %s. The %s field holds three bits, so %s carries the fourth."), reg, number,
                   extended.field, name);
    return SAY(_("%s is register %s. The opcode has room for three bits, so %s carries the fourth."), reg, number,
               name);
}

/* Whether an earlier bit of the prefix has told the same of the same register. */
static bool is_told(const Specimen *specimen, ExtensionBit bit, Extended extended)
{
    for (ExtensionBit earlier = EXTENSION_R; earlier < bit && bit <= EXTENSION_B; earlier++) {
        Extended other = find_extended(specimen, earlier);
        if (other.reg == extended.reg && other.place == extended.place && is_heeded(specimen, earlier, other))
            return true;
    }
    return false;
}

const char *explain_extension_bit(const Specimen *specimen, ExtensionBit bit)
{
    const char *letter = letter_of(specimen, bit);
    const char *name = SAY("%s.%s", specimen->field->name, letter);
    Extended extended = find_extended(specimen, bit);
    if (specimen->mode != PRISM_MODE_64 || !is_heeded(specimen, bit, extended)) {
        const char *meaning = explain_unused(specimen, bit, name, extended);
        specimen_add(specimen, letter, 1, NO_SUBJECT, "", meaning)->is_inverted = is_stored_inverted(specimen, bit);
        return NULL;
    }

    if (extended.reg == PRISM_CR8 && specimen_has_prefix(specimen, 0xf0) && !specimen_peek(specimen, 1)) {
        specimen_add(specimen, letter, 1, NO_SUBJECT, "", SAY(_("%s is 0: the F0 prefix stands in for it."), name));
        return NULL;
    }

    unsigned number = prism_registers[extended.reg].number;
    const char *reg = register_name(extended.reg);
    bool is_set = number >> extended.place & 1;
    const char *meaning;
    if (is_set)
        meaning = explain_set(specimen, bit, name, extended);
    else if (!is_stored_inverted(specimen, bit) && extended.place == 3)
        meaning =
            SAY(_("%s is register %s. %s is its fourth bit, 0."), reg, BITS(number, number_width(extended.reg)), name);
    else if (!is_stored_inverted(specimen, bit))
        meaning = SAY(_("%s is register %s. %s is its fifth bit, 0."), reg, BITS(number, 5), name);
    else if (extended.place == 3)
        meaning = SAY(_("%s is register %s. %s is its fourth bit, 0, stored inverted as 1."), reg,
                      BITS(number, number_width(extended.reg)), name);
    else
        meaning =
            SAY(_("%s is register %s. %s is its fifth bit, 0, stored inverted as 1."), reg, BITS(number, 5), name);
    PrismBitGroup *group = specimen_add(specimen, letter, 1, extended.subject, "", meaning);
    group->is_inverted = is_stored_inverted(specimen, bit);
    group->extends = extended.field;
    if (is_set && is_told(specimen, bit, extended))
        return SAY(_("%s does the same for the %s field, which names %s too."), name, extended.field, reg);
    return is_set ? meaning : NULL;
}

const char *older_use_of(uint8_t first_byte)
{
    switch (first_byte) {
    case 0xc4: return "les";
    case 0xc5: return "lds";
    case 0x62: return "bound";
    default: return "pop";
    }
}
