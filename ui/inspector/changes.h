/* The two ways in which a figure changes the current line. Each is one undo step. */
#pragma once

#include "explain/alternatives.h"
#include "model/session.h"

/* `bit` is counted as PrismBitGroup.first_bit is. Returns a sentence on what came of it, or NULL if nothing changed. */
char *prism_flip_bit(PrismSession *session, unsigned bit);

void prism_use_alternative(PrismSession *session, const PrismAlternative *alternative);
