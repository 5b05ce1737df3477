/* Memory as boxes, one above the other: the stack by frame, data by label, the heap by block. */
#pragma once

#include "figure/subjects/sketch.h"
#include "state/rows.h"

/* The widest of each column. Pages that share one have their columns in the same places. */
typedef struct {
    double pointers, place, value, label;
    unsigned most_rows;
} PrismSlotColumns;

/* `groups` are PrismMemoryGroup. */
void prism_slots_measure(PrismSlotColumns *columns, const GPtrArray *groups, const PrismScene *scene);

/* Below what the scene has. A callout names a slot by its place, or by a register that points to it. */
void prism_slots_add(PrismScene *scene, const GPtrArray *groups, const PrismSlotColumns *columns, GArray *callouts,
                     double width);

/* The width at which nothing wraps. */
double prism_slots_width(const PrismSlotColumns *columns);
