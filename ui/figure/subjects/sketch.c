#include "figure/subjects/sketch.h"

#define WIDEST_CARD 1100

bool prism_sketch_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(G_FILE_ERROR, G_FILE_ERROR_INVAL, format, arguments));
    va_end(arguments);
    return false;
}

double prism_figure_inner_width(const PrismFigure *figure, double usual)
{
    return figure->width ? figure->width - 2 * PRISM_FIGURE_MARGIN : usual;
}

PrismCard prism_sketch_card(PrismSketch *sketch, const PrismExplanation *explanation, unsigned line)
{
    const PrismFigure *figure = sketch->figure;
    PrismCard card = {
        .explanation = explanation,
        .detail = figure->detail,
        .width = prism_figure_inner_width(figure, WIDEST_CARD),
        .fills = figure->width > 0,
        .has_arrows = !figure->hides_arrows,
    };
    prism_callouts_apply(sketch->callouts, line, &card);
    for (unsigned i = 0; card.detail != PRISM_DETAIL_BYTES && i < explanation->group_count; i++)
        sketch->shows_inverted |= explanation->groups[i].is_inverted;
    return card;
}
