/* Forms in the manual's notation, one to a row. */
#pragma once

#include "isa/form.h"

#include <adwaita.h>

#define PRISM_TYPE_FORM_LIST (prism_form_list_get_type())
G_DECLARE_FINAL_TYPE(PrismFormList, prism_form_list, PRISM, FORM_LIST, AdwBin)

/* Shows `forms` (const PrismForm *) and marks `lit`, which may be NULL.
 * Signal: "chosen" (const PrismForm *), when a row is clicked or Enter pressed on it. */
void prism_form_list_set_forms(PrismFormList *self, GPtrArray *forms, const PrismForm *lit);
