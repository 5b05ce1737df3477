/* What a step wrote, and from which values. */
#pragma once

#include "state/formula.h"
#include "state/moment.h"

/* Adds a PrismFormula such as "eax ← 3 + 4 = 7" for each register and memory operand that it wrote. */
void results_add(GPtrArray *formulas, const PrismMoment *moment);
