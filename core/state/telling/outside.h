/* A step that calls the system or a library, with the name and the arguments of what it calls. */
#pragma once

#include "state/formula.h"
#include "state/moment.h"

/* Adds the call and its answer to an array of PrismFormula, and returns a sentence. */
char *outside_tell(GPtrArray *formulas, const PrismMoment *moment);
