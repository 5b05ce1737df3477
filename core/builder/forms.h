/* Recipes for a machine whose instructions are the forms of core/isa. */
#pragma once

#include "builder/recipe.h"

extern const PrismRecipeRules prism_form_rules;
