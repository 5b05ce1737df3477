/* A popover with a report's lists. A row with a place leads to its line. */
#pragma once

#include "model/session.h"
#include "size/report.h"

/* The caller gets a reference. */
GtkWidget *prism_size_details_new(const PrismSizeReport *report, PrismSession *session);
