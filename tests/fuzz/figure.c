/* Any block is drawn or refused with a sentence. Nothing is run. */
#include "figure/order/fulfil.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *contents = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    g_autoptr(GError) error = NULL;
    g_autoptr(PrismFigureOrder) order = prism_figure_order_from_block(contents, &error);
    g_autoptr(GPtrArray) pages = order ? prism_figure_pages(&order->figure, order->program, &error) : NULL;
    g_assert_true(pages ? pages->len > 0 && !error : error != NULL);
    return 0;
}
