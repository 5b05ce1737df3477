/* Brings the cursor, or the current line's row, into view over the next frames. */
#pragma once

#include "editor/rows.h"

typedef struct {
    const PrismGutter *gutter;
    const PrismRows *rows;
    GtkTextMark *target; /* NULL once it is reached */
    int height;          /* of the view, when it last scrolled */
    int tries;
    GtkTextMark *reached; /* the last target, while the view stays at `rest` */
    double rest, end;
    gint64 reached_at;
} PrismScrolling;

/* `self` must last as long as the view. */
void prism_scrolling_init(PrismScrolling *self, const PrismGutter *gutter, const PrismRows *rows);

void prism_scrolling_show_cursor(PrismScrolling *self);
void prism_scrolling_show_top(PrismScrolling *self);
/* For when the text or the view has another height: shows the last target again, if it was just reached and the
 * view has not moved since. */
void prism_scrolling_keep(PrismScrolling *self);
