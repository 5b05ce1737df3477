/* Where a branch's or a rip-relative distance leads: an arrow from the instruction's end to its target. */
#pragma once

#include "figure/pieces/card.h"

/* Adds nothing if the instruction has no such distance. */
void prism_distance_add(PrismScene *scene, const PrismCard *card, double top);
