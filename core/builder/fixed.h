/* Recipes for a machine without forms, where the mnemonic alone fixes the operands. */
#pragma once

#include "builder/recipe.h"

extern const PrismRecipeRules prism_fixed_rules;
