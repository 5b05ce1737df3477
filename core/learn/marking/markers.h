/* Private to this folder: each of these fills an empty mark. */
#pragma once

#include "learn/marking/mark.h"

/* prediction.c */
void marker_mark_prediction(const PrismLesson *lesson, const PrismPrediction *prediction, const char *answer,
                            const PrismMarkOptions *options, PrismTaskMark *mark);

/* program.c */
void marker_mark_program(const PrismLesson *lesson, const PrismTask *task, const char *answer,
                         const PrismMarkOptions *options, PrismTaskMark *mark);
