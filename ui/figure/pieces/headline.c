/* An instruction's text, each part underlined in the colour of its field, with the form beside or below it. */
#include "figure/pieces/card.h"

#include <math.h>

#define LINE_HEIGHT 34
#define TITLE_SIZE 17
#define SMALLEST_SIZE 15
#define ASIDE_HEIGHT 18

static double width_of(const PrismScene *scene, PrismPen pen, const char *text, size_t length)
{
    g_autofree char *part = g_strndup(text, length);
    return prism_scene_measure(scene, pen, part);
}

static void add_link(PrismScene *scene, const PrismCard *card, unsigned index, PrismRect rect, bool is_first_part)
{
    const PrismExplanation *explanation = card->explanation;
    const PrismTextLink *link = &explanation->links[index];
    if (prism_has_bit(card->lit.links, index))
        prism_scene_fill(scene, rect, 4, scene->palette->selection);

    const PrismExplainedField *field = link->field >= 0 ? &explanation->fields[link->field] : NULL;
    if (field && scene->look.style != PRISM_STYLE_PRINT && !prism_has_bit(card->blank_bits, link->field))
        prism_scene_fill(scene, (PrismRect){rect.x + 0.5, rect.y + rect.height - 4, MAX(rect.width - 1, 4), 4}, 2,
                         prism_field_color(field->kind));

    g_autofree char *name = is_first_part ? g_strndup(explanation->text + link->start, link->length) : NULL;
    prism_scene_region(scene, PRISM_REGION_SPAN, index, rect, name, field ? field->why : NULL);
}

/* `line` holds the bytes of the text from `start` to `end`. */
static void add_line(PrismScene *scene, const PrismCard *card, PrismPen pen, const char *line, size_t start, size_t end,
                     double top)
{
    for (unsigned i = 0; i < card->explanation->link_count; i++) {
        const PrismTextLink *link = &card->explanation->links[i];
        size_t from = MAX(link->start, start), to = MIN(link->start + link->length, end);
        if (from >= to || to > PRISM_LONGEST_TEXT - 4)
            continue;
        double left = width_of(scene, pen, line, from - start), right = width_of(scene, pen, line, to - start);
        add_link(scene, card, i, (PrismRect){left, top, right - left, LINE_HEIGHT - 4}, from == link->start);
    }
    g_autofree char *text = g_strndup(line, end - start);
    prism_scene_text(scene, pen, 0, top + 12, text);
}

static void add_text(PrismScene *scene, const PrismCard *card)
{
    g_autofree char *text = prism_text_clean(card->explanation->text);
    PrismPen pen = {card->is_prose ? PRISM_FACE_BOLD : PRISM_FACE_MONO,
                    card->is_prose ? TITLE_SIZE : PRISM_HEADLINE_SIZE, scene->palette->ink};
    double fitting = floor(pen.size * card->width / MAX(prism_scene_measure(scene, pen, text), 1));
    pen.size = CLAMP(fitting, SMALLEST_SIZE, pen.size);

    double top = 0;
    for (size_t start = 0; text[start]; start += strspn(text + start, " ")) {
        size_t end = start + prism_scene_break(scene, pen, card->width, text + start);
        add_line(scene, card, pen, text + start, start, end, top);
        top += LINE_HEIGHT;
        start = end;
    }
    scene->height = MAX(scene->height, top - 4);
}

static void add_asides(PrismScene *scene, const PrismCard *card)
{
    const PrismExplanation *explanation = card->explanation;
    g_autofree char *form =
        card->hides_form || !*explanation->notation
            ? NULL
            : g_strconcat(explanation->form, *explanation->form ? " · " : "", explanation->notation, NULL);
    PrismPen form_pen = {PRISM_FACE_MONO, 12, scene->palette->dim};
    PrismPen remark_pen = {PRISM_FACE_SANS, 12.5, card->remark_color};
    double form_width = prism_scene_measure(scene, form_pen, form);
    double remark_width = prism_scene_measure(scene, remark_pen, card->remark);

    if (scene->width + 28 + MAX(form_width, remark_width) <= card->width) {
        prism_scene_text(scene, form_pen, card->width - form_width, card->remark ? 7 : 14, form);
        prism_scene_text(scene, remark_pen, card->width - remark_width, form ? 7 + ASIDE_HEIGHT : 14, card->remark);
        return;
    }
    PrismRect line = {0, ceil(scene->height) + 4, card->width, ASIDE_HEIGHT};
    double height = form ? prism_scene_paragraph(scene, form_pen, line, form) : 0;
    if (form && form_width + 20 + remark_width <= card->width) {
        prism_scene_text(scene, remark_pen, card->width - remark_width, line.y + line.height / 2, card->remark);
    } else if (card->remark) {
        line.y += height;
        prism_scene_paragraph(scene, remark_pen, line, card->remark);
    }
}

PrismScene *prism_headline_layout(const PrismCard *card, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    if (card->blank_text)
        prism_scene_fill(scene, (PrismRect){0, LINE_HEIGHT - 5, MIN(card->width, 400), 1}, 0, scene->palette->dim);
    else
        add_text(scene, card);
    add_asides(scene, card);
    return scene;
}
