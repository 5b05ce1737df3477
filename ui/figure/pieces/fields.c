/* An instruction's fields as coloured boxes, with their bits and labels below. */
#include "figure/pieces/badges.h"
#include "figure/pieces/extension-arrows.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define GROUP_GAP 1.5
#define BYTE_GAP 3.0
#define ROW_GAP 14
#define NAME_HEIGHT 22
#define BOX_HEIGHT 50
#define BITS_HEIGHT 26
#define LABEL_HEIGHT 17

/* Where the lines of one row start. */
typedef struct {
    double name, bits, labels;
} Tops;

/* The manuals' sign for bits that are stored inverted. */
static void add_bar(PrismScene *scene, PrismPen pen, PrismRect over, double y, const char *name)
{
    double width = prism_scene_measure(scene, pen, name);
    prism_scene_fill(scene, (PrismRect){over.x + (over.width - width) / 2, y, width, 1}, 0, scene->palette->ink);
}

static void add_label(const PrismFieldPlan *plan, PrismPen pen, PrismColor color, PrismRect under, double y,
                      const char *label)
{
    g_autofree char *fitted = prism_scene_ellipsize(plan->scene, pen, PRISM_WIDEST_LABEL, label);
    double width = prism_scene_measure(plan->scene, pen, fitted);
    pen.color = color;
    prism_scene_text(plan->scene, pen, under.x + (under.width - width) / 2, y + LABEL_HEIGHT / 2.0, fitted);
}

static void add_bit(const PrismFieldPlan *plan, const PrismExplainedField *field, const PrismBitGroup *group,
                    unsigned bit, PrismRect cell)
{
    bool is_set = prism_has_bit(plan->explanation->bytes[bit / 8], 7 - bit % 8);
    if (!group->is_open)
        prism_scene_center(plan->scene, (PrismPen){PRISM_FACE_MONO, 13, plan->scene->palette->ink}, cell,
                           field->state == PRISM_FIELD_PLACEHOLDER ? "?"
                           : is_set                                ? "1"
                                                                   : "0");
    if (field->state == PRISM_FIELD_PLACEHOLDER)
        return;
    /* Translators: a screen reader's name for a bit, such as "REX, W, bit 3 is 1". */
    g_autofree char *name = g_strdup_printf(_("%s, %s, bit %u is %d"), field->name, group->name, 7 - bit % 8, is_set);
    /* The outer bits take in their group's padding, so that the pointer finds no gap. */
    double left = bit == group->first_bit ? PRISM_GROUP_PADDING : 0;
    double right = bit + 1 == group->first_bit + group->width ? PRISM_GROUP_PADDING : 0;
    PrismRect reach = {cell.x - left, cell.y, cell.width + left + right, cell.height};
    prism_scene_region(plan->scene, PRISM_REGION_BIT, bit, reach, name, group->meaning);
}

static double gap_at(const PrismExplainedField *field, unsigned bit)
{
    if (bit % 8 != 0)
        return GROUP_GAP;
    return bit / 8 == field->offset || bit / 8 == field->offset + field->size ? 0 : BYTE_GAP;
}

