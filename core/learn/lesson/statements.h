/* How a lesson names a line of its program: by what the line says, so that the name outlasts edits around it. */
#pragma once

#include "program/program.h"

/* The first of the program's own lines with that statement, whatever its spaces, letter case, label and comment; or
 * with that label; or PRISM_NO_LINE. `count`, if given, is set to the number of such lines. */
unsigned prism_statement_find(const PrismProgram *program, const char *statement, unsigned *count);
