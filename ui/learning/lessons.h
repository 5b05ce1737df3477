/* The lessons and the glossary, read from the program's resources. docs/learning.md describes their files. */
#pragma once

#include <glib.h>

/* An XML element. The text of prose is one line, as xgettext extracts it. */
typedef struct {
    char *name;
    char *text;
    GHashTable *attributes;
} PrismElement;

/* A resource's elements, in the order in which they start. */
GPtrArray *prism_elements_read(const char *path);

typedef struct {
    char *chapter; /* translated, like the title */
    char *title;
    gboolean is_records;
    GPtrArray *parts; /* PrismElement: the prose, the code and the checks */
} PrismLesson;

/* All of them, in teaching order. */
GPtrArray *prism_lessons_read(void);

/* The lesson as a program, with its translated prose in comments. */
char *prism_lesson_text(const PrismLesson *lesson);
