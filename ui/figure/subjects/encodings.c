/* The ways to encode one instruction. */
#include "figure/pieces/comparison.h"
#include "figure/pieces/field-plan.h"
#include "figure/subjects/sketch.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static PrismScene *comparison_block(const PrismFigure *figure, const PrismExplanation *explanation,
                                    const GPtrArray *alternatives)
{
    g_autoptr(GArray) rows = prism_compared_rows_new();
    prism_compared_rows_add_own(rows, explanation);
    for (guint i = 0; i < alternatives->len; i++)
        prism_compared_rows_add_alternative(rows, explanation, alternatives->pdata[i]);

    PrismCard card = {explanation, .width = prism_figure_inner_width(figure, PRISM_USUAL_FIGURE_WIDTH)};
    PrismScene *scene = prism_headline_layout(&card, &figure->look);
    g_string_printf(scene->title, _("The encodings of %s"), explanation->text);
    g_string_append_printf(scene->description, "%s\n", explanation->text);
    PrismComparison comparison = {rows, card.width, .lines_up = true, .names_columns = true};
    prism_scene_take(scene, prism_comparison_layout(&comparison, &figure->look), 0, ceil(scene->height) + 14);
    return scene;
}

static PrismCard alternative_card(PrismSketch *sketch, const PrismExplanation *other,
                                  const PrismAlternative *alternative)
{
    PrismCard card = prism_sketch_card(sketch, other, sketch->figure->line);
    card.remark = alternative->why;
    card.remark_color = prism_palette(sketch->figure->look.style)->ink;
    for (unsigned i = 0; !sketch->figure->highlights && !alternative->is_other_instruction && i < other->field_count;
         i++)
        card.lit.fields |= (uint32_t)prism_has_bit(alternative->differing, other->fields[i].offset) << i;
    return card;
}

static void add_cards(PrismSketch *sketch, const GPtrArray *alternatives)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func((GDestroyNotify)prism_explanation_unref);
    g_autofree PrismCard *cards = g_new(PrismCard, alternatives->len + 1);
    cards[0] = prism_sketch_card(sketch, sketch->explanation, sketch->figure->line);
    for (guint i = 0; i < alternatives->len; i++) {
        g_ptr_array_add(others, prism_alternative_explain(sketch->explanation, alternatives->pdata[i]));
        cards[i + 1] = alternative_card(sketch, others->pdata[i], alternatives->pdata[i]);
    }
    PrismAlignment alignment = prism_cards_align(cards, alternatives->len + 1, &sketch->figure->look);
    for (guint i = 0; i <= alternatives->len; i++) {
        cards[i].alignment = &alignment;
        cards[i].has_arrows = false;
        g_ptr_array_add(sketch->blocks, prism_card_layout(&cards[i], &sketch->figure->look));
    }
    g_string_printf(((PrismScene *)sketch->blocks->pdata[0])->title, _("The encodings of %s"),
                    sketch->explanation->text);
}

bool prism_sketch_encodings(PrismSketch *sketch, GError **error)
{
    g_autoptr(GPtrArray) alternatives = prism_alternatives(sketch->explanation);
    if (sketch->figure->detail == PRISM_DETAIL_BYTES)
        g_ptr_array_add(sketch->blocks, comparison_block(sketch->figure, sketch->explanation, alternatives));
    else
        add_cards(sketch, alternatives);
    return true;
}
