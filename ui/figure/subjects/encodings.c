/* The ways to encode one instruction. */
#include "figure/pieces/comparison.h"
#include "figure/subjects/sketch.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static PrismScene *comparison_block(const PrismFigure *figure, const PrismExplanation *explanation,
                                    const GPtrArray *alternatives)
{
    g_autoptr(GArray) rows = prism_compared_rows_new();
    prism_compared_rows_add_own(rows, explanation);
    for (guint i = 0; i < alternatives->len; i++)
        prism_compared_rows_add_alternative(rows, alternatives->pdata[i]);

    PrismCard card = {explanation, .width = prism_figure_inner_width(figure, PRISM_USUAL_FIGURE_WIDTH)};
    PrismScene *scene = prism_headline_layout(&card, &figure->look);
    g_string_printf(scene->title, _("The encodings of %s"), explanation->text);
    g_string_append_printf(scene->description, "%s\n", explanation->text);
    PrismComparison comparison = {rows, card.width, .lines_up = true, .names_columns = true};
    prism_scene_take(scene, prism_comparison_layout(&comparison, &figure->look), 0, ceil(scene->height) + 14);
    return scene;
}

static PrismScene *alternative_card(const PrismFigure *figure, const PrismExplanation *own,
                                    const PrismAlternative *alternative)
{
    g_autoptr(PrismExplanation) other = prism_alternative_explain(own, alternative);
    PrismCard card = prism_figure_card(figure, other);
    card.remark = alternative->why;
    card.remark_color = prism_palette(figure->look.style)->ink;
    for (unsigned i = 0; !figure->highlight && !alternative->is_other_instruction && i < other->field_count; i++)
        card.lit.fields |= (uint32_t)prism_has_bit(alternative->differing, other->fields[i].offset) << i;
    return prism_card_layout(&card, &figure->look);
}

static void add_encodings(GPtrArray *blocks, const PrismFigure *figure, const PrismExplanation *explanation)
{
    g_autoptr(GPtrArray) alternatives = prism_alternatives(explanation);
    if (figure->detail == PRISM_DETAIL_BYTES) {
        g_ptr_array_add(blocks, comparison_block(figure, explanation, alternatives));
        return;
    }
    PrismCard card = prism_figure_card(figure, explanation);
    g_ptr_array_add(blocks, prism_card_layout(&card, &figure->look));
    for (guint i = 0; i < alternatives->len; i++)
        g_ptr_array_add(blocks, alternative_card(figure, explanation, alternatives->pdata[i]));
}

bool prism_sketch_encodings(PrismSketch *sketch, GError **error)
{
    add_encodings(sketch->blocks, sketch->figure, sketch->explanation);
    return true;
}
