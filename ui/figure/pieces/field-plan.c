#include "figure/pieces/field-plan.h"
#include "figure/pieces/badges.h"

#include <math.h>

#define FIELD_GAP 6
#define NAME_GAP 4.5
#define LABEL_GAP 6

/* The width of one bit. */
#define NARROWEST_BIT 8.25
#define USUAL_BIT 11.0
#define WIDEST_BIT 15.0
#define BIT_STEP 0.125

const PrismPen prism_field_name_pen = {PRISM_FACE_BOLD, 13};
const PrismPen prism_group_name_pen = {PRISM_FACE_SANS, 11};
const PrismPen prism_label_pen = {PRISM_FACE_SANS, 12};
const PrismPen prism_open_bits_pen = {PRISM_FACE_BOLD, 12.5};

PrismPen prism_byte_pen(const char *text)
{
    return strchr(text, ' ') ? (PrismPen){PRISM_FACE_SANS, 15} : (PrismPen){PRISM_FACE_MONO_BOLD, 24};
}

/* Under a number of several bytes stands its value, and "low" and "high" move up to where names stand. */
static bool is_long_number(const PrismExplainedField *field)
{
    return field->kind >= PRISM_FIELD_DISP && field->size > 1 && *field->label;
}

const char *prism_field_label(const PrismExplainedField *field)
{
    for (unsigned i = 0; !is_long_number(field) && i < field->group_count; i++) {
        if (*field->groups[i].label)
            return "";
    }
    return field->label;
}

static double label_width(const PrismFieldPlan *plan, const char *label)
{
    return MIN(prism_scene_measure(plan->scene, prism_label_pen, label), PRISM_WIDEST_LABEL);
}

