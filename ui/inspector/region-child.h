/* The widget that stands for a scene's region, for the keyboard and for screen readers. */
#pragma once

#include "figure/scene/scene.h"

#include <gtk/gtk.h>

/* A GtkButton for a row's button, and for a bit that can be flipped. */
GtkWidget *prism_region_child_new(const PrismRegion *region, bool flippable);

void prism_region_child_name(GtkWidget *child, const PrismRegion *region);
void prism_region_child_place(GtkWidget *child, PrismRect rect);
