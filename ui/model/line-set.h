/* Some lines of a program, which stay in the set through edits. Each is one of the text's own lines, and the way
 * down from there to a derived one. */
#pragma once

#include "program/program.h"

#include <gtk/gtk.h>

typedef struct PrismLineSet PrismLineSet;

PrismLineSet *prism_line_set_new(GtkTextBuffer *buffer);
void prism_line_set_free(PrismLineSet *set);

bool prism_line_set_has(const PrismLineSet *set, int line);
void prism_line_set_add(PrismLineSet *set, const PrismProgram *program, int line);
/* These return whether anything was removed. The second spares `line` and those above it; -1 spares none. */
bool prism_line_set_remove(PrismLineSet *set, int line);
bool prism_line_set_keep_above(PrismLineSet *set, const PrismProgram *program, int line);

/* Finds the derived lines again in a new program. One that it lacks may come back with a later one. */
void prism_line_set_follow(PrismLineSet *set, const PrismProgram *program);

/* Appends those that the program has, as ints. */
void prism_line_set_list(const PrismLineSet *set, GArray *lines);
