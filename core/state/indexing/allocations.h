/* Follows the calls that allocate and free memory. */
#pragma once

#include "state/history.h"

typedef struct {
    GHashTable *live; /* PrismAllocation by address */
    uint64_t program_break;
} Allocator;

/* For a step that goes outside the program. */
void allocations_follow(PrismHistory *history, Allocator *allocator, unsigned step);
