/* The picture of a ModRM, SIB, register or opcode table. */
#pragma once

#include "figure/scene/scene.h"
#include "learn/tables/tables.h"

/* As wide as its cells need, up to `width`. */
PrismScene *prism_grid_layout(const PrismTable *table, double width, const PrismLook *look);

/* For a screen: the lower half of a tall table stands beside the upper, under the same headings. */
PrismScene *prism_grid_layout_wide(const PrismTable *table, const PrismLook *look);
