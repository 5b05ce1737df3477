/* The numbers of an author's notes, each in a disc. Bit n of `badges` stands for note n + 1. */
#pragma once

#include "figure/scene/scene.h"

/* With a gap after each. */
double prism_badges_width(uint32_t badges);

/* In a row from `x`. Returns that width. */
double prism_badges_add(PrismScene *scene, uint32_t badges, double x, double middle);
