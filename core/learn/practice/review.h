/* Practice that comes back to the kinds of mistake that a user makes. */
#pragma once

#include "learn/practice/exercise.h"

/* All zeros at first. */
typedef struct {
    unsigned owed[PRISM_SKILL_COUNT]; /* how many right answers it takes until the skill is left alone */
} PrismReview;

/* Call it for the first attempt at each exercise, in practice and in lessons. */
void prism_review_note(PrismReview *review, const PrismExercise *exercise, const PrismMark *mark);

/* Exercise `number` of the series. While something is owed, every second one needs the skill that is owed most, if
 * the topic has such exercises. `skill`, if given, is set to that skill or PRISM_SKILL_NONE. */
PrismExercise *prism_review_choose(const PrismReview *review, const PrismPracticeOptions *options, unsigned number,
                                   PrismSkill *skill);

/* For storing: "byte-order=2 rex=1". Reading passes over what it does not know. */
char *prism_review_to_string(const PrismReview *review);
PrismReview prism_review_from_string(const char *text);
