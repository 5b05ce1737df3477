/* Private to this folder: the nearest instruction that encodes. */
#pragma once

#include "explain/explain.h"

/* Changes a refused instruction as little as will make it encode, keeping its operation, its numbers and the numbers of
 * its registers. Returns false, and leaves it, if nothing does. */
bool repair_instruction(PrismInstruction *instruction, const PrismExplainOptions *options);

static inline bool is_label(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_IMMEDIATE && operand->flags & PRISM_VALUE_IS_SYMBOLIC;
}

/* The first operand of that kind, or NULL. */
PrismOperand *find_operand(PrismInstruction *instruction, PrismOperandKind kind);
