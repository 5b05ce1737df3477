/* A course is a folder of lessons, in the order of their names. Each folder in it is a chapter. */
#pragma once

#include "learn/lesson/lesson.h"

#include <gio/gio.h>

#define PRISM_MAX_COURSE_LESSONS 1000

typedef struct {
    char *title;        /* the heading of its README.md, or else the folder's name */
    GPtrArray *lessons; /* PrismLesson; at least one */
} PrismChapter;

typedef struct {
    char *title;
    char *folder;        /* NULL for our own */
    GPtrArray *chapters; /* PrismChapter. The lessons of the folder itself come first, under the course's title. */
    GPtrArray *lessons;  /* all of them, in order */
} PrismCourse;

/* Both read every lesson, which is work for a thread. A file of a folder that cannot be read is a lesson with that
 * mistake. A lone lesson is a course too. */
PrismCourse *prism_course_read(const char *path, GCancellable *cancellable, GError **error);
/* Translated. The program must have the lessons' resources. */
PrismCourse *prism_course_built_in(void);

void prism_course_free(PrismCourse *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismCourse, prism_course_free)
