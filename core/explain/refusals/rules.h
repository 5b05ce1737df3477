/* Private to this folder: the rule that a refused instruction breaks, in words. */
#pragma once

#include "explain/explain.h"

/* `refusal` is what the encoder left behind. Returns a new string. */
char *name_broken_rule(const PrismInstruction *instruction, const PrismExplainOptions *options, PrismStatus status,
                       const PrismEncoding *refusal);

/* The part of it that concerns a memory operand's address. */
char *name_address_rule(const PrismInstruction *instruction, const PrismOperand *memory, PrismMode mode,
                        PrismStatus status);
