#include "figure/pieces/card.h"
#include "figure/pieces/ties.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A short instruction still needs this much for its reasons to read well. */
#define PROSE_WIDTH 620

static void describe_group(GString *out, const PrismBitGroup *group)
{
    g_autofree char *text = prism_group_text(group);
    g_string_append_printf(out, ", %s", text);
    if (group->is_inverted)
        g_string_append_printf(out, " %s", _("inverted"));
    if (*group->label)
        g_string_append_printf(out, " (%s)", group->label);
    if (group->extends && !group->is_open && group->value != group->is_inverted)
        /* Translators: follows a bit such as "R = 1". %s is a group of bits, such as "reg". */
        g_string_append_printf(out, _(" (extends %s)"), group->extends);
}

static void describe_field(GString *out, const PrismCard *card, unsigned index)
{
    const PrismExplainedField *field = &card->explanation->fields[index];
    if (prism_has_bit(card->blank_bytes, index))
        return;
    g_autofree char *text = prism_field_text(card->explanation, field);
    g_string_append(out, text);

    bool is_shown = !prism_has_bit(card->blank_bits, index);
    for (unsigned i = 0; is_shown && card->detail >= PRISM_DETAIL_BITS && i < field->group_count; i++) {
        if (field->groups[i].shows_name)
            describe_group(out, &field->groups[i]);
    }
    g_string_append_c(out, '.');
    if (is_shown && card->detail == PRISM_DETAIL_REASONS)
        g_string_append_printf(out, " %s", field->why);
    g_string_append_c(out, '\n');
}

static void describe(PrismScene *scene, const PrismCard *card)
{
    if (!card->blank_text) {
        g_string_printf(scene->title, _("The encoding of %s"), card->explanation->text);
        g_string_append_printf(scene->description, "%s\n", card->explanation->text);
    }
    for (unsigned i = 0; i < card->explanation->field_count; i++)
        describe_field(scene->description, card, i);
}

static int compare_kinds(gconstpointer a, gconstpointer b)
{
    return (int)((const PrismRegion *)a)->kind - (int)((const PrismRegion *)b)->kind;
}

PrismScene *prism_card_layout(const PrismCard *card, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    PrismScene *fields = prism_fields_layout(card, look);
    bool has_prose = card->detail == PRISM_DETAIL_REASONS || card->explanation->problem;

    PrismCard rest = *card;
    if (!card->fills) {
        PrismPen code = {PRISM_FACE_MONO, PRISM_HEADLINE_SIZE};
        double needed = MAX(fields->width, ceil(prism_scene_measure(scene, code, card->explanation->text)));
        rest.width = MIN(card->width, MAX(needed, has_prose ? PROSE_WIDTH : 330));
    }
    rest.width = MAX(rest.width, fields->width);

    prism_scene_take(scene, prism_headline_layout(&rest, look), 0, 0);
    prism_scene_take(scene, fields, 0, ceil(scene->height) + 10);
    describe(scene, card);
    if (card->has_arrows && !card->hides_distance && card->detail != PRISM_DETAIL_BYTES)
        prism_distance_add(scene, &rest, ceil(scene->height) + 10);
    if (card->explanation->problem)
        prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 14, scene->palette->ink},
                              (PrismRect){0, ceil(scene->height) + 8, rest.width, 20}, card->explanation->problem);
    if (card->detail == PRISM_DETAIL_REASONS) {
        double top = ceil(scene->height) + 12;
        prism_scene_fill(scene, (PrismRect){0, top, rest.width, 1}, 0, scene->palette->rule);
        prism_scene_take(scene, prism_reasons_layout(&rest, look, 6), 0, top + 8);
    }
    g_array_sort(scene->regions, compare_kinds);
    if (look->is_pointable)
        prism_regions_tie(scene->regions, card->explanation);
    return scene;
}
