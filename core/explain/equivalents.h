/* Other instructions that leave every register, flag and byte of memory the same. */
#pragma once

#include "isa/instruction.h"

#define PRISM_EQUIVALENT_RULES 6

/* If the rule applies, rewrites the instruction and returns the reason as a new string. The result may not encode,
 * or be no shorter. */
char *prism_find_equivalent(unsigned rule, PrismInstruction *instruction, PrismMode mode);
