#include "commands.h"
#include "figure/order/fulfil.h"

char *cli_try_figure(const char *block)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PrismFigureOrder) order = prism_figure_order_from_block(block, &error);
    g_autoptr(GPtrArray) pages = order && prism_figure_order_run(order, NULL, &error)
                                     ? prism_figure_pages(&order->figure, order->program, &error)
                                     : NULL;
    return pages ? NULL : g_strdup(error->message);
}
