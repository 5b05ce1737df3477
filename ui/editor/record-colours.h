/* A .yo record holds its own address and bytes, so the fields' colours go onto its text and not beside it. */
#pragma once

#include "model/session.h"

void prism_record_colours_attach(GtkTextView *view, PrismSession *session);
