/* What the window shows beside the machine: the lines around a step, and what the program has printed. Each keeps its
 * height from step to step, and goes below what the scene has. */
#pragma once

#include "figure/subjects/sketch.h"

/* `lines` are from prism_figure_lines(). The step's own line is bold, and an arrow points at the next to run. */
void prism_nearby_lines_add(PrismScene *scene, const PrismSketch *sketch, const GArray *lines, unsigned step,
                            double width);

void prism_printed_add(PrismScene *scene, const PrismHistory *history, unsigned step, double width);
