/* Follows calls and returns by the stack pointer, so that no frame pointer is needed. */
#pragma once

#include "state/history.h"

/* Sets the step's `activation`, given its `act`, its `outside` and all steps before it. Starts with step 0. */
void activations_follow(PrismHistory *history, unsigned step, PrismAct *act);
