/* The instructions on the selected lines, compared. */
#pragma once

#include "figure/pieces/comparison.h"
#include "model/session.h"

/* Of PrismComparedRow, or NULL unless several lines with several instructions are selected. Of a long selection it has
 * the first few, and `is_cut`, which may be NULL, says so. */
GArray *prism_selection_compare(PrismSession *session, gboolean *is_cut);

/* A card that shows them. It is visible only while there are some. */
#define PRISM_TYPE_SELECTION_CARD (prism_selection_card_get_type())
G_DECLARE_FINAL_TYPE(PrismSelectionCard, prism_selection_card, PRISM, SELECTION_CARD, GtkBox)
