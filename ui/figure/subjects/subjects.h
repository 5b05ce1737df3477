/* The table of what can be drawn. The command line's choices and the dialog's list are made from it. */
#pragma once

#include "figure/subjects/sketch.h"

typedef enum {
    PRISM_NEEDS_INSTRUCTION = 1 << 0, /* it is about one line, which must hold an instruction */
    PRISM_NEEDS_PROGRAM = 1 << 1,     /* it is about all lines. With neither, it needs no input. */
    PRISM_NEEDS_FORMS = 1 << 2,       /* it is for x86 only */
    PRISM_TAKES_DETAIL = 1 << 3,
    PRISM_TAKES_PAPER = 1 << 4, /* in PDF and LaTeX, it is broken into pages of A4 */
    PRISM_TAKES_STEPS = 1 << 5,
    PRISM_NEEDS_STEPS = 1 << 6,
    PRISM_TAKES_EXCERPT = 1 << 7,  /* a symbol, or lines */
    PRISM_TAKES_CALLOUTS = 1 << 8, /* highlights and notes */
} PrismSubjectTraits;

typedef struct {
    const char *name;  /* on the command line */
    const char *label; /* in the dialog; not yet translated */
    PrismSketchFunc *sketch;
    PrismSubjectTraits traits;
    PrismDetail usual_detail;
} PrismSubjectRow;

extern const PrismSubjectRow prism_subjects[PRISM_FIGURE_SUBJECT_COUNT];

static inline bool prism_subject_has(PrismFigureSubject subject, unsigned any_trait)
{
    return prism_subjects[subject].traits & any_trait;
}

static inline bool prism_subject_needs_input(PrismFigureSubject subject)
{
    return prism_subject_has(subject, PRISM_NEEDS_INSTRUCTION | PRISM_NEEDS_PROGRAM);
}
