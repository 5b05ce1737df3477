#include "figure/scene/routes.h"

#include <math.h>

#define THICKNESS 1.2
#define HEAD (5.5 * THICKNESS)
#define CLEARANCE 1.6

GArray *prism_legs_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PrismLeg));
}

/* The middle of a pixel keeps a thin line sharp. */
void prism_legs_add(GArray *legs, PrismLeg leg)
{
    if (leg.from_y == leg.to_y)
        leg.from_y = leg.to_y = floor(leg.to_y) + 0.5;
    else
        leg.from_x = leg.to_x = floor(leg.to_x) + 0.5;
    g_array_append_val(legs, leg);
}

/* A line reaches to the far side of the pixel in which it ends, to close a corner. */
static void add_line(PrismScene *scene, double left, double top, double right, double bottom, PrismColor color)
{
    PrismRect middle = {floor(left) + 0.5, floor(top) + 0.5, floor(right) - floor(left), floor(bottom) - floor(top)};
    prism_scene_fill(scene, prism_rect_inset(middle, -THICKNESS / 2), 0, color);
}

/* The first upright leg of another net that crosses to the right of `left`, or `right`. */
static double next_crossing(const GArray *legs, const PrismLeg *level, double left, double right)
{
    for (guint i = 0; i < legs->len; i++) {
        const PrismLeg *other = &g_array_index(legs, PrismLeg, i);
        bool passes = (other->from_y - level->to_y) * (other->to_y - level->to_y) < 0;
        if (other->net != level->net && passes && other->to_x > left)
            right = MIN(right, other->to_x);
    }
    return right;
}

static void draw_level(const GArray *legs, const PrismLeg *leg, PrismScene *scene, PrismColor color)
{
    double end = leg->to_x;
    if (leg->has_head) {
        end += copysign(HEAD + 1, leg->from_x - leg->to_x);
        prism_scene_level_arrow(scene, end, leg->to_x, leg->to_y, color, HEAD);
    }
    double left = MIN(leg->from_x, end), right = MAX(leg->from_x, end);
    for (double passed = left; passed < right;) {
        double crossing = next_crossing(legs, leg, passed, right);
        double stop = crossing < right ? crossing - CLEARANCE - 0.5 : right;
        if (stop > left)
            add_line(scene, left, leg->to_y, stop, leg->to_y, color);
        left = crossing + CLEARANCE + 0.5;
        passed = crossing;
    }
}

void prism_legs_draw(const GArray *legs, PrismScene *scene, PrismColor color)
{
    for (guint i = 0; i < legs->len; i++) {
        const PrismLeg *leg = &g_array_index(legs, PrismLeg, i);
        if (leg->from_y == leg->to_y)
            draw_level(legs, leg, scene, color);
        else if (leg->has_head)
            prism_scene_arrow(scene, leg->to_x, floor(leg->from_y), leg->to_x, leg->to_y, color, HEAD);
        else
            add_line(scene, leg->to_x, MIN(leg->from_y, leg->to_y), leg->to_x, MAX(leg->from_y, leg->to_y), color);
    }
}
