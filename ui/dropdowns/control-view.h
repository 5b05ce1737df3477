/* One control of the builder: a caption over a dropdown or an entry.
 * It emits "chosen" with a choice's value, or "typed" with the entry's text, which returns whether that was good. */
#pragma once

#include "builder/recipe.h"

#include <gtk/gtk.h>

#define PRISM_TYPE_CONTROL_VIEW (prism_control_view_get_type())
G_DECLARE_FINAL_TYPE(PrismControlView, prism_control_view, PRISM, CONTROL_VIEW, GtkBox)

PrismControlView *prism_control_view_new(PrismControl control);
PrismControl prism_control_view_get_control(PrismControlView *self);

/* Shows the recipe's present choice. This emits nothing.
 * The recipe is used again when the dropdown opens, so it must last while the view is visible. */
void prism_control_view_update(PrismControlView *self, const PrismRecipe *recipe);

/* The processor that the mnemonic's dropdown is limited to, or PRISM_LEVEL_NONE. */
PrismLevel prism_control_view_get_limit(PrismControlView *self);
