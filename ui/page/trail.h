/* Moving among a binary's functions and along a text's branches, and the way back. */
#pragma once

#include "page/page.h"

typedef struct PrismTrail PrismTrail;

/* Adds the actions follow, show-address, back, forward and callers. */
PrismTrail *prism_trail_new(PrismPage *page, GActionMap *map);
void prism_trail_free(PrismTrail *self);

/* FALSE if the current line leads nowhere. */
gboolean prism_trail_follow(PrismTrail *self);
