/* Finds out where the bytes of a program or a binary go. For any thread. */
#pragma once

#include "size/report.h"

/* Its instructions, and the padding and data in its sections of code. With `label`, only those from there to the next
 * function; NULL if no code has that label. Lines with errors have no bytes. */
PrismSizeReport *prism_size_of_program(const PrismProgram *program, const char *label);

/* One function, or with NULL every section of code. */
PrismSizeReport *prism_size_of_binary(PrismBinary *binary, const PrismBinaryFunction *function);

/* Of the binary if there is one. `symbol` may be NULL. */
PrismSizeReport *prism_size_of_either(const PrismProgram *program, PrismBinary *binary, const char *symbol,
                                      GError **error);
