/* The current line's label, and the buttons that add, move and delete lines. */
#pragma once

#include "model/session.h"

#define PRISM_TYPE_LINE_BAR (prism_line_bar_get_type())
G_DECLARE_FINAL_TYPE(PrismLineBar, prism_line_bar, PRISM, LINE_BAR, GtkBox)

/* The toggle button that shows and hides the dropdowns. */
GtkWidget *prism_line_bar_get_fold(PrismLineBar *self);
