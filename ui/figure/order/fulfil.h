/* From an order that has been checked to all that its figure is drawn from. */
#pragma once

#include "figure/order/order.h"

/* Each sets the program, which may have errors: from the text, or from the contents of any kind of file. */
bool prism_figure_order_assemble(PrismFigureOrder *order, GError **error);
bool prism_figure_order_open(PrismFigureOrder *order, GBytes *contents, const char *name, GError **error);

/* A function's lines in the text that was made from it. Its binary gives its end, which the text's labels cannot. */
PrismStretch prism_figure_lines_before(const PrismProgram *program, uint64_t end);

/* Whether the program's errors spoil the figure. With --line, only that line need be right. */
bool prism_figure_order_is_spoilt(const PrismFigureOrder *order);

/* Settles the subject, the line and the detail that go with the program. */
bool prism_figure_order_settle(PrismFigureOrder *order, GError **error);

/* If the figure has steps, runs the program in the sandbox. For any thread. */
bool prism_figure_order_run(PrismFigureOrder *order, GCancellable *cancellable, GError **error);

/* All of these but the run, for a fenced block's text. It reads no file. */
PrismFigureOrder *prism_figure_order_from_block(const char *contents, GError **error);
