/* Where an instruction's bytes and bit groups go, from left to right and in which row.
 *
 * Each byte is measured alone: its bit groups are widened until their names and labels clear one another. Rows then
 * break between fields, or between bytes where a field is wider than a whole row. */
#pragma once

#include "figure/pieces/card.h"

#define PRISM_GROUP_PADDING 2.0 /* on each side of its digits */
#define PRISM_WIDEST_LABEL 150

extern const PrismPen prism_field_name_pen, prism_group_name_pen, prism_label_pen, prism_open_bits_pen;

typedef struct {
    unsigned field;
    unsigned first_group, group_count;
    unsigned row;
    double x, width;
} PrismPlannedByte;

typedef struct {
    const PrismCard *card;
    const PrismExplanation *explanation;
    PrismScene *scene;
    double width; /* that a row may have */
    PrismPlannedByte bytes[PRISM_MAX_LENGTH + 1];
    const char *names[PRISM_MAX_GROUPS], *labels[PRISM_MAX_GROUPS]; /* the two lines under each group */
    double name_widths[PRISM_MAX_GROUPS], label_widths[PRISM_MAX_GROUPS], group_widths[PRISM_MAX_GROUPS];
    double least_widths[PRISM_MAX_LENGTH + 1]; /* of each field, for its name and label */
} PrismFieldPlan;

/* `scene` only measures. Returns the number of rows. */
unsigned prism_field_plan_make(PrismFieldPlan *plan, const PrismCard *card, PrismScene *scene, double width);

/* For cards of one width. */
PrismAlignment prism_cards_align(const PrismCard *cards, unsigned count, const PrismLook *look);

/* What stands under the field as a whole, or "". */
const char *prism_field_label(const PrismExplainedField *field);

/* For the digits or the words in a byte's box; without a colour. */
PrismPen prism_byte_pen(const char *text);
