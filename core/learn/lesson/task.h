/* What a lesson asks for. marking/mark.h marks an answer. */
#pragma once

#include "learn/practice/exercise.h"
#include "run/options.h"

typedef enum {
    PRISM_TASK_EXERCISE,   /* an encoding, a decoding or a missing field */
    PRISM_TASK_PREDICTION, /* about the lesson's own program */
    PRISM_TASK_PROGRAM,    /* the answer is a whole program */
} PrismTaskKind;

typedef enum {
    PRISM_PREDICT_RESULT,
    PRISM_PREDICT_OUTPUT,
    PRISM_PREDICT_REGISTER,
    PRISM_PREDICT_FLAG,
} PrismPredicted;

typedef struct {
    PrismPredicted what;
    char *name;       /* of the register or flag */
    unsigned which;   /* its PrismRegister, or its PRISM_FLAG_ bit */
    unsigned line;    /* of the program, after which it is meant; PRISM_NO_LINE for the end */
    unsigned passing; /* which time that line runs, from 1 */
} PrismPrediction;

typedef struct {
    unsigned line;  /* of the lesson's file */
    char *text;     /* as written: "--arg -9 => 81" */
    PrismCall call; /* over the run comment of the lesson's program. An answer's own does not count. */
    GBytes *output; /* that it must print; NULL if it must give `value` */
    int64_t value;
    bool is_hidden; /* it is for the teacher's marking, and students do not see it */
} PrismTaskTest;

void prism_task_test_clear(PrismTaskTest *test);

typedef struct {
    unsigned line;
    char *text;
    bool is_right;
} PrismTrialAnswer;

typedef struct {
    PrismTaskKind kind;
    char *id;      /* "encode-5d41402a": unique in the lesson, and the same as long as the task itself is */
    unsigned line; /* of the lesson's file */
    char *prompt;  /* translated sentences, with any limits: "What is in eax after add eax, ecx?" */

    PrismExercise *exercise;
    PrismPrediction prediction;
    GArray *tests;        /* PrismTaskTest */
    unsigned most_bytes;  /* or 0 */
    GPtrArray *forbidden; /* mnemonics, as the decoder names them */

    GArray *trials; /* PrismTrialAnswer: the teacher's sample answers, which a student is shown only on request */
} PrismTask;

PrismTask *prism_task_new(PrismTaskKind kind, unsigned line);
/* The first of its trials that is right, or NULL. */
const char *prism_task_sample_solution(const PrismTask *task);
void prism_task_free(PrismTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismTask, prism_task_free)
