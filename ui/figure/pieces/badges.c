#include "figure/pieces/badges.h"

#define DIAMETER 16.0
#define GAP 3

double prism_badges_width(uint32_t badges)
{
    return __builtin_popcount(badges) * (DIAMETER + GAP);
}

double prism_badges_add(PrismScene *scene, uint32_t badges, double x, double middle)
{
    for (int bit = -1; (bit = g_bit_nth_lsf(badges, bit)) >= 0; x += DIAMETER + GAP) {
        PrismRect disc = {x, middle - DIAMETER / 2, DIAMETER, DIAMETER};
        g_autofree char *number = g_strdup_printf("%d", bit + 1);
        prism_scene_fill(scene, disc, DIAMETER / 2, scene->palette->ink);
        prism_scene_center(scene, (PrismPen){PRISM_FACE_BOLD, 10.5, scene->palette->paper}, prism_rect_inset(disc, 1.5),
                           number);
    }
    return prism_badges_width(badges);
}
