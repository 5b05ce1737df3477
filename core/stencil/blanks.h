/* Private to this folder: the fields of x86 with nothing filled in. */
#pragma once

#include "explain/explanation.h"

PrismExplanation *blank_stencil_new(const char *text);

/* Adds a field with all its groups. `size` tells the two VEX prefixes apart. */
PrismExplainedField *blank_add_field(PrismExplanation *stencil, PrismFieldKind kind, unsigned size);

/* Adds a field that is one box with these words in it. */
PrismExplainedField *blank_add_box(PrismExplanation *stencil, PrismFieldKind kind, const char *name, const char *words);

/* Sets the length, and a stand-in such as "4_" for each byte that has open bits and none yet. */
void blank_finish(PrismExplanation *stencil);

/* Translated. The second is NULL for a group that the field's usual layout lacks. */
const char *blank_field_meaning(PrismFieldKind kind);
const char *blank_group_meaning(PrismFieldKind kind, const char *name);
