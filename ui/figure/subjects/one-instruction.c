/* One instruction, whole or revealed field by field. */
#include "figure/subjects/sketch.h"

#include <glib/gi18n-lib.h>

static bool check_highlight(const PrismFigure *figure, const PrismExplanation *explanation, GError **error)
{
    if (!figure->highlight || prism_lit_named(explanation, figure->highlight).fields)
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < explanation->field_count; i++)
        g_string_append_printf(names, i ? ", %s" : "%s", explanation->fields[i].name);
    return prism_sketch_refuse(error, _("This instruction has no “%s” to highlight. Its fields are: %s."),
                               figure->highlight, names->str);
}

bool prism_sketch_instruction(PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    const PrismExplanation *explanation = sketch->explanation;
    if (!check_highlight(figure, explanation, error))
        return false;
    sketch->is_slides = figure->reveal;
    uint32_t all = (1U << explanation->field_count) - 1;
    for (unsigned i = 0; i < (figure->reveal ? explanation->field_count : 1); i++) {
        PrismCard card = prism_figure_card(figure, explanation);
        if (figure->reveal)
            card.blank_bytes = card.blank_bits = all & ~((2U << i) - 1);
        if (figure->reveal && !figure->highlight)
            card.lit = prism_lit_field(explanation, i);
        g_ptr_array_add(sketch->blocks, prism_card_layout(&card, &figure->look));
    }
    return true;
}
