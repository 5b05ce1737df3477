/* The picture of one instruction: its text, its fields, their bits, and the reasons for them. */
#pragma once

#include "figure/pieces/lit.h"
#include "figure/scene/scene.h"

typedef enum {
    PRISM_DETAIL_BYTES,
    PRISM_DETAIL_BITS,
    PRISM_DETAIL_REASONS,
} PrismDetail;

/* Where cards that stand one below the other put each kind of field. */
typedef struct {
    double bit_width;
    double lefts[PRISM_FIELD_IMM + 1], widths[PRISM_FIELD_IMM + 1]; /* by prism_next_column() */
    bool breaks; /* there is too little room, so the opcode starts a row */
} PrismAlignment;

typedef struct {
    const PrismExplanation *explanation;
    PrismDetail detail;
    double width; /* it wraps to this, unless a single byte needs more */
    bool fills;   /* it spreads over that width, and does not just take what it needs */
    PrismLit lit;
    const char *remark; /* a few words under the form, or NULL */
    PrismColor remark_color;
    bool is_prose;                         /* its text is a title, and no code */
    uint32_t badges[PRISM_MAX_LENGTH + 1]; /* for each field, as in badges.h */
    bool has_arrows;                       /* from extension bits and from a distance */
    bool hides_distance;                   /* a branch among other lines has its own arrow */
    const PrismAlignment *alignment;       /* or NULL */

    /* For exercises and slides. Whatever is left out keeps its place. Bit n stands for field n. */
    uint32_t blank_bytes; /* no hex digits */
    uint32_t blank_bits;  /* no binary digits, labels or reason */
    bool blank_text;      /* a line to write the instruction on */
    bool hides_form;
} PrismCard;

#define PRISM_HEADLINE_SIZE 20

PrismScene *prism_card_layout(const PrismCard *card, const PrismLook *look);

/* A card's three parts. Each reason's row has `padding` on both sides, within the width. */
PrismScene *prism_headline_layout(const PrismCard *card, const PrismLook *look);
PrismScene *prism_fields_layout(const PrismCard *card, const PrismLook *look);
PrismScene *prism_reasons_layout(const PrismCard *card, const PrismLook *look, double padding);

/* Adds the arrow from a distance to its target, if the instruction has one. */
void prism_distance_add(PrismScene *scene, const PrismCard *card, double top);
