/* What pointing at each part of a card lights, worked out in advance. */
#pragma once

#include "figure/pieces/lit.h"

/* Joins the bits of each group into one region, and sets every region's `lights`. They must be sorted by kind. */
void prism_regions_tie(GArray *regions, const PrismExplanation *explanation);
