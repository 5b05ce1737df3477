/* Find and replace in its "session", whatever the case. The editor that is its "view" marks the matches. */
#pragma once

#include <adwaita.h>

#define PRISM_TYPE_FIND_BAR (prism_find_bar_get_type())
G_DECLARE_FINAL_TYPE(PrismFindBar, prism_find_bar, PRISM, FIND_BAR, AdwBin)

/* Shows the bar, with the selected text in it. */
void prism_find_bar_open(PrismFindBar *self, gboolean to_replace);

/* Selects the next (1) or previous (-1) match. */
void prism_find_bar_move(PrismFindBar *self, int direction);
