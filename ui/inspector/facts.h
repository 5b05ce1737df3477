/* What there is to know about an instruction besides its bits. */
#pragma once

#include "explain/opinion.h"

#include <gtk/gtk.h>

/* Fills a grid of two columns: what it does, its notation, what it reads and writes, and its other spellings.
 * `opinion` may be NULL. */
void prism_facts_fill(GtkGrid *grid, const PrismExplanation *explanation, const PrismOpinion *opinion);
