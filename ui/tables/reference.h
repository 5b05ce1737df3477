/* The searchable list of mnemonics, each with its summary and forms. */
#pragma once

#include "isa/form.h"

#include <adwaita.h>

#define PRISM_TYPE_REFERENCE (prism_reference_get_type())
G_DECLARE_FINAL_TYPE(PrismReference, prism_reference, PRISM, REFERENCE, GtkBox)

/* Marks the current line's form, or with NULL none, and turns to its mnemonic unless a search is under way.
 * Signal: "chosen" (const PrismForm *). */
void prism_reference_follow(PrismReference *self, const PrismForm *form);
