/* Parts of builder/forms.h. */
#pragma once

#include "builder/recipe.h"

bool prism_forms_have_control(const PrismRecipe *recipe, PrismControl control);
const char *prism_forms_caption(const PrismRecipe *recipe, PrismControl control);
PrismSubject prism_forms_subject(const PrismRecipe *recipe, PrismControl control);
