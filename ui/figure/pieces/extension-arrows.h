/* Arrows from REX.R and its kin to the bits that they extend. They run in a band between the bytes and their bits,
 * and from one row to another along the right edge. */
#pragma once

#include "figure/pieces/field-plan.h"

/* Bit n of each stands for group n. */
typedef struct {
    uint64_t from, to;
} PrismExtension;

typedef struct {
    unsigned count;
    PrismExtension each[4]; /* reg, vvvv, index, and r/m or base */
} PrismExtensions;

/* Those that carry a 1, or are highlighted. */
PrismExtensions prism_extensions_find(const PrismCard *card);

/* The room that they need above a row's bits, and at the right of several rows. */
double prism_extensions_band(const PrismExtensions *extensions, const PrismFieldPlan *plan, unsigned row);
double prism_extensions_margin(const PrismExtensions *extensions);

/* `bits_tops` has an entry for each row. */
void prism_extensions_draw(const PrismExtensions *extensions, const PrismFieldPlan *plan, const double *bits_tops);
