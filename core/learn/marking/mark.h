/* Marks an answer to a lesson's task. Programs run in the sandbox, so this is work for a thread, any one. */
#pragma once

#include "learn/lesson/lesson.h"

#include <gio/gio.h>

typedef struct {
    double timeout;         /* seconds for each run; 0 for PRISM_DEFAULT_TIMEOUT */
    bool runs_hidden_tests; /* as the teacher's marking does */
    const char *charset;    /* of the file that a program is from, as in PrismProgramOptions */
    GCancellable *cancellable;
    struct PrismNursery *nursery; /* as in PrismRunOptions */
} PrismMarkOptions;

typedef struct {
    const PrismTaskTest *test; /* the lesson's. Its `call` repeats the run. */
    char *failure;             /* a sentence; NULL if it passed */
    unsigned line;             /* of the answer, from 1, that the failure is about; or 0 */
} PrismTestReport;

GArray *prism_test_reports_new(void);

typedef struct {
    PrismMarkKind verdict;
    char *message;
    PrismMark *exercise_mark; /* for an exercise: with the attempt explained. Otherwise NULL. */

    /* A prediction: the step of the lesson's program, run with its run comment, that shows it; and what it shows. */
    unsigned step;
    char *truth;

    /* A program. */
    bool has_error;
    bool fails_as_whole; /* for an error or a broken limit, of which `message` and every report tell */
    GArray *reports;     /* PrismTestReport */
    unsigned passed;
    unsigned line; /* of the answer, from 1, that `message` is about; or 0 */
    size_t size;   /* in bytes */
} PrismTaskMark;

/* `answer` is what was typed, or the program's text. `options` may be NULL. Never NULL. */
PrismTaskMark *prism_task_mark(const PrismLesson *lesson, const PrismTask *task, const char *answer,
                               const PrismMarkOptions *options);

/* A right answer: an exercise's, what the run shows for a prediction, or the teacher's program. NULL if none is known.
 */
char *prism_task_solve(const PrismLesson *lesson, const PrismTask *task, const PrismMarkOptions *options);

void prism_task_mark_free(PrismTaskMark *mark);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismTaskMark, prism_task_mark_free)
