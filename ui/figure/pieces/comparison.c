#include "figure/pieces/comparison.h"
#include "explain/placeholder.h"
#include "figure/pieces/chips.h"
#include "figure/pieces/lit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define CHIP_SIZE 12
#define CHIP_GAP 3
#define BIT_SIZE 11
#define BITS_HEIGHT 19
#define NAME_SIZE 9.5
#define NAME_HEIGHT 13
#define BIT_GROUP_GAP 4
#define LINE_HEIGHT 20
#define ROW_PADDING 7
#define NARROWEST_CAPTION 250

static void row_clear(gpointer data)
{
    PrismComparedRow *row = data;
    g_free(row->caption);
    g_free(row->code);
    g_clear_pointer(&row->explanation, prism_explanation_unref);
}

GArray *prism_compared_rows_new(void)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(PrismComparedRow));
    g_array_set_clear_func(rows, row_clear);
    return rows;
}

unsigned prism_chip_fields(const PrismExplanation *explanation, unsigned offset, PrismField *fields)
{
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        fields[i] = (PrismField){prism_field_shown_kind(field), offset + field->offset, field->size,
                                 field->state == PRISM_FIELD_PLACEHOLDER ? PRISM_OPEN_FIELD : PRISM_ANY};
    }
    return explanation->field_count;
}

void prism_compared_rows_add_own(GArray *rows, const PrismExplanation *explanation)
{
    unsigned length = explanation->length;
    PrismComparedRow row = {
        .caption = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u byte: as written", "%u bytes: as written", length),
                                   length),
    };
    memcpy(row.bytes, explanation->bytes, length);
    row.field_count = prism_chip_fields(explanation, 0, row.fields);
    g_array_append_val(rows, row);
}

void prism_compared_rows_add_alternative(GArray *rows, const PrismExplanation *explanation,
                                         const PrismAlternative *alternative)
{
    unsigned length = alternative->encoding.length;
    PrismComparedRow row = {
        .marked = alternative->is_other_instruction ? 0 : alternative->differing,
        .caption = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u byte: %s", "%u bytes: %s", length), length,
                                   alternative->why),
        .code = g_strdup(alternative->text),
        .has_button = true,
    };
    memcpy(row.bytes, alternative->encoding.bytes, length);
    row.field_count = prism_alternative_fields(explanation, &alternative->encoding, row.fields);
    g_array_append_val(rows, row);
}

void prism_compared_rows_add_reading(GArray *rows, const PrismReading *reading)
{
    PrismComparedRow row = {.caption = g_strdup_printf(_("%d-bit mode: %s"), reading->mode, reading->sentence),
                            .code = g_strdup(reading->text)};
    memcpy(row.bytes, reading->bytes, reading->length);
    for (unsigned i = 0, offset = 0; i < reading->pieces->len; i++) {
        const PrismExplanation *piece = reading->pieces->pdata[i];
        row.field_count += prism_chip_fields(piece, offset, row.fields + row.field_count);
        offset += piece->length;
    }
    g_array_append_val(rows, row);
}

typedef struct {
    const PrismComparison *comparison;
    PrismScene *scene;
    /* A column for each PrismFieldKind, in that order, which is the order in which they are stored. */
    double column_x[PRISM_FIELD_IMM + 2];
    bool is_lined_up;
    double chips_width, text_right;
    PrismRect button;
} ComparisonPlan;

static const char *const kind_names[] = {N_("Prefix"), "REX",   "REX2", "VEX",      "XOP",     "EVEX",
                                         N_("Opcode"), "ModRM", "SIB",  N_("Disp"), N_("Rel"), N_("Imm")};

/* The kinds that share a column give it a heading such as "VEX/EVEX". */
static char *column_heading(const ComparisonPlan *plan, unsigned column)
{
    const GArray *rows = plan->comparison->rows;
    unsigned kinds = 0;
    for (guint i = 0; i < rows->len; i++) {
        const PrismComparedRow *row = &g_array_index(rows, PrismComparedRow, i);
        for (unsigned j = 0, at = 0; j < row->field_count; j++) {
            at = prism_next_column(at, row->fields[j].kind);
            if (at == column && row->fields[j].kind <= PRISM_FIELD_IMM)
                kinds |= 1U << row->fields[j].kind;
        }
    }
    GString *heading = g_string_new(NULL);
    for (unsigned kind = 0; kind < G_N_ELEMENTS(kind_names); kind++) {
        if (prism_has_bit(kinds, kind))
            g_string_append_printf(heading, heading->len ? "/%s" : "%s", _(kind_names[kind]));
    }
    return g_string_free(heading, FALSE);
}

static const PrismPen heading_pen = {PRISM_FACE_BOLD, 11};

bool prism_compared_group_differs(const PrismComparedRow *row, const PrismBitGroup *group)
{
    unsigned from_top = (uint8_t)(row->differing_bits[group->first_bit / 8] << group->first_bit % 8);
    return from_top >> (8 - group->width);
}

