/* A popover with a report's lists. A row with a place leads to its line, or in a whole file to its function. */
#pragma once

#include "model/session.h"
#include "size/report.h"

/* The caller gets a reference. */
GtkWidget *prism_size_details_new(const PrismSizeReport *report, PrismSession *session, gboolean is_whole_file);
