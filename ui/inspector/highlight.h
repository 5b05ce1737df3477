/* Between the session's highlight and the parts of a figure. */
#pragma once

#include "figure/pieces/lit.h"
#include "figure/scene/scene.h"
#include "model/session.h"

/* What pointing at a region of the explanation's card means. Either may be NULL. */
PrismHighlight prism_highlight_for_region(const PrismExplanation *explanation, const PrismRegion *region);

PrismLit prism_highlight_lit(const PrismExplanation *explanation, PrismHighlight highlight);

/* What the lit bits mean, or NULL if a whole field or nothing is lit. */
char *prism_highlight_meaning(const PrismExplanation *explanation, PrismHighlight highlight);
