/* An instruction's fields as coloured boxes, with their bits and labels below.
 *
 * Each byte is measured alone: its bit groups are widened until their names and labels clear one another. Rows then
 * break between fields, or between bytes where a field is wider than a whole row. */
#include "figure/pieces/card.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FIELD_GAP 6
#define GROUP_GAP 1.5
#define BYTE_GAP 3.0
#define GROUP_PADDING 2.0 /* on each side of its digits */
#define NAME_GAP 4.5
#define LABEL_GAP 6
#define ROW_GAP 14
#define NAME_HEIGHT 22
#define BOX_HEIGHT 50
#define BITS_HEIGHT 26
#define LABEL_HEIGHT 17
#define WIDEST_LABEL 150

/* The width of one bit. */
#define NARROWEST_BIT 8.25
#define USUAL_BIT 11.0
#define WIDEST_BIT 15.0

static const PrismPen field_name_pen = {PRISM_FACE_BOLD, 13};
static const PrismPen group_name_pen = {PRISM_FACE_SANS, 11};
static const PrismPen label_pen = {PRISM_FACE_SANS, 12};

typedef struct {
    unsigned field;
    unsigned first_group, group_count;
    unsigned row;
    double x, width;
} Byte;

typedef struct {
    const PrismCard *card;
    const PrismExplanation *explanation;
    PrismScene *scene;
    Byte bytes[PRISM_MAX_LENGTH + 1];
    const char *names[PRISM_MAX_GROUPS], *labels[PRISM_MAX_GROUPS]; /* the two lines under each group */
    double name_widths[PRISM_MAX_GROUPS], label_widths[PRISM_MAX_GROUPS], group_widths[PRISM_MAX_GROUPS];
    double least_widths[PRISM_MAX_LENGTH + 1]; /* of each field, for its name and label */
    bool has_names, has_labels;                /* in the row that is being added */
} Plan;

/* Under a number of several bytes stands its value, and "low" and "high" move up to where names stand. */
static bool is_long_number(const PrismExplainedField *field)
{
    return field->kind >= PRISM_FIELD_DISP && field->size > 1 && *field->label;
}

static const char *field_label(const PrismExplainedField *field)
{
    for (unsigned i = 0; !is_long_number(field) && i < field->group_count; i++) {
        if (*field->groups[i].label)
            return "";
    }
    return field->label;
}

static double label_width(const Plan *plan, const char *label)
{
    return MIN(prism_scene_measure(plan->scene, label_pen, label), WIDEST_LABEL);
}

static void measure_texts(Plan *plan)
{
    const PrismExplanation *explanation = plan->explanation;
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        const char *label = plan->card->detail == PRISM_DETAIL_BYTES ? "" : field_label(field);
        double name_width = prism_scene_measure(plan->scene, field_name_pen, field->name);
        plan->least_widths[i] = MAX(name_width, label_width(plan, label)) + 2;
        for (unsigned j = 0; j < field->size; j++)
            plan->bytes[field->offset + j].field = i;
    }
    for (unsigned i = 0; plan->card->detail != PRISM_DETAIL_BYTES && i < explanation->group_count; i++) {
        const PrismBitGroup *group = &explanation->groups[i];
        Byte *byte = &plan->bytes[group->first_bit / 8];
        if (byte->group_count++ == 0)
            byte->first_group = i;
        bool moves_up = is_long_number(&explanation->fields[byte->field]);
        plan->names[i] = moves_up ? group->label : group->shows_name ? group->name : "";
        plan->labels[i] = moves_up ? "" : group->label;
        plan->name_widths[i] = prism_scene_measure(plan->scene, group_name_pen, plan->names[i]);
        plan->label_widths[i] = label_width(plan, plan->labels[i]);
    }
}

/* Texts are centred under their groups, and may reach under a neighbour that has none. */
static void make_room(double *widths, const double *texts, unsigned count, double gap)
{
    double room = 0; /* between the last text, or the byte's edge, and this group; negative if that text reaches in */
    int last = -1;
    for (unsigned i = 0; i < count; i++) {
        if (texts[i] == 0) {
            room += widths[i];
            continue;
        }
        if (room < 0) {
            widths[last] -= 2 * room;
            room = 0;
        }
        widths[i] = MAX(widths[i], texts[i] + gap - 2 * room);
        room = (widths[i] - texts[i] - gap) / 2;
        last = (int)i;
    }
    if (room < 0)
        widths[last] -= 2 * room;
}

