/* Padding in code, as GNU as 2.40 makes it: a few long instructions that do nothing run faster than many short ones. */
#pragma once

#include "isa/instruction.h"

void padding_fill(uint8_t *out, uint32_t size, PrismMode mode);
