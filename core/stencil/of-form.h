/* A form as a template: an example of it is explained, and whatever its operands decide is left open. */
#pragma once

#include "explain/explanation.h"
#include "isa/form.h"

/* In another mode, if that one lacks the form. */
PrismExplanation *prism_stencil_of_form(const PrismForm *form, PrismMode mode);
