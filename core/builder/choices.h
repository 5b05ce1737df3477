/* Parts of builder/forms.h. */
#pragma once

#include "builder/recipe.h"

GArray *prism_forms_choices(const PrismRecipe *recipe, PrismControl control);
char *prism_forms_chosen_text(const PrismRecipe *recipe, PrismControl control);