static void add_group(const PrismFieldPlan *plan, unsigned field_index, unsigned index, PrismRect place,
                      const Tops *tops)
{
    PrismScene *scene = plan->scene;
    const PrismExplainedField *field = &plan->explanation->fields[field_index];
    const PrismBitGroup *group = &plan->explanation->groups[index];
    bool is_blank = prism_has_bit(plan->card->blank_bits, field_index);

    double left = gap_at(field, group->first_bit) / 2, right = gap_at(field, group->first_bit + group->width) / 2;
    PrismRect tile = {place.x + left, place.y, place.width - left - right, place.height};
    PrismColor pencil = prism_color_mix(scene->palette->dim, scene->palette->paper, 0.6);
    if (is_blank)
        prism_scene_stroke(scene, tile, 3, pencil, 1);
    else
        prism_scene_tile(scene, tile, 3, prism_field_tint(scene->look.style, prism_field_shown_kind(field)));
    if (prism_has_bit(plan->card->lit.groups, index))
        prism_scene_stroke(scene, tile, 3, scene->palette->ink, scene->palette->edge == PRISM_NO_COLOR ? 1.3 : 2);

    double step = (place.width - 2 * PRISM_GROUP_PADDING) / group->width;
    for (unsigned i = 0; i < group->width; i++) {
        PrismRect cell = {place.x + PRISM_GROUP_PADDING + i * step, place.y, step, place.height};
        if (!is_blank)
            add_bit(plan, field, group, group->first_bit + i, cell);
        else if (i > 0)
            prism_scene_fill(scene, (PrismRect){cell.x - 0.5, cell.y + cell.height - 6, 1, 5}, 0, pencil);
    }
    if (group->is_open) {
        PrismPen pen = {prism_open_bits_pen.face, prism_open_bits_pen.size, scene->palette->ink};
        prism_scene_center(scene, pen, place, group->name);
    }
    add_label(plan, prism_group_name_pen, scene->palette->dim, place, place.y + BITS_HEIGHT + 4, plan->names[index]);
    if (group->is_inverted)
        add_bar(scene, group->is_open ? prism_open_bits_pen : prism_group_name_pen, place,
                place.y + (group->is_open ? 5 : BITS_HEIGHT + 5), group->name);
    if (!is_blank)
        add_label(plan, prism_label_pen, scene->palette->ink, place, tops->labels, plan->labels[index]);
}

static void add_box(const PrismFieldPlan *plan, unsigned index, PrismRect box)
{
    PrismScene *scene = plan->scene;
    const PrismExplainedField *field = &plan->explanation->fields[index];
    PrismColor fill = prism_field_fill(scene->look.style, prism_field_shown_kind(field));
    bool is_print = scene->look.style == PRISM_STYLE_PRINT;
    if (prism_has_bit(plan->card->blank_bytes, index))
        prism_scene_stroke(scene, box, 7, is_print ? scene->palette->ink : fill, is_print ? 0.8 : 2);
    else
        prism_scene_tile(scene, box, 7, fill);

    if (prism_has_bit(plan->card->lit.fields, index))
        prism_scene_outline(scene, box, 7, 2.5);
    else if (field->state == PRISM_FIELD_AT_FAULT)
        prism_scene_stroke(scene, box, 7, scene->palette->bad, 2.5);
}

static void add_byte(const PrismFieldPlan *plan, unsigned offset, PrismRect box, const Tops *tops)
{
    const PrismPlannedByte *byte = &plan->bytes[offset];
    PrismRect place = {byte->x, box.y, byte->width, box.height};
    if (!prism_has_bit(plan->card->blank_bytes, byte->field)) {
        g_autofree char *digits = prism_byte_text(plan->explanation, offset);
        PrismPen pen = prism_byte_pen(digits);
        pen.color = prism_field_ink(plan->scene->look.style);
        prism_scene_center(plan->scene, pen, place, digits);
    }
    place = (PrismRect){byte->x, tops->bits, 0, BITS_HEIGHT};
    for (unsigned i = byte->first_group; i < byte->first_group + byte->group_count; i++) {
        place.width = plan->group_widths[i];
        add_group(plan, byte->field, i, place, tops);
        place.x += place.width;
    }
}

static void add_name(const PrismFieldPlan *plan, unsigned index, PrismRect line, bool has_badges)
{
    const PrismExplainedField *field = &plan->explanation->fields[index];
    PrismPen pen = prism_field_name_pen;
    pen.color = field->state == PRISM_FIELD_IGNORED ? plan->scene->palette->dim : plan->scene->palette->ink;
    uint32_t badges = has_badges ? plan->card->badges[index] : 0;
    double name_width = prism_scene_measure(plan->scene, pen, field->name), aside = prism_badges_width(badges);
    if (badges) {
        line.x += MAX(line.width - name_width - aside, 0) / 2;
        line.width = name_width;
        prism_badges_add(plan->scene, badges, line.x + line.width + 3, line.y + line.height / 2);
    }
    prism_scene_center(plan->scene, pen, line, field->name);
}

