/* Private to this folder: a lesson while it is read. */
#pragma once

#include "learn/lesson/lesson.h"

typedef struct {
    PrismLesson *lesson;
    char *folder;           /* the real path of the lesson's; NULL if it has none */
    PrismCall call;         /* of its program's run comment */
    unsigned latest_task;   /* the first of those that the latest block gave */
    GHashTable *ids;        /* how often each was given */
    GHashTable *statements; /* of its program, as in statements.h */
    size_t copied;          /* the size of the programs of all claims and figures */
} Manuscript;

/* Adds a mistake, and returns false. */
bool manuscript_complain(Manuscript *manuscript, unsigned line, const char *format, ...) G_GNUC_PRINTF(3, 4);

PrismLessonPart *manuscript_add_part(Manuscript *manuscript, PrismLessonPartKind kind, unsigned line);

/* Takes the task. Its id is made of `word` and of `essence`, which is all that its right answer depends on. */
void manuscript_add_task(Manuscript *manuscript, PrismTask *task, const char *word, const char *essence);

/* The real path of a regular file in the lesson's folder; or NULL, and a mistake. */
char *manuscript_find_file(Manuscript *manuscript, unsigned line, const char *name);

/* Gives `take` each line of a block that is not empty or a comment, without the space around it. */
typedef void ManuscriptLineTaker(Manuscript *manuscript, unsigned line, char *text, void *data);
void manuscript_read_lines(Manuscript *manuscript, unsigned first, const char *block, ManuscriptLineTaker *take,
                           void *data);

/* What follows these words and a space at the start of the text, in any letter case; or NULL. */
char *manuscript_after(char *text, const char *words);
