/* Which lines of a program a figure shows. */
#pragma once

#include "figure/subjects/choices.h"

/* Of unsigned, in order; at least one has bytes. NULL, with a sentence, if there are none such or too many. */
GArray *prism_figure_lines(const PrismFigure *figure, const PrismProgram *program, GError **error);

/* The index of that line among them, or of the first after it. */
unsigned prism_figure_row_of(const GArray *lines, unsigned line);
