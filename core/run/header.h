/* The lines that --header puts around a body. */
#pragma once

#include "run/options.h"

/* Appends PrismInstructions to both arrays; none unless the call asks for a header.
 * Fails if the convention does not exist in that mode. */
bool prism_call_header(const PrismCall *call, PrismMode mode, GArray *prologue, GArray *epilogue, GError **error);
