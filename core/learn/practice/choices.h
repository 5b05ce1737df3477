/* An exercise's answers as lists, for a quiz that can only compare strings. */
#pragma once

#include "learn/practice/exercise.h"

/* For an encoding or a missing field: the right answers in hex, with and without spaces. The usual one is first. */
GStrv prism_exercise_right_answers(const PrismExercise *exercise);

/* For a decoding: the right instruction, and then up to three wrong ones whose bytes are much the same. */
GStrv prism_exercise_choices(const PrismExercise *exercise);
