#include "figure/pieces/diagram.h"

#include "diagram/words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NAME_WIDTH 66
#define CELL_HEIGHT 28
#define WIDEST_CELL 150
#define ARROW_ROOM 46
#define ROW_GAP 14
#define CARRY_WIDTH 28
#define CARRY_GAP 10
#define SMALLEST_LABEL 5.5
/* A label that would be smaller is written downwards, if that makes it larger. */
#define SMALLEST_LEVEL_LABEL 7
#define LINE_HEIGHT 19

typedef struct {
    const PrismDiagram *diagram;
    PrismScene *scene;
    double left, width; /* of the longest row */
    double bit_width;
    double tops[PRISM_MOST_DIAGRAM_ROWS], result_top;
    uint64_t used[PRISM_MOST_DIAGRAM_ROWS]; /* a bit for each cell that an arrow leaves */
} Sheet;

/* Not the colours of fields, which mean nothing else. */
static PrismColor row_color(const Sheet *sheet, unsigned row)
{
    static const guint32 on_light[] = {0x3f72c0, 0xb86e14, 0x8a4fb0}, on_dark[] = {0x8ab0f0, 0xe8ad62, 0xc69be4};
    PrismStyle style = sheet->scene->look.style;
    return style == PRISM_STYLE_PRINT ? sheet->scene->palette->ink
                                      : prism_color_for(style, on_light[row % 3], on_dark[row % 3]);
}

static PrismColor row_fill(const Sheet *sheet, unsigned row)
{
    bool is_print = sheet->scene->look.style == PRISM_STYLE_PRINT;
    return prism_color_mix(row_color(sheet, row), sheet->scene->palette->paper, is_print ? 0.08 + 0.1 * row : 0.27);
}

/* A row of one bit for each lane is stretched under the lanes. */
static bool is_stretched(const Sheet *sheet, const PrismDiagramRow *row)
{
    return row->bits == 1 && (sheet->diagram->rows[0].bits > 1 || sheet->diagram->result.bits > 1);
}

static PrismRect cell_rect(const Sheet *sheet, const PrismDiagramRow *row, unsigned cell, double top)
{
    if (row->place == PRISM_ROW_CARRY)
        return (PrismRect){sheet->left - CARRY_GAP - CARRY_WIDTH, top, CARRY_WIDTH, CELL_HEIGHT};
    const PrismDiagramRow *lanes = sheet->diagram->result.bits > 1 ? &sheet->diagram->result : &sheet->diagram->rows[0];
    double width = sheet->bit_width * (is_stretched(sheet, row) ? lanes->bits : row->bits);
    bool has_stack = sheet->diagram->result.place == PRISM_ROW_X87_STACK;
    if (has_stack)
        width = sheet->width / sheet->diagram->result.count;
    double x = has_stack ? sheet->left + cell * width : sheet->left + sheet->width - (cell + 1) * width;
    double gap = width < 14 ? 0.5 : 1;
    return (PrismRect){x + gap, top, width - 2 * gap, CELL_HEIGHT};
}

/* From the top, so that the letters of a row's labels stand side by side. */
static void add_downwards(PrismScene *scene, PrismPen pen, PrismRect rect, const char *label)
{
    PrismRect line = {rect.x, rect.y + 1, rect.width, pen.size * (PRISM_ASCENT + PRISM_DESCENT)};
    for (const char *at = label; *at; at = g_utf8_next_char(at)) {
        g_autofree char *letter = g_utf8_substring(at, 0, 1);
        prism_scene_center(scene, pen, line, letter);
        line.y += line.height;
    }
}

/* All cells of a row have room for their label, or only those with one character. */
static void add_cell(Sheet *sheet, PrismRect rect, PrismColor fill, PrismColor ink, const char *label,
                     const char *longest)
{
    prism_scene_tile(sheet->scene, rect, MIN(4, rect.width / 4), fill);
    const char *model = g_utf8_strlen(label, -1) > 1 ? longest : label;
    PrismPen level = {PRISM_FACE_MONO, 12, ink}, down = level;
    double room = rect.width - (rect.width > 20 ? 4 : 1);
    level.size *= MIN(1, room / prism_scene_measure(sheet->scene, level, model));
    down.size = MIN(down.size * MIN(1, room / prism_scene_measure(sheet->scene, down, "0")),
                    (rect.height - 2) / (PRISM_ASCENT + PRISM_DESCENT) / (double)MAX(g_utf8_strlen(model, -1), 1));
    if (model == longest && level.size < SMALLEST_LEVEL_LABEL && down.size > MAX(level.size, SMALLEST_LABEL))
        add_downwards(sheet->scene, down, rect, label);
    else if (level.size >= SMALLEST_LABEL)
        prism_scene_center(sheet->scene, level, rect, label);
}

