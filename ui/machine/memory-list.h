/* The stack, the data or the heap, as groups of rows. */
#pragma once

#include "model/walk.h"

#include <adwaita.h>

#define PRISM_TYPE_MEMORY_LIST (prism_memory_list_get_type())
G_DECLARE_FINAL_TYPE(PrismMemoryList, prism_memory_list, PRISM, MEMORY_LIST, AdwBin)

/* Shows the step of the session's walk, which must have a history. */
void prism_memory_list_show(PrismMemoryList *self);

/* The same, after turning to the part of memory that the step touches. */
void prism_memory_list_follow(PrismMemoryList *self);
