#include "figure/subjects/code/byte-rows.h"
#include "document/explain.h"
#include "explain/placeholder.h"
#include "figure/pieces/badges.h"
#include "figure/pieces/chips.h"
#include "figure/subjects/code/source-text.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>
#include <math.h>

#define CHIP_SIZE 12
#define CHIP_GAP 2
#define NAME_HEIGHT 13
#define PADDING 2 /* above and below a row */
#define COLUMN_GAP 10
#define NARROWEST_COMMENTED 260
/* From this width on, long lines wrap beside their bytes. */
#define ROOMY 600
/* Of one line. What is left out is counted. */
#define MOST_BYTES 32
#define DATA_BYTES_A_ROW 8
#define DATA (PRISM_FIELD_IMM + 1)

static const PrismPen name_pen = {PRISM_FACE_SANS, 9.5};

typedef struct {
    const uint8_t *bytes;
    PrismField fields[MOST_BYTES];
    unsigned count;
} LineFields;

static LineFields fields_of(const PrismProgram *program, unsigned line)
{
    LineFields found = {prism_program_line_bytes(program, line)};
    found.count = found.bytes ? prism_document_line_fields(program, line, found.fields, MOST_BYTES) : 0;
    return found;
}

/* Each machine has its own names, so the first line with a kind of field is asked for it. */
static void learn_name(PrismByteRows *rows, unsigned line, unsigned kind)
{
    if (rows->names[kind])
        return;
    rows->names[kind] = _("Data");
    g_autoptr(GPtrArray) explanations =
        prism_document_explain(rows->sketch->program, line, PRISM_SYNTAX_INTEL, MOST_BYTES);
    for (guint i = 0; i < explanations->len; i++) {
        const PrismExplanation *explanation = explanations->pdata[i];
        for (const PrismExplainedField *field = explanation->fields;
             field < explanation->fields + explanation->field_count; field++) {
            if (prism_field_shown_kind(field) == kind) {
                rows->names[kind] = g_intern_string(field->name);
                return;
            }
        }
    }
}

static const char *printed_name(const PrismByteRows *rows, unsigned kind)
{
    return rows->sketch->figure->look.style == PRISM_STYLE_PRINT && kind < DATA ? rows->names[kind] : NULL;
}

static double cell_width(const PrismByteRows *rows, const PrismScene *scene, unsigned kind, unsigned count)
{
    const char *name = printed_name(rows, kind);
    return MAX(prism_chip_width(scene, count, CHIP_SIZE),
               name ? ceil(prism_scene_measure(scene, name_pen, name)) + 2 : 0);
}

/* Data wraps, so it asks for no more than a few bytes' room. */
static double measure_bytes(PrismByteRows *rows, const PrismScene *scene, unsigned line)
{
    const PrismProgram *program = rows->sketch->program;
    LineFields all = fields_of(program, line);
    double width = 0;
    for (const PrismField *field = all.fields; field < all.fields + all.count; field++) {
        learn_name(rows, line, MIN(field->kind, DATA));
        width += cell_width(rows, scene, field->kind, field->size) + (width ? CHIP_GAP : 0);
    }
    bool is_one_instruction =
        program->lines[line].kind == PRISM_LINE_INSTRUCTION && program->lines[line].size <= PRISM_MAX_LENGTH;
    double least = all.count || !program->lines[line].size ? 0 : prism_chip_width(scene, 4, CHIP_SIZE);
    return is_one_instruction ? width : CLAMP(width, least, prism_chip_width(scene, DATA_BYTES_A_ROW, CHIP_SIZE));
}

static double measure_source(const PrismByteRows *rows, const PrismScene *scene, const GArray *lines)
{
    double letter = prism_scene_measure(scene, (PrismPen){PRISM_FACE_MONO, PRISM_SOURCE_SIZE}, "0"), widest = 0;
    for (guint i = 0; i < lines->len; i++) {
        size_t comment;
        g_autofree char *text =
            prism_source_text(rows->sketch->program, g_array_index(lines, unsigned, i), rows->is_tight, &comment);
        double commented = MIN((double)g_utf8_strlen(text, -1) * letter, NARROWEST_COMMENTED);
        widest = MAX(widest, MAX((double)g_utf8_strlen(text, (gssize)comment) * letter, commented));
    }
    return widest;
}

