/* Two readings of the same bytes. Each byte keeps its column, so the instructions step down like stairs. */
#pragma once

#include "document/overlap.h"
#include "figure/scene/scene.h"

/* It is wider than `width` only if the bytes alone are. */
PrismScene *prism_staircase_layout(const PrismOverlap *overlap, double width, const PrismLook *look);
