/* Two readings of the same bytes. The card hides itself when it has nothing to show for the current line. */
#pragma once

#include "model/session.h"

#define PRISM_TYPE_OVERLAP_CARD (prism_overlap_card_get_type())
G_DECLARE_FINAL_TYPE(PrismOverlapCard, prism_overlap_card, PRISM, OVERLAP_CARD, GtkBox)

/* What the line's branch finds, if it lands inside an instruction. */
void prism_overlap_card_show_branch(PrismOverlapCard *self, PrismSession *session);

/* A button for each byte of the line's instruction, to read from there. */
void prism_overlap_card_offer_bytes(PrismOverlapCard *self, PrismSession *session);