static void measure_byte(Plan *plan, Byte *byte, double bit_width)
{
    unsigned first = byte->first_group;
    double *widths = plan->group_widths + first;
    for (unsigned i = 0; i < byte->group_count; i++)
        widths[i] = plan->explanation->groups[first + i].width * bit_width + 2 * GROUP_PADDING;
    make_room(widths, plan->label_widths + first, byte->group_count, LABEL_GAP);
    make_room(widths, plan->name_widths + first, byte->group_count, NAME_GAP);

    double sum = 0;
    for (unsigned i = 0; i < byte->group_count; i++)
        sum += widths[i];
    double least = plan->least_widths[byte->field] / plan->explanation->fields[byte->field].size;
    byte->width = ceil(MAX(MAX(sum, least), 5 * bit_width));
    for (unsigned i = 0; i < byte->group_count; i++)
        widths[i] *= byte->width / sum;
}

/* Returns the number of rows. */
static unsigned place_bytes(Plan *plan, double bit_width)
{
    unsigned row = 0;
    double x = 0;
    for (unsigned i = 0; i < plan->explanation->field_count; i++) {
        const PrismExplainedField *field = &plan->explanation->fields[i];
        Byte *bytes = plan->bytes + field->offset;
        double whole = 0;
        for (unsigned j = 0; j < field->size; j++) {
            measure_byte(plan, &bytes[j], bit_width);
            whole += bytes[j].width;
        }
        for (unsigned j = 0; j < field->size; j++) {
            double needed = j == 0 && whole <= plan->card->width ? whole : bytes[j].width;
            if (x > 0 && x + needed > plan->card->width) {
                row++;
                x = 0;
            }
            bytes[j].row = row;
            bytes[j].x = x;
            x += bytes[j].width;
        }
        x += FIELD_GAP;
    }
    return row + 1;
}

/* As few rows as can be, and in them bits as wide as can be. */
static void choose_bit_width(Plan *plan)
{
    unsigned fewest_rows = place_bytes(plan, NARROWEST_BIT);
    double bit_width = plan->card->fills ? WIDEST_BIT : USUAL_BIT;
    while (place_bytes(plan, bit_width) > fewest_rows)
        bit_width -= 0.125;
}

static void add_label(const Plan *plan, PrismPen pen, PrismColor color, PrismRect under, double y, const char *label)
{
    g_autofree char *fitted = prism_scene_ellipsize(plan->scene, pen, WIDEST_LABEL, label);
    double width = prism_scene_measure(plan->scene, pen, fitted);
    pen.color = color;
    prism_scene_text(plan->scene, pen, under.x + (under.width - width) / 2, y + LABEL_HEIGHT / 2.0, fitted);
}

static void add_bit(const Plan *plan, const PrismExplainedField *field, const PrismBitGroup *group, unsigned bit,
                    PrismRect cell)
{
    bool is_set = prism_has_bit(plan->explanation->bytes[bit / 8], 7 - bit % 8);
    prism_scene_center(plan->scene, (PrismPen){PRISM_FACE_MONO, 13, plan->scene->palette->ink}, cell,
                       is_set ? "1" : "0");
    /* Translators: a screen reader's name for a bit, such as "REX, W, bit 3 is 1". */
    g_autofree char *name = g_strdup_printf(_("%s, %s, bit %u is %d"), field->name, group->name, 7 - bit % 8, is_set);
    /* The outer bits take in their group's padding, so that the pointer finds no gap. */
    double left = bit == group->first_bit ? GROUP_PADDING : 0;
    double right = bit + 1 == group->first_bit + group->width ? GROUP_PADDING : 0;
    PrismRect reach = {cell.x - left, cell.y, cell.width + left + right, cell.height};
    prism_scene_region(plan->scene, PRISM_REGION_BIT, bit, reach, name, group->meaning);
}

static double labels_top(const Plan *plan, double bits_top)
{
    return bits_top + BITS_HEIGHT + 3 + (plan->has_names ? LABEL_HEIGHT : 0);
}

static double gap_at(const PrismExplainedField *field, unsigned bit)
{
    if (bit % 8 != 0)
        return GROUP_GAP;
    return bit / 8 == field->offset || bit / 8 == field->offset + field->size ? 0 : BYTE_GAP;
}

static void add_group(const Plan *plan, unsigned field_index, unsigned index, PrismRect place)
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

    double step = (place.width - 2 * GROUP_PADDING) / group->width;
    for (unsigned i = 0; i < group->width; i++) {
        PrismRect cell = {place.x + GROUP_PADDING + i * step, place.y, step, place.height};
        if (!is_blank)
            add_bit(plan, field, group, group->first_bit + i, cell);
        else if (i > 0)
            prism_scene_fill(scene, (PrismRect){cell.x - 0.5, cell.y + cell.height - 6, 1, 5}, 0, pencil);
    }
    add_label(plan, group_name_pen, scene->palette->dim, place, place.y + BITS_HEIGHT + 3, plan->names[index]);
    if (!is_blank)
        add_label(plan, label_pen, scene->palette->ink, place, labels_top(plan, place.y), plan->labels[index]);
}

