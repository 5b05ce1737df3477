/* Which parts of an explanation belong to the thing that is pointed at. */
#pragma once

#include "explain/explanation.h"

/* Bit n of each stands for the explanation's nth field, bit group or text link. */
typedef struct {
    uint32_t fields;
    uint64_t groups;
    uint32_t links;
} PrismLit;

/* The bits that encode it, wherever they are, their fields, and its text. */
PrismLit prism_lit_subject(const PrismExplanation *explanation, PrismSubject subject);

/* A field, and the text that it holds. */
PrismLit prism_lit_field(const PrismExplanation *explanation, unsigned field);

/* A bit group, counted over the whole instruction, and all else that encodes the same thing. */
PrismLit prism_lit_group(const PrismExplanation *explanation, unsigned group);

/* By a name such as "modrm" or "rex.w", in any case, or by a field's number from 1. Nothing if there is none. */
PrismLit prism_lit_named(const PrismExplanation *explanation, const char *name);

/* The group that holds a bit, and the field that holds a bit; or -1. */
int prism_group_at(const PrismExplanation *explanation, unsigned bit);
int prism_field_at(const PrismExplanation *explanation, unsigned bit);

/* "C1" or what stands in for it; "ModRM: C1"; and "W = 1" or, in a stencil, "W" with its width. */
char *prism_byte_text(const PrismExplanation *explanation, unsigned offset);
char *prism_field_text(const PrismExplanation *explanation, const PrismExplainedField *field);
char *prism_group_text(const PrismBitGroup *group);

/* Bytes that were never read as a field have no kind, and so no colour. */
static inline unsigned prism_field_shown_kind(const PrismExplainedField *field)
{
    return field->state == PRISM_FIELD_UNREAD ? PRISM_ANY : field->kind;
}

/* Where encodings are compared, each PrismFieldKind has a column, and REX and its kin share one. 3DNow! stores its
 * opcode last, so a field never goes to the left of the one before it. */
static inline unsigned prism_next_column(unsigned column, unsigned kind)
{
    if (kind > PRISM_FIELD_REX && kind <= PRISM_FIELD_EVEX)
        kind = PRISM_FIELD_REX;
    return kind < column || kind > PRISM_FIELD_IMM ? PRISM_FIELD_IMM : kind;
}

static inline bool prism_has_bit(uint64_t set, unsigned n)
{
    return n < 64 && (set >> n & 1);
}
