/* Offers proposals.h's words as they are typed, and on Ctrl+Space. */
#pragma once

#include "model/session.h"

void prism_completion_attach(GtkSourceView *view, PrismSession *session);