/* Numbers and prefixes are read as wholes, and a field of several bytes would need too much room. */
static const PrismExplainedField *field_with_bits(const PrismComparedRow *row, unsigned index)
{
    const PrismExplainedField *field = row->explanation ? &row->explanation->fields[index] : NULL;
    return field && field->size == 1 && field->kind > PRISM_FIELD_PREFIX && field->kind < PRISM_FIELD_DISP ? field
                                                                                                           : NULL;
}

static double field_width(const PrismScene *scene, const PrismComparedRow *row, unsigned index)
{
    const PrismExplainedField *field = field_with_bits(row, index);
    if (!field)
        return prism_chip_width(scene, row->fields[index].size, CHIP_SIZE) + (row->explanation ? 2 * BIT_GROUP_GAP : 0);
    return ceil(prism_scene_measure(scene, (PrismPen){PRISM_FACE_MONO, BIT_SIZE}, "00000000")) +
           (field->group_count + 1) * BIT_GROUP_GAP;
}

static void add_bits(PrismScene *part, const PrismComparedRow *row, const PrismExplainedField *field, double x,
                     double y)
{
    for (const PrismBitGroup *group = field->groups; group < field->groups + field->group_count; group++) {
        char digits[9] = "";
        for (unsigned i = 0; i < group->width; i++)
            digits[i] = prism_has_bit(group->value, group->width - 1 - i) ? '1' : '0';
        bool differs = prism_compared_group_differs(row, group);
        PrismPen pen = {differs ? PRISM_FACE_MONO_BOLD : PRISM_FACE_MONO, BIT_SIZE,
                        differs ? part->palette->ink : part->palette->dim};
        double width = prism_scene_text(part, pen, x, y + BITS_HEIGHT / 2.0, digits);
        if (differs)
            prism_scene_fill(part, (PrismRect){x, y + BITS_HEIGHT - 2, width, 1.5}, 0, pen.color);
        x += width + BIT_GROUP_GAP;
    }
}

/* Without columns, and so without their headings, each field has its name below it. */
static const char *own_name(const ComparisonPlan *plan, const PrismField *field)
{
    bool is_named = plan->comparison->names_columns && !plan->is_lined_up && field->kind <= PRISM_FIELD_IMM;
    return is_named ? _(kind_names[field->kind]) : NULL;
}

static void plan_columns(ComparisonPlan *plan)
{
    const GArray *rows = plan->comparison->rows;
    double widths[PRISM_FIELD_IMM + 1] = {0}, widest_row = 0;
    for (guint i = 0; i < rows->len; i++) {
        const PrismComparedRow *row = &g_array_index(rows, PrismComparedRow, i);
        double own[PRISM_FIELD_IMM + 1] = {0}, whole = 0;
        for (unsigned j = 0, column = 0; j < row->field_count; j++) {
            double width = field_width(plan->scene, row, j) + CHIP_GAP;
            column = prism_next_column(column, row->fields[j].kind);
            own[column] += width;
            widths[column] = MAX(widths[column], own[column]);
            whole += width;
        }
        widest_row = MAX(widest_row, whole);
    }
    for (unsigned column = 0; column <= PRISM_FIELD_IMM; column++) {
        if (widths[column] > 0 && plan->comparison->names_columns) {
            g_autofree char *heading = column_heading(plan, column);
            widths[column] = MAX(widths[column], ceil(prism_scene_measure(plan->scene, heading_pen, heading)) + 8);
        }
        plan->column_x[column + 1] = plan->column_x[column] + widths[column];
    }
    double lined_up_width = plan->column_x[PRISM_FIELD_IMM + 1];
    plan->is_lined_up = plan->comparison->lines_up && lined_up_width <= plan->text_right;
    double loose_width = plan->comparison->names_columns ? plan->text_right : MIN(widest_row, plan->text_right);
    plan->chips_width = plan->is_lined_up ? lined_up_width : loose_width;
}

static void add_headings(const ComparisonPlan *plan)
{
    PrismPen pen = heading_pen;
    pen.color = plan->scene->palette->ink;
    for (unsigned column = 0; column <= PRISM_FIELD_IMM; column++) {
        g_autofree char *heading = column_heading(plan, column);
        prism_scene_text(plan->scene, pen, plan->column_x[column], 8, heading);
    }
}

