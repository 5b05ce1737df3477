/* Private to this folder: the nearest instruction that encodes. */
#pragma once

#include "explain/explain.h"

/* Changes a refused instruction as little as will make it encode. Returns false, and leaves it, if nothing does. */
bool repair_instruction(PrismInstruction *instruction, const PrismExplainOptions *options);

/* The first operand of that kind, or NULL. */
PrismOperand *find_operand(PrismInstruction *instruction, PrismOperandKind kind);
