/* The registers that a program uses, and the flags with their reasons. */
#pragma once

#include "figure/subjects/sketch.h"

/* Each adds a heading and a list below what the scene has. A callout names a register or a flag. */
void prism_registers_add(PrismScene *scene, const PrismSketch *sketch, unsigned step, double width);
void prism_flags_add(PrismScene *scene, const PrismSketch *sketch, unsigned step, double width);
