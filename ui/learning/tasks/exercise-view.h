/* An encoding, a decoding or a missing field to answer, in a lesson or in practice. Its signals:
 *
 *   marked (PrismMark *, char *answer)   Not for text that is no answer at all.
 *   given-up                             The solution was asked for before a right answer.
 *   finished                             Enter was pressed with nothing left to check. */
#pragma once

#include "learn/practice/exercise.h"

#include <gtk/gtk.h>

#define PRISM_TYPE_EXERCISE_VIEW (prism_exercise_view_get_type())
G_DECLARE_FINAL_TYPE(PrismExerciseView, prism_exercise_view, PRISM, EXERCISE_VIEW, GtkBox)

/* The exercise stays the caller's. An earlier answer, which may be NULL, is marked again in silence. */
void prism_exercise_view_show(PrismExerciseView *self, const PrismExercise *exercise, const char *answer);

void prism_exercise_view_add_button(PrismExerciseView *self, GtkWidget *button);
