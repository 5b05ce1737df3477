/* Lays a figure out on a thread, where that takes long or needs a run. */
#pragma once

#include "figure/order/order.h"

bool prism_figure_is_slow(const PrismFigureOrder *order);

/* Takes the order. Steps are drawn from the order's history if that has them, else from
 * `shown`, the window's own run, or else from a new one. The callback's result goes to prism_figure_task_finish(). */
void prism_figure_task_start(PrismFigureOrder *order, PrismRunResult *shown, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer data);

/* As prism_figure_pages(). The order stays the task's. */
GPtrArray *prism_figure_task_finish(GAsyncResult *result, PrismFigureOrder **order, GError **error);
