/* How a lesson names a line of its program: by what the line says, so that the name outlasts edits around it. */
#pragma once

#include "program/program.h"

typedef struct {
    const PrismProgram *program;
    unsigned line;  /* the first */
    unsigned count; /* of such lines in that program */
} PrismStatementPlace;

GHashTable *prism_statements_new(void);

/* Adds the statements and labels of the program's own lines, unless an earlier program has them. */
void prism_statements_add(GHashTable *statements, const PrismProgram *program);

/* Spaces and letter case do not count. NULL if there is none. */
const PrismStatementPlace *prism_statements_look_up(GHashTable *statements, const char *statement);

/* All three in one: the first such line, or PRISM_NO_LINE. `count` may be NULL. */
unsigned prism_statement_find(const PrismProgram *program, const char *statement, unsigned *count);