/* The bytes from `first` to `last`, which share a field and a row. */
static void add_piece(const PrismFieldPlan *plan, unsigned first, unsigned last, const Tops *tops)
{
    PrismScene *scene = plan->scene;
    const PrismPlannedByte *start = &plan->bytes[first], *end = &plan->bytes[last];
    const PrismExplainedField *field = &plan->explanation->fields[start->field];
    PrismRect box = {start->x, tops->name + NAME_HEIGHT, end->x + end->width - start->x, BOX_HEIGHT};

    add_name(plan, start->field, (PrismRect){box.x, tops->name, box.width, NAME_HEIGHT - 4}, first == field->offset);
    add_box(plan, start->field, box);
    for (unsigned offset = first; offset <= last; offset++)
        add_byte(plan, offset, box, tops);

    bool is_first = first == field->offset;
    if (is_first && plan->card->detail != PRISM_DETAIL_BYTES && !prism_has_bit(plan->card->blank_bits, start->field)) {
        g_autofree char *label = prism_scene_ellipsize(scene, prism_label_pen, box.width, prism_field_label(field));
        add_label(plan, prism_label_pen, scene->palette->ink, box, tops->labels, label);
    }
    if (!prism_has_bit(plan->card->blank_bytes, start->field)) {
        g_autofree char *name = is_first ? prism_field_text(plan->explanation, field) : NULL;
        bool is_open = !prism_has_bit(plan->card->blank_bits, start->field);
        prism_scene_region(scene, PRISM_REGION_FIELD, start->field, box, name, is_open ? field->why : NULL);
    }
}

/* Returns the top of its bits, which have `band` above them. */
static double add_row(const PrismFieldPlan *plan, unsigned row, double band)
{
    unsigned first = 0, end;
    while (plan->bytes[first].row != row)
        first++;
    bool has_names = false, has_labels = false, has_bits = false;
    for (end = first; end < plan->explanation->length && plan->bytes[end].row == row; end++) {
        const PrismPlannedByte *byte = &plan->bytes[end];
        const PrismExplainedField *field = &plan->explanation->fields[byte->field];
        has_labels |= end == field->offset && *prism_field_label(field) && plan->card->detail != PRISM_DETAIL_BYTES;
        has_bits |= byte->group_count > 0;
        for (unsigned i = byte->first_group; i < byte->first_group + byte->group_count; i++) {
            has_names |= plan->name_widths[i] > 0;
            has_labels |= plan->label_widths[i] > 0;
        }
    }
    Tops tops = {first > 0 ? plan->scene->height + ROW_GAP : 0};
    double boxes_end = tops.name + NAME_HEIGHT + BOX_HEIGHT;
    tops.bits = boxes_end + 6 + band;
    tops.labels = (has_bits ? tops.bits + BITS_HEIGHT : boxes_end) + (has_names                ? 4 + LABEL_HEIGHT
                                                                      : has_bits || has_labels ? 3
                                                                                               : 0);
    for (unsigned i = first; i < end; i++) {
        if (i + 1 == end || plan->bytes[i + 1].field != plan->bytes[i].field) {
            add_piece(plan, first, i, &tops);
            first = i + 1;
        }
    }
    plan->scene->height = tops.labels + (has_labels ? LABEL_HEIGHT : 0);
    return tops.bits;
}

PrismScene *prism_fields_layout(const PrismCard *card, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    PrismExtensions extensions = prism_extensions_find(card);
    PrismFieldPlan plan;
    unsigned rows = prism_field_plan_make(&plan, card, scene, card->width);
    if (rows > 1 && extensions.count > 0)
        rows = prism_field_plan_make(&plan, card, scene, card->width - prism_extensions_margin(&extensions));
    double bits_tops[PRISM_MAX_LENGTH + 1];
    for (unsigned row = 0; row < rows; row++)
        bits_tops[row] = add_row(&plan, row, prism_extensions_band(&extensions, &plan, row));
    /* An arrow that is not revealed yet keeps its room. */
    double width = scene->width + (rows > 1 ? prism_extensions_margin(&extensions) : 0);
    prism_extensions_draw(&extensions, &plan, bits_tops);
    scene->width = width;
    return scene;
}
