/* The functions of a source text, which has only labels to tell them by. */
#pragma once

#include "program/program.h"

/* Of PrismName, in the order of the text: the labels of code that are global, and those not local that are called or
 * that nothing jumps to or runs into. */
GArray *prism_source_functions(const PrismProgram *program);

/* From any label of code to the next function. `end` is the position (PrismLine.position) of the first line past it,
 * which may be the sequence's length. False if no code has that label. */
bool prism_source_function_extent(const PrismProgram *program, const char *label, PrismName *name, unsigned *end);
