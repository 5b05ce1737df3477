/* Private to this folder: the fenced blocks and the comments that mean something. `first` is the number of the line
 * where `text` starts. */
#pragma once

#include "learn/lesson/manuscript.h"

/* questions.c: `encode`, `decode` and `fill`. */
void blocks_read_exercises(Manuscript *manuscript, unsigned first, const char *text, PrismExerciseKind kind);

/* predictions.c */
void blocks_read_predictions(Manuscript *manuscript, unsigned first, const char *text);

/* tests.c: a `test` block, and further tests for that task. */
void blocks_read_tests(Manuscript *manuscript, unsigned first, const char *text);
void blocks_read_hidden_tests(Manuscript *manuscript, unsigned first, const char *text, PrismTask *task);

/* comments.c: a block of HTML that starts with a comment. */
void blocks_read_comments(Manuscript *manuscript, unsigned first, const char *text);
