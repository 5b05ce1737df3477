/* Lines as the editor shows them: address, coloured bytes and source. Where that is too wide, the bytes go below. */
#pragma once

#include "figure/subjects/sketch.h"

#define PRISM_BYTE_ROW_MIDDLE 12

typedef struct {
    PrismSketch *sketch;
    double width;
    int address_digits;
    double address_x, chips_x, chips_width, lanes_x, source_x;
    bool is_stacked, is_tight;
    const char *names[PRISM_FIELD_IMM + 2]; /* of the kinds of field that occur, and last of data; interned */
} PrismByteRows;

/* `lanes_width` is left free, from `lanes_x` on. */
PrismByteRows prism_byte_rows_plan(PrismSketch *sketch, const GArray *lines, double width, double lanes_width,
                                   bool must_stack);

PrismScene *prism_byte_row_layout(const PrismByteRows *rows, unsigned line);

/* What each colour means. Empty in print, where every field has its name below it. */
PrismScene *prism_byte_rows_legend(const PrismByteRows *rows);
