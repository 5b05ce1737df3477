/* Seeded exercises and their marking. A seed gives the same exercises on every machine. */
#pragma once

#include "learn/practice/skill.h"

typedef enum {
    PRISM_TOPIC_MIXED,
    PRISM_TOPIC_REGISTERS,
    PRISM_TOPIC_IMMEDIATES,
    PRISM_TOPIC_MEMORY,
    PRISM_TOPIC_SIB,
    PRISM_TOPIC_PREFIXES,
    PRISM_TOPIC_BRANCHES,
    PRISM_TOPIC_16_BIT,
    PRISM_TOPIC_VECTORS,
    PRISM_TOPIC_APX, /* these are not in the mix */
    PRISM_TOPIC_Y86,
    PRISM_TOPIC_COUNT,
} PrismTopic;

#define PRISM_MAX_LEVEL 3

/* "sib", for the command line; and the translated "Index and Scale". */
const char *prism_topic_id(PrismTopic topic);
const char *prism_topic_title(PrismTopic topic);

typedef enum {
    PRISM_EXERCISE_ANY, /* only as a request: the three kinds take turns */
    PRISM_EXERCISE_ENCODE,
    PRISM_EXERCISE_DECODE,
    PRISM_EXERCISE_FILL,
} PrismExerciseKind;

/* Their words on the command line and in lessons. NULL ends them. */
extern const char *const prism_exercise_kind_names[];

typedef struct {
    uint32_t seed;
    PrismTopic topic;
    unsigned level; /* 1 to PRISM_MAX_LEVEL */
    PrismExerciseKind kind;
    PrismSyntax syntax;
    int y86_dialect; /* 0 for the third edition's */
} PrismPracticeOptions;

typedef struct {
    PrismExerciseKind kind;
    PrismExplanation *solution; /* ENCODE shows its text, DECODE its bytes, FILL both but for one field */
    int hidden_field;           /* that field, or -1 */
    char *prompt;               /* "Encode this instruction for 64-bit mode." */
    char *question;             /* "add rcx, rdx", "48 01 D1" or "48 01 ??" */
    char *hint;                 /* what one would look up in the manual: the form and its notation */
    char *answer;               /* one right answer, as it would be typed */
    int y86_dialect;            /* 0 for x86 */
} PrismExercise;

/* Exercise `number` (from 0) of the endless series that the options name. */
PrismExercise *prism_exercise_new(const PrismPracticeOptions *options, unsigned number);

/* The same about a teacher's own instruction; the topic and level do not count. `field` is the one to leave out, or -1
 * for any. */
PrismExercise *prism_exercise_new_for(PrismExplanation *solution, const PrismPracticeOptions *options, unsigned number,
                                      int field);

void prism_exercise_free(PrismExercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismExercise, prism_exercise_free)

typedef enum {
    PRISM_MARK_RIGHT,
    PRISM_MARK_WRONG,
    PRISM_MARK_UNREADABLE, /* not hex, or not an instruction's text: no attempt yet */
} PrismMarkKind;

typedef struct {
    PrismMarkKind verdict;
    char *message;             /* "reg and r/m are swapped: your bytes mean mov rdx, rcx." */
    PrismExplanation *attempt; /* the answer, explained; or NULL */
    PrismSkill skill;          /* that a wrong answer seems to lack */
} PrismMark;

/* Other bytes, for the exercise's machine and in its syntax. */
PrismExplanation *prism_exercise_explain(const PrismExercise *exercise, const uint8_t *bytes, size_t length);

/* Any valid encoding, and any spelling in any syntax, is right. */
PrismMark *prism_exercise_mark(const PrismExercise *exercise, const char *answer);
void prism_mark_free(PrismMark *mark);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismMark, prism_mark_free)
