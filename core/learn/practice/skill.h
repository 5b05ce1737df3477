/* The things that one must know to encode, and so the kinds of mistake that one can make. */
#pragma once

#include "explain/explanation.h"

typedef enum {
    PRISM_SKILL_NONE,
    PRISM_SKILL_OPCODE,
    PRISM_SKILL_REGISTERS,
    PRISM_SKILL_DIRECTION,
    PRISM_SKILL_SIZE,
    PRISM_SKILL_REX,
    PRISM_SKILL_PREFIXES,
    PRISM_SKILL_ADDRESS,
    PRISM_SKILL_SIB,
    PRISM_SKILL_NUMBERS,
    PRISM_SKILL_BYTE_ORDER,
    PRISM_SKILL_NEGATIVE,
    PRISM_SKILL_DISTANCE,
    PRISM_SKILL_VEX,
    PRISM_SKILL_COUNT,
} PrismSkill;

/* "byte-order", which is stored; and the translated "byte order", which fits into a sentence. */
const char *prism_skill_id(PrismSkill skill);
const char *prism_skill_title(PrismSkill skill);

/* Whether one cannot work out that field of the instruction without it. */
bool prism_skill_is_needed(PrismSkill skill, const PrismExplanation *solution, const PrismExplainedField *field);

/* The one that a field is mainly about. */
PrismSkill prism_skill_of_field(const PrismExplanation *solution, const PrismExplainedField *field);
