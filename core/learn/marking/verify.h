/* Tries a lesson as its author should before handing it out: runs its sample answers, its predictions and the checks
 * of its paragraphs. */
#pragma once

#include "learn/marking/mark.h"

typedef struct {
    unsigned passed, total; /* of the things tried */
    GArray *mistakes;       /* PrismLessonMistake, by line; those of reading too */
    GArray *doubts;         /* the same, for what could not be tried */
} PrismVerification;

/* `options` may be NULL. */
PrismVerification prism_lesson_verify(const PrismLesson *lesson, const PrismMarkOptions *options);

/* Counts one more thing as tried. Takes `failure`, which is NULL if it passed. */
void prism_verification_note(PrismVerification *verification, unsigned line, char *failure);

void prism_verification_clear(PrismVerification *verification);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismVerification, prism_verification_clear)
