/* Arrows that run at right angles, as in a circuit. Where two cross, the level one has a gap. */
#pragma once

#include "figure/scene/scene.h"

/* A level or upright stretch. */
typedef struct {
    double from_x, from_y, to_x, to_y;
    unsigned net; /* stretches of one net join where they touch */
    bool has_head;
} PrismWire;

GArray *prism_wires_new(void);
void prism_wires_add(GArray *wires, PrismWire wire);
void prism_wires_draw(const GArray *wires, PrismScene *scene, PrismColor color);
