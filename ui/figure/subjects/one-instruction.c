/* One instruction, whole or revealed field by field. */
#include "figure/subjects/sketch.h"

bool prism_sketch_instruction(PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    const PrismExplanation *explanation = sketch->explanation;
    sketch->is_slides = figure->reveal;
    uint32_t all = (1U << explanation->field_count) - 1;
    for (unsigned i = 0; i < (figure->reveal ? explanation->field_count : 1); i++) {
        PrismCard card = prism_sketch_card(sketch, explanation, figure->line);
        if (figure->reveal)
            card.blank_bytes = card.blank_bits = all & ~((2U << i) - 1);
        if (figure->reveal && !card.lit.fields) {
            PrismLit newest = prism_lit_field(explanation, i);
            card.lit.fields = newest.fields;
            card.lit.links = newest.links;
        }
        g_ptr_array_add(sketch->blocks, prism_card_layout(&card, &figure->look));
    }
    return true;
}
