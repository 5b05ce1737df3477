/* Where the bytes go: a bar with a part for each kind of field. */
#pragma once

#include "figure/scene/scene.h"
#include "size/report.h"

/* Each part has its number and its name: on and under it where they all fit, and otherwise in a legend. */
PrismScene *prism_size_bar_layout(const PrismSizeReport *report, double width, const PrismLook *look);

/* Only the colours, for a list. */
void prism_size_strip_draw(const PrismSizeTotals *totals, PrismStyle style, cairo_t *cr, double width, double height);
