#include "figure/pieces/grid.h"

#include <math.h>

#define ROW_HEIGHT 22
#define DETAIL_HEIGHT 13
#define CELL_GAP 2
#define CELL_PADDING 6
#define HALVES_GAP 24
#define TALL_ROWS 24
#define LEAST_SCALE 0.78

static const PrismPen detail_pen = {PRISM_FACE_SANS, 9.5};

static PrismPen cell_pen(const PrismScene *scene, const PrismTableCell *cell)
{
    const PrismPalette *palette = scene->palette;
    switch (cell->role) {
    case PRISM_CELL_TITLE: return (PrismPen){PRISM_FACE_BOLD, 12, palette->ink};
    case PRISM_CELL_OTHER: return (PrismPen){PRISM_FACE_MONO, 12, cell->field < 0 ? palette->dim : palette->ink};
    default: return (PrismPen){cell->lit ? PRISM_FACE_MONO_BOLD : PRISM_FACE_MONO, 12, palette->ink};
    }
}

/* Cells of one column come first; one that spans several widens them all alike if it must. */
static double *column_edges(const PrismScene *scene, const PrismTable *table)
{
    double *edges = g_new0(double, table->columns + 1), *widths = edges + 1;
    for (int spanning = 0; spanning < 2; spanning++) {
        for (guint i = 0; i < table->cells->len; i++) {
            const PrismTableCell *cell = &g_array_index(table->cells, PrismTableCell, i);
            if ((cell->columns > 1) != spanning)
                continue;
            double text_width = prism_scene_measure(scene, cell_pen(scene, cell), cell->text);
            double detail_width = prism_scene_measure(scene, detail_pen, cell->detail);
            double lack = MAX(text_width, detail_width) + 2 * CELL_PADDING + CELL_GAP;
            for (unsigned j = 0; j < cell->columns; j++)
                lack -= widths[cell->column + j];
            for (unsigned j = 0; lack > 0 && j < cell->columns; j++)
                widths[cell->column + j] += ceil(lack / cell->columns);
        }
    }
    double widest = 0;
    for (unsigned i = table->heading_columns; i < table->columns; i++)
        widest = MAX(widest, widths[i]);
    for (unsigned i = 0; i < table->columns; i++)
        edges[i + 1] = edges[i] + (i < table->heading_columns ? widths[i] : widest);
    return edges;
}

static double row_height(const PrismTable *table)
{
    for (guint i = 0; i < table->cells->len; i++) {
        if (g_array_index(table->cells, PrismTableCell, i).detail)
            return ROW_HEIGHT + DETAIL_HEIGHT;
    }
    return ROW_HEIGHT;
}

static void add_cell(PrismScene *scene, const PrismTableCell *cell, PrismRect rect)
{
    PrismStyle style = scene->look.style;
    PrismPen pen = cell_pen(scene, cell);
    bool in_body = cell->role >= PRISM_CELL_VALUE;
    unsigned kind = cell->field < 0 ? PRISM_ANY : (unsigned)cell->field;

    if (in_body && cell->lit) {
        prism_scene_tile(scene, rect, 4, prism_field_fill(style, kind));
        prism_scene_outline(scene, rect, 4, 2);
        pen.color = prism_field_ink(style);
    } else if (cell->lit) {
        prism_scene_tile(scene, rect, 4, scene->palette->selection);
    } else if (in_body && cell->field >= 0) {
        PrismColor tint = prism_field_tint(style, kind);
        prism_scene_tile(scene, rect, 4, cell->special ? prism_color_mix(tint, scene->palette->paper, 0.4) : tint);
    } else if (in_body || cell->role == PRISM_CELL_BITS) {
        prism_scene_tile(scene, rect, 4,
                         prism_color_mix(prism_field_tint(style, PRISM_ANY), scene->palette->paper, 0.6));
    }
    if (cell->special && !cell->lit)
        prism_scene_stroke(scene, rect, 4, scene->palette->dim, scene->palette->edge == PRISM_NO_COLOR ? 0.8 : 1.4);
    if (cell->detail && *cell->detail) {
        rect.height -= DETAIL_HEIGHT;
        prism_scene_center(scene, (PrismPen){detail_pen.face, detail_pen.size, pen.color},
                           (PrismRect){rect.x, rect.y + rect.height - 3, rect.width, DETAIL_HEIGHT}, cell->detail);
    }
    prism_scene_center(scene, pen, rect, cell->text);
}

