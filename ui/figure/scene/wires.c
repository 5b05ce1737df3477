#include "figure/scene/wires.h"

#include <math.h>

#define THICKNESS 1.2
#define HEAD (5.5 * THICKNESS)
#define CLEARANCE 1.6

GArray *prism_wires_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PrismWire));
}

/* The middle of a pixel keeps a thin line sharp. */
void prism_wires_add(GArray *wires, PrismWire wire)
{
    if (wire.from_y == wire.to_y)
        wire.from_y = wire.to_y = floor(wire.to_y) + 0.5;
    else
        wire.from_x = wire.to_x = floor(wire.to_x) + 0.5;
    g_array_append_val(wires, wire);
}

/* A line reaches to the far side of the pixel in which it ends, to close a corner. */
static void add_line(PrismScene *scene, double left, double top, double right, double bottom, PrismColor color)
{
    PrismRect middle = {floor(left) + 0.5, floor(top) + 0.5, floor(right) - floor(left), floor(bottom) - floor(top)};
    prism_scene_fill(scene, prism_rect_inset(middle, -THICKNESS / 2), 0, color);
}

/* The first upright stretch of another net that crosses to the right of `left`, or `right`. */
static double next_crossing(const GArray *wires, const PrismWire *level, double left, double right)
{
    for (guint i = 0; i < wires->len; i++) {
        const PrismWire *other = &g_array_index(wires, PrismWire, i);
        bool passes = (other->from_y - level->to_y) * (other->to_y - level->to_y) < 0;
        if (other->net != level->net && passes && other->to_x > left)
            right = MIN(right, other->to_x);
    }
    return right;
}

static void draw_level(const GArray *wires, const PrismWire *wire, PrismScene *scene, PrismColor color)
{
    double end = wire->to_x;
    if (wire->has_head) {
        end += copysign(HEAD + 1, wire->from_x - wire->to_x);
        prism_scene_level_arrow(scene, end, wire->to_x, wire->to_y, color, HEAD);
    }
    double left = MIN(wire->from_x, end), right = MAX(wire->from_x, end);
    for (double passed = left; passed < right;) {
        double crossing = next_crossing(wires, wire, passed, right);
        double stop = crossing < right ? crossing - CLEARANCE - 0.5 : right;
        if (stop > left)
            add_line(scene, left, wire->to_y, stop, wire->to_y, color);
        left = crossing + CLEARANCE + 0.5;
        passed = crossing;
    }
}

void prism_wires_draw(const GArray *wires, PrismScene *scene, PrismColor color)
{
    for (guint i = 0; i < wires->len; i++) {
        const PrismWire *wire = &g_array_index(wires, PrismWire, i);
        if (wire->from_y == wire->to_y)
            draw_level(wires, wire, scene, color);
        else if (wire->has_head)
            prism_scene_arrow(scene, wire->to_x, floor(wire->from_y), wire->to_x, wire->to_y, color, HEAD);
        else
            add_line(scene, wire->to_x, MIN(wire->from_y, wire->to_y), wire->to_x, MAX(wire->from_y, wire->to_y),
                     color);
    }
}