static const char *longest_of(const GPtrArray *labels)
{
    const char *longest = "";
    for (unsigned i = 0; i < labels->len; i++)
        longest = g_utf8_strlen(labels->pdata[i], -1) > g_utf8_strlen(longest, -1) ? labels->pdata[i] : longest;
    return longest;
}

static PrismColor idle_fill(const Sheet *sheet)
{
    return prism_color_mix(sheet->scene->palette->ink, sheet->scene->palette->paper, 0.05);
}

static void add_name(Sheet *sheet, const char *name, double top, PrismFace face)
{
    PrismPen pen = {face, 12, sheet->scene->palette->ink};
    pen.size *= MIN(1, (NAME_WIDTH - 8) / prism_scene_measure(sheet->scene, pen, name));
    prism_scene_text(sheet->scene, pen, MAX(0, NAME_WIDTH - 8 - prism_scene_measure(sheet->scene, pen, name)),
                     top + CELL_HEIGHT / 2.0, name);
}

static void add_source(Sheet *sheet, unsigned index)
{
    const PrismDiagramRow *row = &sheet->diagram->rows[index];
    const PrismPalette *palette = sheet->scene->palette;
    if (row->place != PRISM_ROW_CARRY)
        add_name(sheet, prism_diagram_row_name(row), sheet->tops[index], PRISM_FACE_MONO);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < row->count; i++)
        g_ptr_array_add(labels, prism_diagram_source_label(sheet->diagram, (PrismCellSource){index, i}));
    for (unsigned i = 0; i < row->count; i++) {
        bool is_used = sheet->used[index] >> i & 1;
        PrismColor fill = is_used           ? row_fill(sheet, index)
                          : row->is_control ? prism_color_mix(palette->ink, palette->paper, 0.14)
                                            : idle_fill(sheet);
        add_cell(sheet, cell_rect(sheet, row, i, sheet->tops[index]), fill,
                 is_used || row->is_control ? palette->ink : palette->dim, labels->pdata[i], longest_of(labels));
    }
}

static PrismRect result_rect(const Sheet *sheet, unsigned cell)
{
    static const PrismDiagramRow carry = {PRISM_ROW_CARRY};
    const PrismDiagramRow *result = &sheet->diagram->result;
    return cell_rect(sheet, cell == result->count ? &carry : result, cell, sheet->result_top);
}

static void add_result_cell(Sheet *sheet, unsigned index, const GPtrArray *labels)
{
    const PrismResultCell *cell = prism_diagram_cell(sheet->diagram, index);
    const PrismPalette *palette = sheet->scene->palette;
    PrismColor fill = cell->kind == PRISM_CELL_COPY       ? row_fill(sheet, cell->sources[0].row)
                      : cell->kind == PRISM_CELL_COMPUTED ? prism_color_mix(palette->good, palette->paper, 0.2)
                                                          : idle_fill(sheet);
    add_cell(sheet, result_rect(sheet, index), fill, cell->kind == PRISM_CELL_EMPTY ? palette->dim : palette->ink,
             labels->pdata[index], longest_of(labels));
}

static void add_arrows(Sheet *sheet, unsigned index)
{
    const PrismResultCell *cell = prism_diagram_cell(sheet->diagram, index);
    PrismRect to = result_rect(sheet, index);
    for (unsigned i = 0; i < cell->source_count; i++) {
        PrismCellSource source = cell->sources[i];
        sheet->used[source.row] |= UINT64_C(1) << source.cell;
        PrismRect from = cell_rect(sheet, &sheet->diagram->rows[source.row], source.cell, sheet->tops[source.row]);
        bool is_above = from.y < to.y;
        /* Two rows above are told apart, since the upper one's arrows pass behind the other. */
        double aside = is_above && sheet->tops[source.row] + CELL_HEIGHT + ARROW_ROOM < to.y &&
                               sheet->diagram->rows[source.row].place != PRISM_ROW_CARRY
                           ? -MIN(from.width, to.width) / 4
                           : 0;
        prism_scene_arrow(sheet->scene, from.x + from.width / 2 + aside, is_above ? from.y + from.height : from.y,
                          to.x + to.width / 2 + aside, is_above ? to.y : to.y + to.height, row_color(sheet, source.row),
                          CLAMP(to.width / 2, 3.5, 7));
    }
}

