/* Where the arrow keys lead in a scene. */
#pragma once

#include "figure/scene/scene.h"

#include <gtk/gtk.h>

/* Left and right follow the reading order; up and down go to the nearest region that way. NULL at the edge. */
const PrismRegion *prism_region_beside(const PrismScene *scene, const PrismRegion *from, GtkDirectionType direction);

/* The named region of that kind and index, or NULL. `scene` may be NULL. */
const PrismRegion *prism_region_find(const PrismScene *scene, PrismRegionKind kind, unsigned index);

/* The region at a point, or NULL. `scene` may be NULL. */
const PrismRegion *prism_region_at(const PrismScene *scene, double x, double y);
