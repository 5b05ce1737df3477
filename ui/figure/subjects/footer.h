/* What stands below any subject: the key to its signs, the author's notes, and the caption. */
#pragma once

#include "figure/subjects/sketch.h"

/* NULL if there is nothing to say. */
PrismScene *prism_footer_layout(const PrismSketch *sketch, double width);
