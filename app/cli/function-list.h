/* `disassemble --list`. */
#pragma once

#include "isa/instruction.h"

/* Returns the exit status. */
int cli_list_functions(const char *path, PrismMode mode, const char *output);
