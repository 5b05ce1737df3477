/* From an order that has been checked to all that its figure is drawn from. */
#pragma once

#include "figure/order/order.h"

/* Sets the program from the text. It may have errors. */
bool prism_figure_order_assemble(PrismFigureOrder *order, GError **error);

/* Whether the program's errors spoil the figure. With --line, only that line need be right. */
bool prism_figure_order_is_spoilt(const PrismFigureOrder *order);

/* Settles the subject, the line and the detail that go with the program. */
bool prism_figure_order_settle(PrismFigureOrder *order, GError **error);

/* If the figure has steps, runs the program in the sandbox. For any thread. */
bool prism_figure_order_run(PrismFigureOrder *order, GCancellable *cancellable, GError **error);

/* All of these but the run, for a fenced block's text. It reads no file. */
PrismFigureOrder *prism_figure_order_from_block(const char *contents, GError **error);