/* The last source goes below the result, so that the arrows of two do not cross. What steers comes below that. */
static double place_rows(Sheet *sheet)
{
    const PrismDiagram *diagram = sheet->diagram;
    unsigned sources[PRISM_MOST_DIAGRAM_ROWS], count = 0;
    for (unsigned i = 0; i < diagram->row_count; i++) {
        if (!diagram->rows[i].is_control && diagram->rows[i].place != PRISM_ROW_CARRY)
            sources[count++] = i;
    }
    unsigned above = count > 1 ? count - 1 : count;
    for (unsigned i = 0; i < above; i++)
        sheet->tops[sources[i]] = i * (CELL_HEIGHT + ROW_GAP);
    sheet->result_top = above * (CELL_HEIGHT + ROW_GAP) - ROW_GAP + ARROW_ROOM;
    double bottom = sheet->result_top + CELL_HEIGHT;
    if (count > above) {
        sheet->tops[sources[above]] = bottom + ARROW_ROOM;
        bottom += ARROW_ROOM + CELL_HEIGHT;
    }
    for (unsigned i = 0; i < diagram->row_count; i++) {
        if (diagram->rows[i].is_control) {
            sheet->tops[i] = bottom + ROW_GAP;
            bottom += ROW_GAP + CELL_HEIGHT;
        }
    }
    return bottom;
}

static unsigned size_rows(Sheet *sheet, double width)
{
    const PrismDiagram *diagram = sheet->diagram;
    unsigned bits = diagram->result.count * diagram->result.bits, narrowest = diagram->result.bits;
    bool has_carry = diagram->has_carry;
    for (unsigned i = 0; i < diagram->row_count; i++) {
        bits = MAX(bits, diagram->rows[i].count * diagram->rows[i].bits);
        has_carry |= diagram->rows[i].place == PRISM_ROW_CARRY;
    }
    narrowest = is_stretched(sheet, &diagram->result) ? diagram->rows[0].bits : narrowest;
    sheet->left = NAME_WIDTH + (has_carry ? CARRY_WIDTH + CARRY_GAP : 0);
    double widest = narrowest == 1 ? CARRY_WIDTH + 6 : WIDEST_CELL;
    sheet->width = MIN(MAX(width - sheet->left, 4.0 * PRISM_MOST_CELLS), MAX(widest * bits / narrowest, WIDEST_CELL));
    sheet->bit_width = sheet->width / bits;
    return bits;
}

static void add_scale(Sheet *sheet, unsigned bits, double middle)
{
    PrismScene *scene = sheet->scene;
    PrismPen pen = {PRISM_FACE_SANS, 11, scene->palette->dim};
    bool has_stack = sheet->diagram->result.place == PRISM_ROW_X87_STACK;
    g_autofree char *high = has_stack ? g_strdup("st0") : g_strdup_printf(_("bit %u"), bits - 1);
    g_autofree char *low = has_stack ? g_strdup("st7") : g_strdup_printf(_("bit %u"), 0);
    if (sheet->diagram->has_carry)
        prism_scene_text(scene, pen, sheet->left - CARRY_GAP - CARRY_WIDTH + 6, middle, "CF");
    prism_scene_text(scene, pen, sheet->left, middle, high);
    prism_scene_text(scene, pen, sheet->left + sheet->width - prism_scene_measure(scene, pen, low), middle, low);
}

PrismScene *prism_diagram_layout(const PrismDiagram *diagram, double width, const PrismLook *look)
{
    Sheet sheet = {diagram, prism_scene_new(look)};
    unsigned bits = size_rows(&sheet, width);
    double bottom = place_rows(&sheet);
    unsigned count = diagram->result.count + diagram->has_carry;
    for (unsigned i = 0; i < count; i++)
        add_arrows(&sheet, i);
    for (unsigned i = 0; i < diagram->row_count; i++)
        add_source(&sheet, i);
    g_autofree char *name = g_strconcat("→ ", prism_diagram_row_name(&diagram->result), NULL);
    add_name(&sheet, name, sheet.result_top, PRISM_FACE_MONO_BOLD);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(labels, prism_diagram_result_label(diagram, i));
    for (unsigned i = 0; i < count; i++)
        add_result_cell(&sheet, i, labels);
    add_scale(&sheet, bits, bottom + 13);

    g_autofree char *caption = prism_diagram_caption(diagram);
    PrismScene *scene = sheet.scene;
    if (*caption)
        prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 12.5, scene->palette->dim},
                              (PrismRect){0, ceil(scene->height) + 6, MAX(width, scene->width), LINE_HEIGHT}, caption);
    g_string_assign(scene->title, _("Where each part of the result comes from"));
    g_autofree char *description = prism_diagram_describe(diagram);
    g_string_append(scene->description, description);
    prism_scene_region(scene, PRISM_REGION_REASON, 0, (PrismRect){0, 0, scene->width, scene->height}, scene->title->str,
                       description);
    return scene;
}
