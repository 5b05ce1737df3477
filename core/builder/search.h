/* Finds mnemonics by family, name or summary, for the dropdowns, the completion and the reference. */
#pragma once

#include "isa/meaning.h"

#include <glib.h>

enum {
    PRISM_FAMILY_EVERYDAY = -2,
    PRISM_FAMILY_ALL = -1
};

/* The mnemonics of the mode that match, as an array of uint16_t, best first: those that start with `search` come before
 * all others. With no `search`, those of one family. Each has a form within `limit`, which PRISM_LEVEL_NONE lifts.
 * Mode 0 takes every mnemonic. */
GArray *prism_find_mnemonics(const char *search, int family, PrismMode mode, PrismLevel limit);
