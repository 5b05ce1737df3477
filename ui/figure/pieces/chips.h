/* An instruction's bytes in one small row, a coloured chip for each field. */
#pragma once

#include "figure/scene/scene.h"

typedef struct {
    const uint8_t *bytes;
    const PrismField *fields; /* a kind of PRISM_ANY is data */
    unsigned field_count;
    double size; /* of the digits, in pixels; 12 is usual */
} PrismChips;

double prism_chips_height(double size);
double prism_chips_width(const PrismChips *chips, const PrismLook *look);

/* Draws one row with its top left at x, y. Bytes that do not fit into `width` give way to an ellipsis. */
void prism_chips_draw(const PrismChips *chips, const PrismLook *look, cairo_t *cr, double x, double y, double width);

/* Adds every chip, in as many rows of `width` as it takes. Returns their height. */
double prism_chips_add(const PrismChips *chips, PrismScene *scene, double x, double y, double width);

/* One chip for `count` bytes, or for a placeholder if `bytes` is NULL. Its rectangle is returned. */
PrismRect prism_chip_add(PrismScene *scene, unsigned kind, const uint8_t *bytes, unsigned count, double size, double x,
                         double y);
double prism_chip_width(const PrismScene *scene, unsigned count, double size);
