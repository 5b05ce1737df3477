/* The same bytes, read from two places. */
#include "figure/pieces/staircase.h"
#include "figure/subjects/code/excerpt.h"
#include "figure/subjects/sketch.h"

#include <glib/gi18n-lib.h>

/* Where the chosen line's branch lands, or else any line's; or else the second byte of the chosen instruction. */
static PrismOverlap *find_overlap(const PrismSketch *sketch, const GArray *lines)
{
    const PrismFigure *figure = sketch->figure;
    const PrismProgram *program = sketch->program;
    PrismOverlap *overlap = sketch->explanation ? prism_overlap_of_branch(program, figure->line, figure->syntax) : NULL;
    for (unsigned i = 0; !overlap && i < lines->len; i++)
        overlap = prism_overlap_of_branch(program, g_array_index(lines, unsigned, i), figure->syntax);
    return overlap || !sketch->explanation
               ? overlap
               : prism_overlap_in_program(program, prism_program_line_address(program, figure->line) + 1,
                                          figure->syntax);
}

bool prism_sketch_readings(PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    g_autoptr(GArray) lines = figure->has_from ? NULL : prism_figure_lines(figure, sketch->program, error);
    if (!lines && !figure->has_from)
        return false;
    g_autoptr(PrismOverlap) overlap =
        lines ? find_overlap(sketch, lines) : prism_overlap_in_program(sketch->program, figure->from, figure->syntax);
    if (!overlap)
        return prism_sketch_refuse(error, "%s",
                                   figure->has_from
                                       ? _("That address is not inside an instruction, past its first byte.")
                                       : _("No branch lands inside an instruction. Choose an instruction of "
                                           "several bytes, or a byte with --from."));
    double width = prism_figure_inner_width(figure, PRISM_USUAL_FIGURE_WIDTH);
    PrismScene *scene = prism_staircase_layout(overlap, width, &figure->look);
    prism_scene_scale(scene, MIN(1, width / scene->width));
    g_string_assign(scene->title, _("Overlapping readings"));
    g_ptr_array_add(sketch->blocks, scene);
    return true;
}
