#include "figure/pieces/staircase.h"

#include <math.h>

#define WIDEST_CELL 28
#define NARROWEST_CELL 17
#define CHIP_HEIGHT 22
#define ROW_GAP 4
#define HEADING_HEIGHT 24
#define TEXT_GAP 10
#define TEXT_LINE 18

typedef struct {
    const PrismOverlap *overlap;
    PrismScene *scene;
    double width, cell;
    bool has_text_column; /* beside all the bytes; otherwise each text goes where its row has room */
} Staircase;

static PrismPen text_pen(const PrismScene *scene, const PrismOverlapRow *row)
{
    return row->is_instruction ? (PrismPen){PRISM_FACE_MONO, 13, scene->palette->ink}
                               : (PrismPen){PRISM_FACE_SANS, 13, scene->palette->dim};
}

static void add_bytes(const Staircase *stairs, const PrismOverlapRow *row, double y)
{
    PrismScene *scene = stairs->scene;
    PrismPen pen = {PRISM_FACE_MONO, MIN(12.5, stairs->cell * 0.6), prism_field_ink(scene->look.style)};
    for (const PrismField *field = row->fields; field < row->fields + row->field_count; field++) {
        unsigned first = row->offset + field->offset;
        prism_scene_tile(scene, (PrismRect){first * stairs->cell, y, field->size * stairs->cell - 2, CHIP_HEIGHT}, 4,
                         prism_field_fill(scene->look.style, field->kind));
        for (unsigned at = first; at < first + field->size; at++) {
            g_autofree char *digits = prism_hex(stairs->overlap->bytes + at, 1, TRUE);
            prism_scene_center(scene, pen, (PrismRect){at * stairs->cell, y, stairs->cell - 2, CHIP_HEIGHT}, digits);
        }
    }
}

/* Returns its height. */
static double add_row(const Staircase *stairs, unsigned index, double y)
{
    const PrismOverlapRow *row = &g_array_index(stairs->overlap->rows, PrismOverlapRow, index);
    PrismScene *scene = stairs->scene;
    PrismPen pen = text_pen(scene, row);
    double needed = prism_scene_measure(scene, pen, row->text), height = CHIP_HEIGHT, left = row->offset * stairs->cell;
    double after =
        (stairs->has_text_column ? stairs->overlap->length : row->offset + row->length) * stairs->cell + TEXT_GAP;
    add_bytes(stairs, row, y);
    if (after + needed <= stairs->width)
        prism_scene_text(scene, pen, after, y + height / 2, row->text);
    else if (needed + TEXT_GAP <= left)
        prism_scene_text(scene, pen, left - TEXT_GAP - needed, y + height / 2, row->text);
    else {
        double x = CLAMP(stairs->width - needed - 1, 0, left);
        height +=
            prism_scene_paragraph(scene, pen, (PrismRect){x, y + height, stairs->width - x, TEXT_LINE}, row->text);
    }
    g_autofree char *digits = prism_hex(stairs->overlap->bytes + row->offset, row->length, TRUE);
    g_autofree char *name = g_strdup_printf("%s: %s", digits, row->text);
    prism_scene_region(scene, PRISM_REGION_ROW, index,
                       (PrismRect){left, y, row->length * stairs->cell - 2, CHIP_HEIGHT}, name,
                       stairs->overlap->headings[row->strand]);
    g_string_append_printf(scene->description, "%s\n", name);
    return height;
}

PrismScene *prism_staircase_layout(const PrismOverlap *overlap, double width, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    const PrismOverlapRow *rows = (const PrismOverlapRow *)overlap->rows->data;
    double widest = 0, y = 0;
    for (unsigned i = 0; i < overlap->rows->len; i++)
        widest = MAX(widest, prism_scene_measure(scene, text_pen(scene, &rows[i]), rows[i].text));
    double beside = floor((width - widest - TEXT_GAP) / overlap->length);
    Staircase stairs = {overlap, scene, .has_text_column = beside >= NARROWEST_CELL + 4};
    stairs.cell = CLAMP(stairs.has_text_column ? beside : floor(width / overlap->length), NARROWEST_CELL, WIDEST_CELL);
    stairs.width = MAX(width, overlap->length * stairs.cell);

    for (unsigned i = 0; i < overlap->rows->len; i++) {
        if (i == 0 || rows[i].strand != rows[i - 1].strand) {
            const char *heading = overlap->headings[rows[i].strand];
            y += i ? ROW_GAP : 0;
            prism_scene_text(scene, (PrismPen){PRISM_FACE_BOLD, 12, scene->palette->dim}, 0,
                             y + HEADING_HEIGHT / 2.0 - 2, heading);
            g_string_append_printf(scene->description, "%s:\n", heading);
            y += HEADING_HEIGHT;
        }
        y += add_row(&stairs, i, y) + ROW_GAP;
    }
    prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 13, scene->palette->ink},
                          (PrismRect){0, y + ROW_GAP, stairs.width, TEXT_LINE}, overlap->ending);
    g_string_append_printf(scene->description, "%s\n", overlap->ending);
    return scene;
}
