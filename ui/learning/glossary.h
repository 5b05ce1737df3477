/* The glossary, in a window of its own that can stay open beside a lesson. */
#pragma once

#include <gtk/gtk.h>

/* `parent` is any widget of the main window, which has one glossary at most. */
void prism_glossary_show(GtkWidget *parent);
