/* Several byte sequences, one below the other, each with a few words on it. */
#pragma once

#include "explain/alternatives.h"
#include "explain/reading.h"
#include "figure/scene/scene.h"

typedef struct {
    uint8_t bytes[PRISM_MAX_LENGTH + 1];
    PrismField fields[PRISM_MAX_LENGTH + 1];
    unsigned field_count;
    uint16_t marked; /* bit n: byte n differs */
    char *caption;
    char *code;
    bool has_button;
    /* With one, the code leads the row, and the bits of its short fields stand under them. */
    PrismExplanation *explanation;
    uint8_t differing_bits[PRISM_MAX_LENGTH + 1];
} PrismComparedRow;

typedef struct {
    const GArray *rows; /* PrismComparedRow */
    double width;
    bool lines_up;       /* fields of one kind share a column, if there is room */
    bool names_columns;  /* and those columns have headings; without room, each field has its name */
    const char *button;  /* the label of the rows' buttons, for which room is left; or NULL */
    unsigned blank_rows; /* the last so many show their code only */
} PrismComparison;

PrismScene *prism_comparison_layout(const PrismComparison *comparison, const PrismLook *look);

GArray *prism_compared_rows_new(void);
void prism_compared_rows_add_own(GArray *rows, const PrismExplanation *explanation);
void prism_compared_rows_add_alternative(GArray *rows, const PrismExplanation *explanation,
                                         const PrismAlternative *alternative);
void prism_compared_rows_add_reading(GArray *rows, const PrismReading *reading);

bool prism_compared_group_differs(const PrismComparedRow *row, const PrismBitGroup *group);

/* An explanation's fields as chips want them. Returns their number. */
unsigned prism_chip_fields(const PrismExplanation *explanation, unsigned offset, PrismField *fields);
