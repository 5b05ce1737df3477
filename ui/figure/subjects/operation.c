/* What an instruction does to lanes, bits or the x87 stack: in general, or with the values of some steps. */
#include "diagram/at-step.h"
#include "figure/pieces/diagram.h"
#include "figure/subjects/stepped/step-card.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void add_below(PrismSketch *sketch, PrismScene *heading, const PrismDiagram *diagram, double width)
{
    PrismScene *picture = prism_diagram_layout(diagram, width, &sketch->figure->look);
    prism_scene_scale(picture, MIN(1, width / picture->width));
    prism_scene_take(heading, picture, 0, ceil(heading->height) + 14);
    g_ptr_array_add(sketch->blocks, heading);
}

/* Steps that have no picture are passed over. */
static bool add_stepped(PrismSketch *sketch, double width, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    PrismStretch steps;
    if (!prism_sketch_find_steps(sketch, &steps, error))
        return false;
    for (unsigned step = MAX(steps.first, 1); step < steps.end; step++) {
        PrismDiagram diagram;
        if (prism_diagram_at_step(&diagram, figure->history, step))
            add_below(sketch, prism_step_card_layout(figure->history, step, false, width, &figure->look), &diagram,
                      width);
    }
    return sketch->blocks->len > 0 ||
           prism_sketch_refuse(error, _("There is no picture of lanes, bits or the x87 stack for these steps."));
}

bool prism_sketch_lanes(PrismSketch *sketch, GError **error)
{
    const PrismExplanation *explanation = sketch->explanation;
    double width = prism_figure_inner_width(sketch->figure, PRISM_USUAL_FIGURE_WIDTH);
    if (sketch->figure->steps.end)
        return add_stepped(sketch, width, error);
    PrismDiagram diagram;
    if (explanation->problem || !prism_diagram_make(&diagram, &explanation->instruction, &explanation->encoding, NULL))
        return prism_sketch_refuse(error,
                                   _("There is no picture of lanes, bits or the x87 stack for this instruction."));
    PrismScene *headline = prism_headline_layout(&(PrismCard){explanation, .width = width}, &sketch->figure->look);
    g_string_printf(headline->title, _("What %s does"), explanation->text);
    g_string_append_printf(headline->description, "%s\n", explanation->text);
    add_below(sketch, headline, &diagram, width);
    return true;
}
