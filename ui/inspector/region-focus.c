#include "inspector/region-focus.h"

#include <math.h>

static const PrismRegion *region(const PrismScene *scene, guint i)
{
    return &g_array_index(scene->regions, PrismRegion, i);
}

static const PrismRegion *next_in_order(const PrismScene *scene, const PrismRegion *from, int step)
{
    for (guint i = from - region(scene, 0) + step; i < scene->regions->len; i += step) {
        if (region(scene, i)->name)
            return region(scene, i);
    }
    return NULL;
}

static const PrismRegion *nearest(const PrismScene *scene, PrismRect from, int sign)
{
    const PrismRegion *best = NULL;
    double best_distance = INFINITY;
    for (guint i = 0; i < scene->regions->len; i++) {
        PrismRect to = region(scene, i)->rect;
        double down = sign * (to.y - from.y);
        double across = fabs(to.x + to.width / 2 - from.x - from.width / 2);
        double distance = 1000 * down + across; /* the next row wins, however far to the side */
        if (region(scene, i)->name && down > 1 && distance < best_distance) {
            best = region(scene, i);
            best_distance = distance;
        }
    }
    return best;
}

const PrismRegion *prism_region_beside(const PrismScene *scene, const PrismRegion *from, GtkDirectionType direction)
{
    switch (direction) {
    case GTK_DIR_LEFT: return next_in_order(scene, from, -1);
    case GTK_DIR_RIGHT: return next_in_order(scene, from, 1);
    case GTK_DIR_UP: return nearest(scene, from->rect, -1);
    case GTK_DIR_DOWN: return nearest(scene, from->rect, 1);
    default: return NULL;
    }
}

const PrismRegion *prism_region_find(const PrismScene *scene, PrismRegionKind kind, unsigned index)
{
    for (guint i = 0; scene && i < scene->regions->len; i++) {
        if (region(scene, i)->kind == kind && region(scene, i)->index == index && region(scene, i)->name)
            return region(scene, i);
    }
    return NULL;
}

const PrismRegion *prism_region_at(const PrismScene *scene, double x, double y)
{
    for (guint i = 0; scene && i < scene->regions->len; i++) {
        PrismRect rect = region(scene, i)->rect;
        if (x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height)
            return region(scene, i);
    }
    return NULL;
}
