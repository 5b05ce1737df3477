/* The flags at one step, each with the step that set it and why. */
#pragma once

#include "state/history.h"

typedef struct {
    uint32_t flag;
    const char *name;
    bool is_set;
    bool changed;    /* by this step */
    bool is_tested;  /* by this step */
    bool is_minor;   /* PF, AF and DF, unless they are tested */
    unsigned setter; /* 0 if it is as it was at the start */
    char *reason;    /* translated */
    int follows;     /* the value that the reason leads to, worked out from the operands; -1 if it leads to none */
} PrismFlagReading;

/* An array of PrismFlagReading. */
GArray *prism_flags_at(const PrismHistory *history, unsigned step);

/* Translated: "set by line 7" for the first of those readings, or "". One that another step set names that in its note.
 */
char *prism_flags_heading(const PrismHistory *history, const GArray *readings);
char *prism_flags_note(const PrismHistory *history, const GArray *readings, unsigned index);

/* The last step up to `step` that wrote the flag, or 0. */
unsigned prism_flag_setter(const PrismHistory *history, unsigned step, uint32_t flag);
void prism_flags_note_setters(PrismHistory *history); /* the last part of making one */

/* Whether the condition of the step's instruction holds, and by which comparison, in sentences. */
char *prism_flags_explain_condition(const PrismHistory *history, unsigned step, bool *holds);