PrismByteRows prism_byte_rows_plan(PrismSketch *sketch, const GArray *lines, double width, double lanes_width,
                                   bool must_stack)
{
    PrismByteRows rows = {sketch, width};
    g_autoptr(PrismScene) scene = prism_scene_new(&sketch->figure->look);
    uint64_t highest = 0xff;
    double widest = 0;
    for (guint i = 0; i < lines->len; i++) {
        unsigned line = g_array_index(lines, unsigned, i);
        double own = measure_bytes(&rows, scene, line);
        widest = MAX(widest, own);
        highest = MAX(highest, own ? prism_program_line_address(sketch->program, line) : 0);
    }
    rows.address_digits = (int)(g_bit_storage(highest) + 3) / 4;
    double address_width =
        ceil(rows.address_digits * prism_scene_measure(scene, (PrismPen){PRISM_FACE_MONO, CHIP_SIZE}, "0")) +
        COLUMN_GAP;
    rows.chips_x = address_width;
    rows.chips_width = width < ROOMY ? widest : MIN(widest, floor((width - address_width - lanes_width) * 0.45));
    rows.lanes_x = rows.chips_x + rows.chips_width + COLUMN_GAP;
    rows.source_x = rows.lanes_x + lanes_width + 2;
    rows.is_tight = width < ROOMY && rows.source_x + measure_source(&rows, scene, lines) > width;
    rows.is_stacked = must_stack || (rows.is_tight && rows.source_x + measure_source(&rows, scene, lines) > width);
    if (rows.is_stacked) {
        rows.lanes_x = 0;
        rows.source_x = lanes_width;
        rows.address_x = lanes_width + 16;
        rows.chips_x = rows.address_x + address_width;
        rows.chips_width = width - rows.chips_x;
    }
    return rows;
}

/* A chip in the middle of its cell. Returns the cell's bottom. */
static double add_cell(const PrismByteRows *rows, PrismScene *row, PrismRect cell, unsigned kind, const uint8_t *bytes,
                       unsigned count, bool is_lit)
{
    double x = cell.x + floor((cell.width - prism_chip_width(row, count, CHIP_SIZE)) / 2);
    PrismRect chip = prism_chip_add(row, kind, bytes, count, CHIP_SIZE, x, cell.y);
    if (is_lit)
        prism_scene_outline(row, chip, CHIP_SIZE / 3.0, 1.8);
    const char *name = printed_name(rows, kind);
    PrismRect below = {cell.x, chip.y + chip.height, cell.width, name ? NAME_HEIGHT : 0};
    prism_scene_center(row, (PrismPen){name_pen.face, name_pen.size, row->palette->ink}, below, name);
    return below.y + below.height;
}

/* Bit n of `lit` stands for the field that starts at byte n. Returns the bottom. */
static double add_chips(const PrismByteRows *rows, PrismScene *row, const LineFields *all, uint32_t lit, double top)
{
    double x = 0, bottom = top;
    for (const PrismField *field = all->fields; field < all->fields + all->count; field++) {
        for (unsigned done = 0, count; done < field->size; done += count) {
            for (count = field->size - done; count > 1 && prism_chip_width(row, count, CHIP_SIZE) > rows->chips_width;)
                count--;
            double width = cell_width(rows, row, field->kind, count);
            if (x > 0 && x + width > rows->chips_width) {
                x = 0;
                top = bottom + CHIP_GAP;
            }
            double end =
                add_cell(rows, row, (PrismRect){rows->chips_x + x, top, width}, field->kind,
                         prism_shown_bytes(all->bytes + done, field), count, prism_has_bit(lit, field->offset));
            bottom = MAX(bottom, end);
            x += width + CHIP_GAP;
        }
    }
    return bottom;
}

static void add_bytes(const PrismByteRows *rows, PrismScene *row, unsigned line, uint32_t lit, double top,
                      GString *words)
{
    const PrismProgram *program = rows->sketch->program;
    g_autofree char *address =
        g_strdup_printf("%0*" PRIX64, rows->address_digits, prism_program_line_address(program, line));
    prism_scene_text(row, (PrismPen){PRISM_FACE_MONO, CHIP_SIZE, row->palette->dim}, rows->address_x,
                     top + PRISM_SOURCE_HEIGHT / 2.0, address);
    g_string_append_printf(words, "%s:", address);

    LineFields all = fields_of(program, line);
    PrismRect below = {rows->chips_x, add_chips(rows, row, &all, lit, top), rows->chips_width, PRISM_SOURCE_HEIGHT};
    unsigned size = program->lines[line].size, shown = 0;
    for (const PrismField *field = all.fields; field < all.fields + all.count; field++) {
        g_autofree char *digits = prism_shown_hex(prism_shown_bytes(all.bytes, field), field->size);
        g_string_append_printf(words, "%s %s %s", shown ? "," : "", rows->names[MIN(field->kind, DATA)], digits);
        shown = field->offset + field->size;
    }
    row->height = MAX(row->height, below.y);
    if (shown < size) {
        g_autofree char *count =
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u byte in all", "%u bytes in all", size), size);
        prism_scene_paragraph(row, (PrismPen){PRISM_FACE_SANS, 12, row->palette->dim}, below, count);
        g_string_append_printf(words, shown ? " … %s" : " %s", count);
    }
}

