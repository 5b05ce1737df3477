/* A popover that offers registers by number and size: the three bits that a field holds go across, and the sizes go
 * down, once for each eight registers. It emits "picked" with the offer's value. */
#pragma once

#include "builder/recipe.h"

#include <gtk/gtk.h>

#define PRISM_TYPE_REGISTER_GRID (prism_register_grid_get_type())
G_DECLARE_FINAL_TYPE(PrismRegisterGrid, prism_register_grid, PRISM, REGISTER_GRID, GtkPopover)

void prism_register_grid_fill(PrismRegisterGrid *self, const PrismRecipe *recipe, PrismControl control);
