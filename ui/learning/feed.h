#pragma once

#include <gtk/gtk.h>

/* Adds item `index` to the widget, or returns FALSE if there are no more. */
typedef gboolean (*PrismFeedFunc)(GtkWidget *widget, unsigned index);

/* Fills a widget a few items a frame, so that a long text never holds up the window. The first come at once. Feeding
 * the widget anew ends the last feed. */
void prism_feed(GtkWidget *widget, PrismFeedFunc add);

void prism_box_empty(GtkBox *box);