static void measure_texts(PrismFieldPlan *plan)
{
    const PrismExplanation *explanation = plan->explanation;
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        const char *label = plan->card->detail == PRISM_DETAIL_BYTES ? "" : prism_field_label(field);
        double name_width = prism_scene_measure(plan->scene, prism_field_name_pen, field->name) +
                            (plan->card->badges[i] ? prism_badges_width(plan->card->badges[i]) + 2 : 0);
        plan->least_widths[i] = MAX(name_width, label_width(plan, label)) + 2;
        for (unsigned j = 0; j < field->size; j++)
            plan->bytes[field->offset + j].field = i;
    }
    for (unsigned i = 0; plan->card->detail != PRISM_DETAIL_BYTES && i < explanation->group_count; i++) {
        const PrismBitGroup *group = &explanation->groups[i];
        PrismPlannedByte *byte = &plan->bytes[group->first_bit / 8];
        if (byte->group_count++ == 0)
            byte->first_group = i;
        bool moves_up = is_long_number(&explanation->fields[byte->field]);
        plan->names[i] = moves_up ? group->label : group->shows_name && !group->is_open ? group->name : "";
        plan->labels[i] = moves_up ? "" : group->label;
        plan->name_widths[i] = prism_scene_measure(plan->scene, prism_group_name_pen, plan->names[i]);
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

static void measure_byte(PrismFieldPlan *plan, PrismPlannedByte *byte, double bit_width)
{
    unsigned first = byte->first_group;
    double *widths = plan->group_widths + first;
    for (unsigned i = 0; i < byte->group_count; i++) {
        const PrismBitGroup *group = &plan->explanation->groups[first + i];
        double name_width = group->is_open ? prism_scene_measure(plan->scene, prism_open_bits_pen, group->name) + 4 : 0;
        widths[i] = MAX(group->width * bit_width, name_width) + 2 * PRISM_GROUP_PADDING;
    }
    make_room(widths, plan->label_widths + first, byte->group_count, LABEL_GAP);
    make_room(widths, plan->name_widths + first, byte->group_count, NAME_GAP);

    double sum = 0;
    for (unsigned i = 0; i < byte->group_count; i++)
        sum += widths[i];
    double least = plan->least_widths[byte->field] / plan->explanation->fields[byte->field].size;
    const char *stand_in = plan->explanation->stand_ins[byte - plan->bytes];
    if (stand_in)
        least = MAX(least, prism_scene_measure(plan->scene, prism_byte_pen(stand_in), stand_in) + 16);
    byte->width = ceil(MAX(MAX(sum, least), 5 * bit_width));
    for (unsigned i = 0; i < byte->group_count; i++)
        widths[i] *= byte->width / sum;
}

static double measure_field(PrismFieldPlan *plan, const PrismExplainedField *field, double bit_width)
{
    double whole = 0;
    for (unsigned offset = field->offset; offset < field->offset + field->size; offset++) {
        measure_byte(plan, &plan->bytes[offset], bit_width);
        whole += plan->bytes[offset].width;
    }
    return whole;
}

/* Opcodes end together, so that an escape byte does not shift the one that counts. */
static double aligned_left(const PrismAlignment *alignment, unsigned column, double whole)
{
    return alignment->lefts[column] + (column == PRISM_FIELD_OPCODE ? alignment->widths[column] - whole : 0);
}

/* Returns the number of rows. */
static unsigned place_bytes(PrismFieldPlan *plan, double bit_width)
{
    const PrismAlignment *alignment = plan->card->alignment;
    unsigned row = 0;
    double x = 0;
    for (unsigned i = 0, column = 0; i < plan->explanation->field_count; i++) {
        const PrismExplainedField *field = &plan->explanation->fields[i];
        PrismPlannedByte *bytes = plan->bytes + field->offset;
        double whole = measure_field(plan, field, bit_width);
        column = prism_next_column(column, field->kind);
        if (alignment && alignment->breaks && column == PRISM_FIELD_OPCODE && x > 0) {
            row++;
            x = 0;
        }
        if (alignment && aligned_left(alignment, column, whole) + whole <= plan->width)
            x = MAX(x, aligned_left(alignment, column, whole));
        for (unsigned j = 0; j < field->size; j++) {
            double needed = j == 0 && whole <= plan->width ? whole : bytes[j].width;
            if (x > 0 && x + needed > plan->width) {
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
unsigned prism_field_plan_make(PrismFieldPlan *plan, const PrismCard *card, PrismScene *scene, double width)
{
    *plan = (PrismFieldPlan){card, card->explanation, scene, width};
    measure_texts(plan);
    if (card->alignment)
        return place_bytes(plan, card->alignment->bit_width);
    unsigned fewest_rows = place_bytes(plan, NARROWEST_BIT);
    double bit_width = card->fills ? WIDEST_BIT : USUAL_BIT;
    while (place_bytes(plan, bit_width) > fewest_rows)
        bit_width -= BIT_STEP;
    return fewest_rows;
}

/* Fills in the columns for its bit width. Returns whether they fit. */
static bool fit_columns(PrismAlignment *alignment, PrismFieldPlan *plans, unsigned count)
{
    memset(alignment->widths, 0, sizeof alignment->widths);
    for (PrismFieldPlan *plan = plans; plan < plans + count; plan++) {
        double own[PRISM_FIELD_IMM + 1] = {0};
        for (unsigned i = 0, column = 0; i < plan->explanation->field_count; i++) {
            const PrismExplainedField *field = &plan->explanation->fields[i];
            column = prism_next_column(column, field->kind);
            own[column] += (own[column] > 0 ? FIELD_GAP : 0) + measure_field(plan, field, alignment->bit_width);
            alignment->widths[column] = MAX(alignment->widths[column], own[column]);
        }
    }
    double x = 0, right = 0;
    for (unsigned column = 0; column <= PRISM_FIELD_IMM; column++) {
        x = alignment->breaks && column == PRISM_FIELD_OPCODE ? 0 : x;
        alignment->lefts[column] = x;
        x += alignment->widths[column] > 0 ? alignment->widths[column] + FIELD_GAP : 0;
        right = MAX(right, x - FIELD_GAP);
    }
    return right <= plans->width;
}

PrismAlignment prism_cards_align(const PrismCard *cards, unsigned count, const PrismLook *look)
{
    g_autoptr(PrismScene) scene = prism_scene_new(look);
    g_autofree PrismFieldPlan *plans = g_new(PrismFieldPlan, count);
    for (unsigned i = 0; i < count; i++)
        prism_field_plan_make(&plans[i], &cards[i], scene, cards[i].width);

    /* Numbers come last, and may wrap without harm to what is compared. */
    PrismAlignment alignment = {NARROWEST_BIT};
    fit_columns(&alignment, plans, count);
    alignment.breaks = alignment.lefts[PRISM_FIELD_SIB] - FIELD_GAP > cards->width;
    alignment.bit_width = cards->fills ? WIDEST_BIT : USUAL_BIT;
    while (!fit_columns(&alignment, plans, count) && alignment.bit_width > NARROWEST_BIT)
        alignment.bit_width -= BIT_STEP;
    return alignment;
}