static void add_box(const Plan *plan, unsigned index, PrismRect box)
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

static void add_byte(const Plan *plan, unsigned offset, PrismRect box)
{
    const Byte *byte = &plan->bytes[offset];
    PrismRect place = {byte->x, box.y, byte->width, box.height};
    if (!prism_has_bit(plan->card->blank_bytes, byte->field)) {
        g_autofree char *digits = prism_hex(plan->explanation->bytes + offset, 1, TRUE);
        PrismPen pen = {PRISM_FACE_MONO_BOLD, 24, prism_field_ink(plan->scene->look.style)};
        prism_scene_center(plan->scene, pen, place, digits);
    }
    place = (PrismRect){byte->x, box.y + BOX_HEIGHT + 6, 0, BITS_HEIGHT};
    for (unsigned i = byte->first_group; i < byte->first_group + byte->group_count; i++) {
        place.width = plan->group_widths[i];
        add_group(plan, byte->field, i, place);
        place.x += place.width;
    }
}

static double row_height(const Plan *plan)
{
    double boxes = NAME_HEIGHT + BOX_HEIGHT;
    if (plan->card->detail == PRISM_DETAIL_BYTES)
        return boxes;
    return labels_top(plan, boxes + 6) + (plan->has_labels ? LABEL_HEIGHT : 0);
}

/* The bytes from `first` to `last`, which share a field and a row. */
static void add_piece(const Plan *plan, unsigned first, unsigned last, double top)
{
    PrismScene *scene = plan->scene;
    const Byte *start = &plan->bytes[first], *end = &plan->bytes[last];
    const PrismExplainedField *field = &plan->explanation->fields[start->field];
    PrismRect box = {start->x, top + NAME_HEIGHT, end->x + end->width - start->x, BOX_HEIGHT};

    PrismPen pen = field_name_pen;
    pen.color = field->state == PRISM_FIELD_IGNORED ? scene->palette->dim : scene->palette->ink;
    prism_scene_center(scene, pen, (PrismRect){box.x, top, box.width, NAME_HEIGHT - 4}, field->name);
    add_box(plan, start->field, box);
    for (unsigned offset = first; offset <= last; offset++)
        add_byte(plan, offset, box);

    bool is_first = first == field->offset;
    if (is_first && plan->card->detail != PRISM_DETAIL_BYTES && !prism_has_bit(plan->card->blank_bits, start->field)) {
        g_autofree char *label = prism_scene_ellipsize(scene, label_pen, box.width, field_label(field));
        add_label(plan, label_pen, scene->palette->ink, box, labels_top(plan, box.y + BOX_HEIGHT + 6), label);
    }
    if (!prism_has_bit(plan->card->blank_bytes, start->field)) {
        g_autofree char *digits = prism_hex(plan->explanation->bytes + field->offset, field->size, TRUE);
        g_autofree char *name = is_first ? g_strdup_printf("%s: %s", field->name, digits) : NULL;
        bool is_open = !prism_has_bit(plan->card->blank_bits, start->field);
        prism_scene_region(scene, PRISM_REGION_FIELD, start->field, box, name, is_open ? field->why : NULL);
    }
}

/* The row that starts with byte `first`. Returns the byte after it. */
static unsigned add_row(Plan *plan, unsigned first)
{
    unsigned end = first;
    plan->has_names = plan->has_labels = false;
    for (; end < plan->explanation->length && plan->bytes[end].row == plan->bytes[first].row; end++) {
        const Byte *byte = &plan->bytes[end];
        const PrismExplainedField *field = &plan->explanation->fields[byte->field];
        plan->has_labels |= end == field->offset && *field_label(field);
        for (unsigned i = byte->first_group; i < byte->first_group + byte->group_count; i++) {
            plan->has_names |= plan->name_widths[i] > 0;
            plan->has_labels |= plan->label_widths[i] > 0;
        }
    }
    double top = first > 0 ? plan->scene->height + ROW_GAP : 0;
    for (unsigned i = first; i < end; i++) {
        if (i + 1 == end || plan->bytes[i + 1].field != plan->bytes[i].field) {
            add_piece(plan, first, i, top);
            first = i + 1;
        }
    }
    plan->scene->height = top + row_height(plan);
    return end;
}

PrismScene *prism_fields_layout(const PrismCard *card, const PrismLook *look)
{
    Plan plan = {card, card->explanation, prism_scene_new(look)};
    measure_texts(&plan);
    choose_bit_width(&plan);
    for (unsigned first = 0; first < plan.explanation->length;)
        first = add_row(&plan, first);
    return plan.scene;
}
