/* Arrows that run at right angles, as in a circuit. Where two cross, the level one has a gap. */
#pragma once

#include "figure/scene/scene.h"

/* A level or upright leg of a route. */
typedef struct {
    double from_x, from_y, to_x, to_y;
    unsigned net; /* legs of one net join where they touch */
    bool has_head;
} PrismLeg;

GArray *prism_legs_new(void);
void prism_legs_add(GArray *legs, PrismLeg leg);
void prism_legs_draw(const GArray *legs, PrismScene *scene, PrismColor color);
