/* The stack as frames, with what each slot is for. */
#pragma once

#include "state/rows.h"

/* The outermost frame comes first, and in each the highest address. */
PrismMemoryView prism_stack_at;

/* Of many like slots that the program has not written, only the lowest keep their rows. */
void prism_frame_fold_idle(PrismMemoryGroup *frame, const GArray *unfolded);

/* "rdi = 3, esi = 4" for the registers that a call was given, or NULL. */
char *prism_frame_arguments(const PrismHistory *history, const PrismActivation *activation);