static void add_chips(const ComparisonPlan *plan, PrismScene *part, const PrismComparedRow *row)
{
    double x = 0, y = 0;
    for (unsigned i = 0, column = 0; i < row->field_count; i++) {
        const PrismField *field = &row->fields[i];
        const char *name = own_name(plan, field);
        PrismPen name_pen = {PRISM_FACE_SANS, NAME_SIZE, part->palette->ink};
        double name_width = name ? ceil(prism_scene_measure(part, name_pen, name)) + 2 : 0;
        double width = MAX(field_width(part, row, i), name_width), inset = (width - field_width(part, row, i)) / 2;
        column = prism_next_column(column, field->kind);
        if (plan->is_lined_up) {
            x = MAX(x, plan->column_x[column]);
        } else if (x > 0 && x + width > plan->chips_width) {
            x = 0;
            y = ceil(part->height) + CHIP_GAP;
        }
        PrismRect chip = prism_chip_add(part, field->kind, prism_shown_bytes(row->bytes, field), field->size, CHIP_SIZE,
                                        x + inset, y);
        if (name)
            prism_scene_center(part, name_pen, (PrismRect){x, y + chip.height + 2, width, NAME_HEIGHT}, name);
        if (row->marked >> field->offset & ((1U << field->size) - 1))
            prism_scene_outline(part, chip, CHIP_SIZE / 3.0, 1.8);
        if (field_with_bits(row, i))
            add_bits(part, row, field_with_bits(row, i), x, y + chip.height);
        x += width + CHIP_GAP;
    }
}

static PrismScene *lay_out_row(const ComparisonPlan *plan, const PrismComparedRow *row, bool is_blank)
{
    const PrismPalette *palette = plan->scene->palette;
    PrismScene *part = prism_scene_new(&plan->scene->look), *answer = prism_scene_new(&part->look);
    add_chips(plan, answer, row);

    double x = plan->chips_width + 16;
    PrismRect line = {x, 0, plan->text_right - x, LINE_HEIGHT};
    if (line.width < NARROWEST_CAPTION)
        line = (PrismRect){0, ceil(answer->height) + 3, plan->text_right, LINE_HEIGHT};
    if (row->explanation) {
        line.y += prism_scene_paragraph(part, (PrismPen){PRISM_FACE_MONO, 14, palette->ink}, line, row->code);
        line.height -= 2;
        prism_scene_paragraph(answer, (PrismPen){PRISM_FACE_SANS, 12, palette->dim}, line, row->caption);
    } else {
        line.y += prism_scene_paragraph(answer, (PrismPen){PRISM_FACE_SANS, 13.5, palette->ink}, line, row->caption);
        line.height -= 2;
        prism_scene_paragraph(answer, (PrismPen){PRISM_FACE_MONO, 12, palette->dim}, line, row->code);
    }
    /* What is not revealed yet keeps its room. */
    part->height = MAX(part->height, answer->height);
    if (is_blank)
        prism_scene_free(answer);
    else
        prism_scene_take(part, answer, 0, 0);
    return part;
}

static void add_row(const ComparisonPlan *plan, unsigned index)
{
    const PrismComparedRow *row = &g_array_index(plan->comparison->rows, PrismComparedRow, index);
    PrismScene *scene = plan->scene;
    PrismScene *part = lay_out_row(plan, row, index + plan->comparison->blank_rows >= plan->comparison->rows->len);
    double top = ceil(scene->height) + (scene->height > 0 ? ROW_PADDING : 0);
    if (top > 0)
        prism_scene_fill(scene, (PrismRect){0, top, plan->comparison->width, 1}, 0, scene->palette->rule);
    PrismRect rect = {0, top + (top > 0 ? ROW_PADDING + 1 : 0), plan->text_right, ceil(part->height)};
    prism_scene_take(scene, part, 0, rect.y);

    const PrismField *last = &row->fields[row->field_count - 1];
    g_autofree char *digits = prism_hex(row->bytes, last->offset + last->size, TRUE);
    g_autofree char *words = g_strjoin(" · ", digits, row->caption, row->code, NULL);
    g_string_append_printf(scene->description, "%s\n", words);
    if (row->has_button && plan->comparison->button) {
        PrismRect button = plan->button;
        button.y = rect.y + MAX(rect.height - button.height, 0) / 2;
        prism_scene_region(scene, PRISM_REGION_ROW_BUTTON, index, button, plan->comparison->button, words);
        scene->height = MAX(scene->height, button.y + button.height);
    } else {
        prism_scene_region(scene, PRISM_REGION_ROW, index, rect, words, NULL);
    }
}

PrismScene *prism_comparison_layout(const PrismComparison *comparison, const PrismLook *look)
{
    ComparisonPlan plan = {comparison, prism_scene_new(look), .text_right = comparison->width};
    if (comparison->button) {
        double width = ceil(prism_scene_measure(plan.scene, (PrismPen){PRISM_FACE_BOLD, 16}, comparison->button)) + 36;
        plan.button = (PrismRect){comparison->width - width, 0, width, 34};
        plan.text_right -= width + 12;
    }
    plan_columns(&plan);
    if (plan.is_lined_up && comparison->names_columns)
        add_headings(&plan);
    for (unsigned i = 0; i < comparison->rows->len; i++)
        add_row(&plan, i);
    plan.scene->width = MAX(plan.scene->width, comparison->width);
    return plan.scene;
}
