/* With "; run: --header", the prologue and epilogue stand among the lines. They are not part of the text, so they are
 * drawn into room kept free above and below the body. */
#pragma once

#include "editor/gutter.h"

/* Follows the program and the gutter's size. `wrapped` holds the program with its generated lines, or NULL. */
void prism_header_rows_place(const PrismGutter *gutter, PrismProgram **wrapped);

/* `text_x` is where the view's text starts. */
void prism_header_rows_snapshot(const PrismGutter *gutter, const PrismProgram *wrapped, int text_x,
                                GtkSnapshot *snapshot);
