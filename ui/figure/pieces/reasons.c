/* A row for each field: its name, its bytes, and why it is what it is. Notes follow. */
#include "explain/placeholder.h"
#include "figure/pieces/card.h"
#include "figure/pieces/chips.h"

#include <math.h>

#define CHIP_SIZE 12
#define LINE_HEIGHT 20
#define ROW_PADDING 5
#define COLUMN_GAP 12
/* With less room than this beside the bytes, sentences go below them. */
#define NARROWEST_SENTENCE 260

typedef struct {
    double padding;
    double chips_x, chips_width;
    PrismRect sentence; /* its first line, from the top of a row's contents */
} Columns;

static Columns plan_columns(const PrismScene *scene, const PrismCard *card, double padding)
{
    double name_width = 0;
    unsigned most_bytes = 1;
    for (unsigned i = 0; i < card->explanation->field_count; i++) {
        const PrismExplainedField *field = &card->explanation->fields[i];
        name_width = MAX(name_width, prism_scene_measure(scene, (PrismPen){PRISM_FACE_BOLD, 13}, field->name));
        most_bytes = MAX(most_bytes, field->size);
    }
    Columns columns = {padding, padding + ceil(name_width) + COLUMN_GAP,
                       prism_chip_width(scene, MIN(most_bytes, 4), CHIP_SIZE)};
    double right = card->width - padding, x = columns.chips_x + columns.chips_width + COLUMN_GAP;
    if (right - x >= NARROWEST_SENTENCE) {
        columns.sentence = (PrismRect){x, 0, right - x, LINE_HEIGHT};
    } else {
        columns.chips_width = right - columns.chips_x;
        columns.sentence = (PrismRect){padding, LINE_HEIGHT + 2, right - padding, LINE_HEIGHT};
    }
    return columns;
}

static PrismScene *row_contents(const PrismCard *card, const PrismLook *look, const Columns *columns, unsigned index)
{
    const PrismExplainedField *field = &card->explanation->fields[index];
    PrismScene *row = prism_scene_new(look);
    prism_scene_text(row, (PrismPen){PRISM_FACE_BOLD, 13, row->palette->ink}, columns->padding, LINE_HEIGHT / 2.0,
                     field->name);
    PrismField chip = {prism_field_shown_kind(field), field->offset, field->size,
                       field->state == PRISM_FIELD_PLACEHOLDER ? PRISM_OPEN_FIELD : PRISM_ANY};
    double chips_height = prism_chips_add(&(PrismChips){card->explanation->bytes, &chip, 1, CHIP_SIZE}, row,
                                          columns->chips_x, 0, columns->chips_width);
    PrismRect line = columns->sentence;
    if (line.y > 0)
        line.y = chips_height + 2;
    prism_scene_paragraph(row, (PrismPen){PRISM_FACE_SANS, 13.5, row->palette->ink}, line, field->why);
    return row;
}

static void add_row(PrismScene *scene, const PrismCard *card, const Columns *columns, unsigned index)
{
    const PrismExplainedField *field = &card->explanation->fields[index];
    PrismScene *row = row_contents(card, &scene->look, columns, index);
    PrismRect rect = {0, scene->height, card->width, ceil(row->height) + 2 * ROW_PADDING};
    if (prism_has_bit(card->blank_bits, index)) {
        prism_scene_free(row);
    } else {
        if (prism_has_bit(card->lit.fields, index))
            prism_scene_fill(scene, (PrismRect){0, rect.y + 1, rect.width, rect.height - 2}, 6,
                             scene->palette->selection);
        prism_scene_take(scene, row, 0, rect.y + ROW_PADDING);
        g_autofree char *name = g_strdup_printf("%s: %s", field->name, field->why);
        prism_scene_region(scene, PRISM_REGION_REASON, index, rect, name, NULL);
    }
    scene->height = rect.y + rect.height;
}

static void add_note(PrismScene *scene, const PrismCard *card, const Columns *columns, unsigned index)
{
    const char *note = card->explanation->notes[index];
    PrismScene *row = prism_scene_new(&scene->look);
    PrismRect line = {columns->padding, 0, card->width - 2 * columns->padding, LINE_HEIGHT};
    double height = prism_scene_paragraph(row, (PrismPen){PRISM_FACE_SANS, 13.5, row->palette->dim}, line, note);
    PrismRect rect = {0, scene->height, card->width, height + 2 * ROW_PADDING};
    /* A note could give away a field that is still blank. */
    if (card->blank_bits) {
        prism_scene_free(row);
    } else {
        prism_scene_take(scene, row, 0, rect.y + ROW_PADDING);
        prism_scene_region(scene, PRISM_REGION_ROW, index, rect, note, NULL);
    }
    scene->height = rect.y + rect.height;
}

PrismScene *prism_reasons_layout(const PrismCard *card, const PrismLook *look, double padding)
{
    PrismScene *scene = prism_scene_new(look);
    Columns columns = plan_columns(scene, card, padding);
    for (unsigned i = 0; i < card->explanation->field_count; i++)
        add_row(scene, card, &columns, i);
    for (unsigned i = 0; i < card->explanation->note_count; i++)
        add_note(scene, card, &columns, i);
    scene->width = MAX(scene->width, card->width);
    return scene;
}
