/* The steps of a run that a figure shows, and the words that head each. */
#pragma once

#include "figure/subjects/sketch.h"

/* The figure's steps, with an end. False, with a sentence, if the run lacks them or they are too many. */
bool prism_sketch_find_steps(PrismSketch *sketch, PrismStretch *steps, GError **error);

/* The step's number, its line and its instruction; with `tells`, also what it did. It has the page's title. */
PrismScene *prism_step_card_layout(const PrismHistory *history, unsigned step, bool tells, double width,
                                   const PrismLook *look);

/* A few words over a list, with more at the right if there is room. */
void prism_heading_add(PrismScene *scene, const char *heading, const char *aside, double width);
