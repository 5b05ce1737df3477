/* What sets one instruction's encoding apart from another's. */
#pragma once

#include "figure/pieces/comparison.h"

/* Adds a row with its bits, in which all that differs from `first` is marked and named. `place` is
 * words such as "Line 3". With a NULL `first`, the row is the one that the others are compared with. */
void prism_compared_rows_add_against(GArray *rows, PrismExplanation *explanation, const char *place,
                                     const PrismExplanation *first);