/* The fields that callouts name, as for add_chips(). Their badges join those of the line. */
static uint32_t find_callouts(PrismSketch *sketch, unsigned line, uint32_t *badges)
{
    g_autoptr(GPtrArray) explanations =
        sketch->callouts->len ? prism_document_explain(sketch->program, line, sketch->figure->syntax, MOST_BYTES)
                              : NULL;
    uint32_t lit = 0;
    for (unsigned i = 0, offset = 0; explanations && i < explanations->len; i++) {
        PrismCard card = {explanations->pdata[i]};
        prism_callouts_apply(sketch->callouts, line, &card);
        for (unsigned j = 0; j < card.explanation->field_count; j++) {
            unsigned start = offset + card.explanation->fields[j].offset;
            if (start < MOST_BYTES && (prism_has_bit(card.lit.fields, j) || card.badges[j]))
                lit |= 1U << start;
            *badges |= card.badges[j];
        }
        offset += card.explanation->length;
    }
    return lit;
}

PrismScene *prism_byte_row_layout(const PrismByteRows *rows, unsigned line)
{
    const PrismProgram *program = rows->sketch->program;
    PrismScene *row = prism_scene_new(&rows->sketch->figure->look);
    PrismEmphasis emphasis = prism_callouts_find(rows->sketch->callouts, line, "");
    uint32_t lit = find_callouts(rows->sketch, line, &emphasis.badges);

    size_t comment;
    g_autofree char *text = prism_source_text(program, line, rows->is_tight, &comment);
    double aside = emphasis.badges ? prism_badges_width(emphasis.badges) + 8 : 0;
    PrismScene *source = prism_source_layout(text, comment, rows->width - rows->source_x - aside - 3, &row->look);
    PrismRect place = {rows->source_x, PADDING, ceil(source->width), source->height};
    prism_scene_take(row, source, place.x, place.y);
    if (emphasis.is_outlined)
        prism_scene_stroke(row, (PrismRect){place.x - 3, place.y - 1, place.width + 6, place.height + 2}, 4,
                           row->palette->ink, 1.3);
    prism_badges_add(row, emphasis.badges, place.x + place.width + 8, PRISM_BYTE_ROW_MIDDLE);

    g_autoptr(GString) words = g_string_new(NULL);
    if (program->lines[line].size > 0)
        add_bytes(rows, row, line, lit, PADDING + (rows->is_stacked ? place.height : 0), words);
    row->height = ceil(row->height) + PADDING;
    g_autofree char *tight = g_strstrip(prism_source_text(program, line, true, &comment));
    if (*tight || words->len)
        g_string_append_printf(row->description, words->len ? "%s · %s\n" : "%s%s\n", tight, words->str);
    if (words->len)
        prism_scene_region(row, PRISM_REGION_ROW, line,
                           (PrismRect){rows->address_x, 0, row->width - rows->address_x, row->height}, tight,
                           words->str);
    return row;
}

PrismScene *prism_byte_rows_legend(const PrismByteRows *rows)
{
    PrismScene *legend = prism_scene_new(&rows->sketch->figure->look);
    PrismPen pen = {PRISM_FACE_SANS, 12, prism_field_ink(legend->look.style)};
    PrismRect chip = {.height = prism_chips_height(CHIP_SIZE)};
    for (unsigned kind = 0; kind <= DATA && legend->look.style != PRISM_STYLE_PRINT; kind++) {
        if (!rows->names[kind])
            continue;
        chip.width = ceil(prism_scene_measure(legend, pen, rows->names[kind])) + 12;
        if (chip.x + chip.width > rows->width) {
            chip.x = 0;
            chip.y += chip.height + 4;
        }
        prism_scene_tile(legend, chip, 4, prism_field_fill(legend->look.style, kind));
        prism_scene_center(legend, pen, chip, rows->names[kind]);
        chip.x += chip.width + 4;
    }
    return legend;
}
