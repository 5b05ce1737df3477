/* What the builder can do with a line of a program. */
#pragma once

#include "builder/recipe.h"

/* NULL for a line that dropdowns cannot rewrite: data, a directive, several instructions, a derived line. */
PrismRecipe *prism_recipe_new(const PrismProgram *program, unsigned line);

/* Whether any of its lines can be: records of a machine without forms have no statements to rewrite. */
bool prism_is_buildable(const PrismProgram *program);

/* Translated: why the line cannot have that label. NULL if it can. */
const char *prism_label_objection(const PrismProgram *program, unsigned line, const char *name);
