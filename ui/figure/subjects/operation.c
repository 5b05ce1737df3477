/* What an instruction does to lanes, bits or the x87 stack. */
#include "figure/pieces/diagram.h"
#include "figure/subjects/sketch.h"

#include <glib/gi18n-lib.h>
#include <math.h>

bool prism_sketch_lanes(PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    const PrismExplanation *explanation = sketch->explanation;
    PrismDiagram diagram;
    if (explanation->problem || !prism_diagram_make(&diagram, &explanation->instruction, &explanation->encoding, NULL))
        return prism_sketch_refuse(error,
                                   _("There is no picture of lanes, bits or the x87 stack for this instruction."));
    PrismCard card = {explanation, .width = prism_figure_inner_width(figure, PRISM_USUAL_FIGURE_WIDTH)};
    PrismScene *scene = prism_headline_layout(&card, &figure->look);
    g_string_printf(scene->title, _("What %s does"), explanation->text);
    g_string_append_printf(scene->description, "%s\n", explanation->text);
    PrismScene *picture = prism_diagram_layout(&diagram, card.width, &figure->look);
    prism_scene_scale(picture, MIN(1, card.width / picture->width));
    prism_scene_take(scene, picture, 0, ceil(scene->height) + 14);
    g_ptr_array_add(sketch->blocks, scene);
    return true;
}
