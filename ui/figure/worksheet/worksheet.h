/* Exercises or a lesson on paper, with blanks to fill in, or the key to them; or as a quiz for Moodle. */
#pragma once

#include "figure/scene/scene.h"
#include "learn/lesson/lesson.h"

#define PRISM_USUAL_EXERCISES 10
#define PRISM_MOST_EXERCISES 200

typedef enum {
    PRISM_PAPER_A4,
    PRISM_PAPER_LETTER,
} PrismPaper;

/* The command line's words for PrismPaper. NULL ends them. */
extern const char *const prism_paper_names[];

typedef struct {
    PrismPracticeOptions practice;
    unsigned count;              /* of exercises that are made up */
    const PrismProgram *program; /* the teacher's own instructions, to be used instead; or NULL */
    bool answers;
    const char *title; /* or NULL */
    PrismPaper paper;
    PrismLook look;
    const PrismLesson
        *lesson; /* whose text and tasks to use instead; or NULL. Its predictions and figures may be run. */
} PrismWorksheet;

/* Of PrismScene. An exercise has the same place on the sheet and in its key. */
GPtrArray *prism_worksheet_pages(const PrismWorksheet *sheet, GError **error);

/* Moodle XML, which has the answers and the figures in it. */
GBytes *prism_worksheet_for_moodle(const PrismWorksheet *sheet, GError **error);
