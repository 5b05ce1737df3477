/* Tab and Shift+Tab move the selected lines in and out, in one edit where GtkSourceView makes one for each line. */
#pragma once

#include "model/session.h"

void prism_indenting_attach(GtkTextView *view, PrismSession *session);
