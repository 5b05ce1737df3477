/* Where the bytes of a program, a function or a binary go. */
#include "figure/pieces/size-bar.h"
#include "figure/subjects/sketch.h"
#include "size/measure.h"
#include "size/words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LINE_HEIGHT 20
#define COLUMN_GAP 14
/* In less room, a row's amount and place go under it. */
#define NARROWEST_TABLE 520

/* Returns its height. */
static double add_words(PrismScene *scene, PrismPen pen, PrismRect line, const char *words)
{
    g_string_append_printf(scene->description, "%s\n", words);
    line.height = LINE_HEIGHT;
    return prism_scene_paragraph(scene, pen, line, words);
}

static PrismScene *lay_out_overview(const PrismSizeReport *report, double width, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    PrismPen bold = {PRISM_FACE_BOLD, 15, scene->palette->ink}, dim = {PRISM_FACE_SANS, 13, scene->palette->dim};
    g_autofree char *headline = prism_size_headline(report);
    g_autofree char *summary = prism_size_summary(report);
    g_autofree char *verdict = prism_size_verdict(report);
    g_string_assign(scene->title, headline);
    double y = add_words(scene, bold, (PrismRect){0, 0, width}, headline);
    double x = floor(width - prism_scene_measure(scene, dim, summary) - 1);
    if (x >= prism_scene_measure(scene, bold, headline) + COLUMN_GAP)
        add_words(scene, dim, (PrismRect){x, 0, width - x}, summary);
    else
        y += add_words(scene, dim, (PrismRect){0, y, width}, summary);
    prism_scene_take(scene, prism_size_bar_layout(report, width, look), 0, y + 10);
    if (*verdict)
        add_words(scene, dim, (PrismRect){0, ceil(scene->height) + 12, width}, verdict);
    return scene;
}

static void add_row(PrismScene *scene, const PrismSizeRow *row, double width)
{
    PrismPen dim = {PRISM_FACE_SANS, 12.5, scene->palette->dim}, ink = {PRISM_FACE_SANS, 12.5, scene->palette->ink};
    PrismPen pen = row->is_remark ? dim : (PrismPen){PRISM_FACE_MONO, 12.5, scene->palette->ink};
    double y = ceil(scene->height) + 6, place_x = round(width * 0.74);
    if (width < NARROWEST_TABLE) {
        g_autofree char *facts = g_strjoin(" · ", row->amount, *row->place ? row->place : NULL, NULL);
        y += add_words(scene, pen, (PrismRect){0, y, width}, row->subject);
        add_words(scene, dim, (PrismRect){COLUMN_GAP, y - 2, width - COLUMN_GAP}, facts);
        return;
    }
    double amount_x = floor(place_x - COLUMN_GAP - prism_scene_measure(scene, ink, row->amount));
    add_words(scene, pen, (PrismRect){0, y, amount_x - COLUMN_GAP}, row->subject);
    add_words(scene, ink, (PrismRect){amount_x, y, place_x - amount_x}, row->amount);
    add_words(scene, dim, (PrismRect){place_x, y, width - place_x}, row->place);
}

static void add_lists(PrismSketch *sketch, const PrismSizeReport *report, double width)
{
    g_autoptr(GArray) rows = prism_size_rows(report, sketch->figure->syntax);
    PrismScene *list = NULL;
    for (unsigned i = 0; i < rows->len; i++) {
        const PrismSizeRow *row = &g_array_index(rows, PrismSizeRow, i);
        if (row->heading || !list) {
            g_ptr_array_add(sketch->blocks, list = prism_scene_new(&sketch->figure->look));
            add_words(list, (PrismPen){PRISM_FACE_BOLD, 13, list->palette->ink}, (PrismRect){0, 0, width},
                      row->heading);
        }
        add_row(list, row, width);
    }
}

bool prism_sketch_size(PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    if (figure->lines.end)
        return prism_sketch_refuse(error, _("Sizes are drawn for a function or for all code, and not for lines."));
    g_autoptr(PrismSizeReport) report = prism_size_of_either(sketch->program, figure->binary, figure->symbol, error);
    if (!report)
        return false;
    if (report->totals.bytes == 0)
        return prism_sketch_refuse(error, _("The program has no bytes to draw."));
    double width = prism_figure_inner_width(figure, PRISM_USUAL_FIGURE_WIDTH);
    g_ptr_array_add(sketch->blocks, lay_out_overview(report, width, &figure->look));
    if (figure->detail == PRISM_DETAIL_REASONS)
        add_lists(sketch, report, width);
    return true;
}
