/* The picture of a ModRM, SIB, register or opcode table. */
#pragma once

#include "figure/scene/scene.h"
#include "learn/tables/tables.h"

/* A table does not wrap: the scene is as wide as its cells need. */
PrismScene *prism_grid_layout(const PrismTable *table, const PrismLook *look);

/* For a screen: the lower half of a tall table stands beside the upper, under the same headings. */
PrismScene *prism_grid_layout_wide(const PrismTable *table, const PrismLook *look);
