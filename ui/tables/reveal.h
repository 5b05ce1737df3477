#pragma once

#include <gtk/gtk.h>

/* Scrolls every viewport around the widget until it can be seen, as soon as it has been laid out. */
void prism_reveal(GtkWidget *widget);
