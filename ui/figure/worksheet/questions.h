/* Private to this folder: what the worksheets on paper and for Moodle have in common. */
#pragma once

#include "figure/pieces/card.h"
#include "figure/worksheet/worksheet.h"

#define WORKSHEET_INDENT 30
#define WORKSHEET_LINE_HEIGHT 20

/* Of PrismExercise, for a worksheet without a lesson. */
GPtrArray *worksheet_exercises(const PrismWorksheet *sheet, GError **error);

const char *worksheet_title(const PrismWorksheet *sheet);

/* The exercise's instruction with blanks, or with them filled in. */
PrismScene *worksheet_card(const PrismExercise *exercise, bool is_solved, double width, const PrismLook *look);

/* A block of the page that starts with a number and what is asked. */
PrismScene *worksheet_prompt_block(const PrismWorksheet *sheet, unsigned number, const char *prompt, double width);
PrismScene *worksheet_exercise_block(const PrismWorksheet *sheet, const PrismExercise *exercise, unsigned number,
                                     double width);

/* The visible tests of a program task, one a line. */
char *worksheet_tests(const PrismTask *task);

/* For both, an error's message starts with the lesson's line, as PRISM_PROGRAM_ERROR_AT_PLACE's does. */
GPtrArray *worksheet_figure_pages(const PrismLessonPart *part, int width, const PrismLook *look, GError **error);
char *worksheet_solve_prediction(const PrismLesson *lesson, const PrismTask *task, GError **error);
