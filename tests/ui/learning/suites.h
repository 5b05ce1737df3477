#pragma once

#include "learning/study/study.h"
#include "ui/support/harness.h"

void add_course_tests(void);
void add_keeping_tests(void);
void add_practice_tests(void);
void add_task_tests(void);

/* Writes a file under the test's home, and returns its path. */
char *write_lesson(const char *name, const char *text);

/* As the Open dialog and the recent files do. */
void open_in(GtkWindow *window, const char *path);

/* A new window, with that lesson in view. */
GtkWindow *open_lesson(const char *path);

PrismStudy *study_of(GtkWindow *window);
void append_to_program(GtkWindow *window, const char *text);
gboolean has_program(GtkWindow *window, const char *text);
