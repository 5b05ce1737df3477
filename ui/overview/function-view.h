/* A scrolling list of places in a binary's functions. Choosing one activates win.show-address. */
#pragma once

#include "overview/catalogue.h"

#include <adwaita.h>

/* The signal "chosen" follows the action. */
#define PRISM_TYPE_FUNCTION_VIEW (prism_function_view_get_type())
G_DECLARE_FINAL_TYPE(PrismFunctionView, prism_function_view, PRISM, FUNCTION_VIEW, AdwBin)

/* Takes `places`, of PrismCaller. Each row has its function's size and bar, or else the place's address. */
void prism_function_view_show(PrismFunctionView *self, PrismCatalogue *catalogue, GArray *places, gboolean with_sizes);

/* Sets one function off from the others. */
void prism_function_view_mark(PrismFunctionView *self, const PrismBinaryFunction *function, gboolean scrolls);

void prism_function_view_choose_first(PrismFunctionView *self);
