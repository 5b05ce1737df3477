/* A lesson: Markdown with a program and tasks, as docs/teaching.md describes it. It never changes once read, so
 * threads may share it. markdown.h reads one. */
#pragma once

#include "learn/lesson/task.h"
#include "program/program.h"

#define PRISM_MAX_LESSON_SIZE (1U << 20)
#define PRISM_MAX_TASKS 1000

typedef enum {
    PRISM_PHRASE_EMPHASIS = 1 << 0,
    PRISM_PHRASE_STRONG = 1 << 1,
    PRISM_PHRASE_CODE = 1 << 2,
} PrismPhraseStyle;

/* What some words mean. There is no link to the network: its address is plain text. */
typedef enum {
    PRISM_MEANS_NOTHING,
    PRISM_MEANS_LINE,
    PRISM_MEANS_FIELD,  /* of a line; `target` is "modrm", "rex.w" or a field's number */
    PRISM_MEANS_TERM,   /* `target` is the id of a term of the glossary */
    PRISM_MEANS_LESSON, /* `target` is the real path of a file in the lesson's folder */
} PrismPhraseSense;

/* Words that look the same and mean the same. */
typedef struct {
    char *text;     /* plain text, never markup */
    unsigned style; /* PrismPhraseStyle */
    PrismPhraseSense sense;
    char *target;
    /* For a line or a field: its text, by which prism_statement_find() finds it in the program as it is edited. A
     * line that the student is about to write is not there yet. */
    char *statement;
} PrismPhrase;

typedef enum {
    PRISM_LESSON_HEADING,
    PRISM_LESSON_PARAGRAPH,
    PRISM_LESSON_CODE,
    PRISM_LESSON_PROGRAM, /* where the program that opens stood */
    PRISM_LESSON_FIGURE,  /* `text` is an `asmprism` block that names no file */
    PRISM_LESSON_IMAGE,   /* `text` is the real path of a file in the lesson's folder; `phrases` describe it */
    PRISM_LESSON_RULE,
    PRISM_LESSON_TASK,
} PrismLessonPartKind;

typedef struct {
    PrismLessonPartKind kind;
    unsigned line;  /* of the lesson's file, from 1 */
    unsigned level; /* of a heading, from 1 */
    unsigned depth; /* how many lists it stands in */
    char *marker;   /* "•" or "2." if it starts an item of a list; or NULL */
    bool is_quoted;
    GArray *phrases; /* PrismPhrase, of a heading, a paragraph or an image; otherwise empty */
    char *text;      /* of code and the like; or NULL */
    char *language;  /* of code: "asm", or "" */
    const PrismTask *task;
    GPtrArray *claims; /* PrismClaim: what the comments after it say to check */
} PrismLessonPart;

/* What a paragraph says about the program, for prism_lesson_verify(). */
typedef struct {
    unsigned line;
    char *program;         /* the lesson's, with the changes that the paragraph asks for */
    GPtrArray *quoted;     /* the old and the new texts of those changes, which are no bytes even if they look so */
    GPtrArray *statements; /* the lines that hold the bytes which the paragraph states */
    char *result;          /* or NULL */
    bool is_refused;
    bool quotes_form, quotes_recipe;
} PrismClaim;

typedef struct {
    unsigned line; /* from 1 */
    char *message;
} PrismLessonMistake;

typedef struct {
    char *id; /* the file's real path, or "built-in/flags". Neither its language nor its place in the course counts. */
    char *path;       /* as it was named; NULL for one of ours */
    char *title;      /* the heading that it starts with, which is not among the parts; or else the file's name */
    char *text;       /* its Markdown, with LF for every line end */
    GArray *comments; /* PrismLineRange: the lines of `text`, from 0, that are nothing but comments */
    GPtrArray *parts; /* PrismLessonPart */
    GPtrArray *tasks; /* PrismTask, in their order */
    GArray *mistakes; /* PrismLessonMistake, by line. All that is right is there even so. */

    PrismProgram *program; /* the one that opens, or NULL */
    unsigned program_line; /* of the lesson's file, where its first line is */
    /* For assembling whatever a student writes. It lets the text include the files that the lesson's program includes,
     * and no others. */
    PrismProject *project;
} PrismLesson;

/* For the reader: empty ones. */
PrismLesson *prism_lesson_new(void);
PrismLessonPart *prism_lesson_part_new(PrismLessonPartKind kind, unsigned line);
GArray *prism_lesson_mistakes_new(void);
PrismClaim *prism_claim_new(unsigned line);
void prism_claim_free(PrismClaim *claim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismClaim, prism_claim_free)

PrismLesson *prism_lesson_ref(const PrismLesson *lesson);
void prism_lesson_unref(PrismLesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismLesson, prism_lesson_unref)

/* By line. */
void prism_lesson_mistakes_sort(GArray *mistakes);

/* The words of a heading, a paragraph or an image as one plain text. */
char *prism_lesson_part_words(const PrismLessonPart *part);

/* Whether the name ends as a lesson's does. */
bool prism_is_lesson_name(const char *path);
