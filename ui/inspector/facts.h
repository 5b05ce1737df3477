/* What there is to know about an instruction besides its bits. */
#pragma once

#include "explain/opinion.h"

#include <gtk/gtk.h>

/* Fills a box with rows: what it does, its notation, what it reads and writes, and its other spellings.
 * `names` lines up their first column. `opinion` may be NULL. */
void prism_facts_fill(GtkBox *box, GtkSizeGroup *names, const PrismExplanation *explanation,
                      const PrismOpinion *opinion);
