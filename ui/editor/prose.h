/* Sets an example's paragraphs as prose: across the whole width, in the desktop's font. A paragraph is a comment
 * that is not indented to go with the code. */
#pragma once

#include "model/session.h"

void prism_prose_attach(GtkTextView *view, PrismSession *session);
gboolean prism_is_prose(const GtkTextIter *line_start);
