/* One step in words and real values. The window and `run --trace` both tell this. */
#pragma once

#include "state/formula.h"
#include "state/history.h"

typedef enum {
    PRISM_OUTCOME_NONE,
    PRISM_OUTCOME_TAKEN,
    PRISM_OUTCOME_NOT_TAKEN,
    PRISM_OUTCOME_HOLDS, /* the condition of cmov or setcc */
    PRISM_OUTCOME_FAILS,
    PRISM_OUTCOME_FAULT,
} PrismOutcome;

typedef struct {
    char *statement;
    const PrismAct *act; /* the history's, or NULL */
    PrismOutcome outcome;
    char *sentence;      /* translated; NULL if the formulas say it all */
    GPtrArray *formulas; /* PrismFormula */
} PrismStory;

PrismStory *prism_story_new(const PrismHistory *history, unsigned step);
void prism_story_free(PrismStory *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismStory, prism_story_free)

/* Translated, and maybe empty: "line 7" or "generated"; and what the step's card says, for step 0 too. */
char *prism_story_place(const PrismHistory *history, unsigned step);
char *prism_story_sentence(const PrismHistory *history, unsigned step, const PrismStory *story);

/* The sums behind its memory operands, joined by "; ". NULL if it has none. */
char *prism_story_addresses(const PrismStory *story);

/* All else as lines of plain text. */
char **prism_story_lines(const PrismStory *story);

/* Translated: "Taken". NULL for none. */
const char *prism_outcome_title(PrismOutcome outcome);
