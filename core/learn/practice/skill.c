#include "learn/practice/skill.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *id;
    const char *title;
} skills[PRISM_SKILL_COUNT] = {
    [PRISM_SKILL_NONE] = {"", ""},
    [PRISM_SKILL_OPCODE] = {"opcode", NC_("skill", "opcodes")},
    [PRISM_SKILL_REGISTERS] = {"registers", NC_("skill", "the registers’ numbers")},
    [PRISM_SKILL_DIRECTION] = {"direction", NC_("skill", "which operand goes where")},
    [PRISM_SKILL_SIZE] = {"size", NC_("skill", "operand sizes")},
    [PRISM_SKILL_REX] = {"rex", NC_("skill", "the REX prefix")},
    [PRISM_SKILL_PREFIXES] = {"prefixes", NC_("skill", "prefixes")},
    [PRISM_SKILL_ADDRESS] = {"address", NC_("skill", "addresses")},
    [PRISM_SKILL_SIB] = {"sib", NC_("skill", "base, index and scale")},
    [PRISM_SKILL_NUMBERS] = {"numbers", NC_("skill", "numbers in hex")},
    [PRISM_SKILL_BYTE_ORDER] = {"byte-order", NC_("skill", "byte order")},
    [PRISM_SKILL_NEGATIVE] = {"negative", NC_("skill", "negative numbers")},
    [PRISM_SKILL_DISTANCE] = {"distance", NC_("skill", "jump distances")},
    [PRISM_SKILL_VEX] = {"vex", NC_("skill", "VEX and EVEX")},
};

const char *prism_skill_id(PrismSkill skill)
{
    return skills[skill].id;
}

const char *prism_skill_title(PrismSkill skill)
{
    return g_dpgettext2(GETTEXT_PACKAGE, "skill", skills[skill].title);
}

PrismSkill prism_skill_of_field(const PrismExplanation *solution, const PrismExplainedField *field)
{
    switch (field->kind) {
    case PRISM_FIELD_PREFIX: return PRISM_SKILL_PREFIXES;
    case PRISM_FIELD_REX:
    case PRISM_FIELD_REX2: return PRISM_SKILL_REX;
    case PRISM_FIELD_OPCODE: return PRISM_SKILL_OPCODE;
    case PRISM_FIELD_MODRM:
        return solution->is_x86 && solution->bytes[field->offset] >> 6 != 3 ? PRISM_SKILL_ADDRESS
                                                                            : PRISM_SKILL_REGISTERS;
    case PRISM_FIELD_SIB: return PRISM_SKILL_SIB;
    case PRISM_FIELD_REL: return solution->is_x86 ? PRISM_SKILL_DISTANCE : PRISM_SKILL_NUMBERS;
    case PRISM_FIELD_DISP:
    case PRISM_FIELD_IMM: return PRISM_SKILL_NUMBERS;
    default: return PRISM_SKILL_VEX;
    }
}

static bool holds_two_operands(const PrismExplainedField *field)
{
    unsigned operands = 0;
    for (unsigned i = 0; i < field->group_count; i++) {
        PrismSubject subject = field->groups[i].subject;
        operands |= subject.aspect >= PRISM_ASPECT_OPERAND && subject.operand != PRISM_ANY ? 1U << subject.operand : 0;
    }
    return operands & (operands - 1);
}

static bool gives_size(const PrismExplanation *solution, const PrismExplainedField *field)
{
    uint8_t first = solution->bytes[field->offset];
    return (field->kind == PRISM_FIELD_PREFIX && first == 0x66) || (field->kind == PRISM_FIELD_REX && first & 8);
}

bool prism_skill_is_needed(PrismSkill skill, const PrismExplanation *solution, const PrismExplainedField *field)
{
    bool is_number =
        field->kind == PRISM_FIELD_DISP || field->kind == PRISM_FIELD_IMM || field->kind == PRISM_FIELD_REL;
    if (skill == PRISM_SKILL_DIRECTION)
        return field->kind == PRISM_FIELD_MODRM && holds_two_operands(field);
    if (skill == PRISM_SKILL_SIZE)
        return gives_size(solution, field);
    if (skill == PRISM_SKILL_BYTE_ORDER)
        return is_number && field->size > 1;
    if (skill == PRISM_SKILL_NEGATIVE)
        return is_number && solution->bytes[field->offset + field->size - 1] & 0x80;
    return skill == prism_skill_of_field(solution, field);
}
