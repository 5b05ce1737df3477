/* A program's data at one step, eight bytes a row. Only the rows in view are read. */
#pragma once

#include "run/result.h"

#include <adwaita.h>

#define PRISM_TYPE_MEMORY_VIEW (prism_memory_view_get_type())
G_DECLARE_FINAL_TYPE(PrismMemoryView, prism_memory_view, PRISM, MEMORY_VIEW, AdwBin)

/* Scrolls to what the step wrote. `result` may be NULL. */
void prism_memory_view_show(PrismMemoryView *self, PrismRunResult *result, unsigned step);
