/* An assembler's -I and -D, as a comment before a text's first statement gives them: "; options: -I ../lib -D N=5". */
#pragma once

#include "source/problems.h"

#define PRISM_MAX_SWITCHES 100

typedef struct {
    /* Unlike a project's folders, these are only looked in. They open no file that the text could not name itself. */
    GPtrArray *folders;
    GPtrArray *definitions; /* the project's, and those of the comments for other names */
} PrismSwitches;

/* `project` may be NULL. */
PrismSwitches prism_switches_read(const PrismLines *lines, const PrismProject *project, PrismProblems *problems);
void prism_switches_clear(PrismSwitches *switches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismSwitches, prism_switches_clear)

/* The line after the last such comment, or the last that links a file. A statement before it would silence them. */
unsigned prism_switches_end(const PrismLines *lines);
