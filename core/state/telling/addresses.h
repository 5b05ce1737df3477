/* The sums behind a step's addresses. Each adds to an array of PrismFormula. */
#pragma once

#include "state/formula.h"
#include "state/moment.h"

/* "rsp + r9×2 − 16 = 0x7ff8 + 3×2 − 16 = 0x7fee" for each memory operand. */
void addresses_add_operands(GPtrArray *formulas, const PrismMoment *moment);

/* "rip ← 0x400012 + 0x0f = 0x400021" for a jump, a call or a return. */
void addresses_add_target(GPtrArray *formulas, const PrismMoment *moment);
