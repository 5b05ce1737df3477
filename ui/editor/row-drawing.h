/* Draws the rows that are in view, coloured like the text around them. */
#pragma once

#include "editor/rows.h"

/* `scratch` is a buffer in which their texts are coloured. */
void prism_rows_snapshot(const PrismRows *rows, const PrismGutter *gutter, GtkSnapshot *snapshot);

/* The row's text and where it is written, for a tooltip or a screen reader. */
char *prism_row_describe(PrismRow row);
