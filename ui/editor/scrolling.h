/* Brings the cursor, or the current line's row, into view over the next frames. */
#pragma once

#include "editor/rows.h"

typedef struct {
    const PrismGutter *gutter;
    const PrismRows *rows;
    GtkTextMark *target; /* NULL once it is reached */
    int height;          /* of the view, when it last scrolled */
    int tries;
} PrismScrolling;

/* `self` must last as long as the view. */
void prism_scrolling_init(PrismScrolling *self, const PrismGutter *gutter, const PrismRows *rows);

void prism_scrolling_show_cursor(PrismScrolling *self);
void prism_scrolling_show_top(PrismScrolling *self);