static int compare_cells(gconstpointer a, gconstpointer b)
{
    const PrismTableCell *first = a, *second = b;
    return first->row != second->row ? (int)(first->row - second->row) : (int)(first->column - second->column);
}

static void describe(PrismScene *scene, const PrismTable *table)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(PrismTableCell));
    g_array_append_vals(cells, table->cells->data, table->cells->len);
    g_array_sort(cells, compare_cells);

    g_string_assign(scene->title, table->title);
    g_string_assign(scene->description, table->caption);
    for (guint i = 0; i < cells->len; i++) {
        const PrismTableCell *cell = &g_array_index(cells, PrismTableCell, i);
        g_string_append(scene->description, i == 0 || cell[-1].row != cell->row ? "\n" : " | ");
        g_string_append(scene->description, cell->text);
    }
    g_string_append_c(scene->description, '\n');
}

/* Some of the body's columns, beside the heading ones. Its rows from `fold` on go to the right. */
typedef struct {
    const double *edges;
    unsigned first, end, fold;
} Band;

static double band_edge(const PrismTable *table, const Band *band, unsigned column)
{
    unsigned heading = table->heading_columns;
    return column <= heading
               ? band->edges[column]
               : band->edges[heading] + band->edges[CLAMP(column, band->first, band->end)] - band->edges[band->first];
}

static PrismScene *band_layout(const PrismTable *table, const Band *band, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    double shift = band->fold < table->rows ? band_edge(table, band, band->end) + HALVES_GAP : 0;
    double height = row_height(table);
    for (guint i = 0; i < table->cells->len; i++) {
        const PrismTableCell *cell = &g_array_index(table->cells, PrismTableCell, i);
        double left = band_edge(table, band, cell->column),
               right = band_edge(table, band, cell->column + cell->columns);
        PrismRect rect = {left, cell->row * height, right - left - CELL_GAP, cell->rows * height - CELL_GAP};
        if (rect.width <= 0)
            continue;
        if (cell->row >= band->fold) {
            rect.x += shift;
            rect.y -= (band->fold - table->heading_rows) * height;
        }
        add_cell(scene, cell, rect);
        if (shift > 0 && cell->row < table->heading_rows)
            add_cell(scene, cell, (PrismRect){rect.x + shift, rect.y, rect.width, rect.height});
        if (cell->description)
            prism_scene_region(scene, PRISM_REGION_CELL, i, rect, cell->text, cell->description);
    }
    return scene;
}

/* A table shrinks a little to fit its width. Past that it is cut into bands, one below the other. */
static PrismScene *lay_out(const PrismTable *table, const PrismLook *look, unsigned fold, double width)
{
    PrismScene *scene = prism_scene_new(look);
    g_autofree double *edges = column_edges(scene, table);
    unsigned first = table->heading_columns, body = table->columns - first, each = body;
    for (unsigned bands = 2; each > 1 && edges[first + each] * LEAST_SCALE > width; bands++)
        each = (body + bands - 1) / bands;
    double whole = (fold < table->rows ? edges[table->columns] + HALVES_GAP : 0) + edges[first + each] - CELL_GAP;

    double top = prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_BOLD, 17, scene->palette->ink},
                                       (PrismRect){0, 0, MIN(whole, width), 24}, table->title);
    prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 13, scene->palette->dim},
                          (PrismRect){0, top + 2, MIN(whole, width), 19}, table->caption);
    for (; first < table->columns; first += each) {
        PrismScene *band = band_layout(table, &(Band){edges, first, MIN(first + each, table->columns), fold}, look);
        prism_scene_scale(band, MIN(1, width / whole));
        prism_scene_take(scene, band, 0, ceil(scene->height) + 10);
    }
    describe(scene, table);
    return scene;
}

PrismScene *prism_grid_layout(const PrismTable *table, double width, const PrismLook *look)
{
    return lay_out(table, look, table->rows, width);
}

PrismScene *prism_grid_layout_wide(const PrismTable *table, const PrismLook *look)
{
    unsigned body = table->rows - table->heading_rows;
    return lay_out(table, look, body < TALL_ROWS ? table->rows : table->heading_rows + body / 2, INFINITY);
}
