/* A lesson's figure. What is pointed at lights up, and one that needs a run waits for a click. */
#pragma once

#include <gtk/gtk.h>

#define PRISM_TYPE_LIVE_FIGURE (prism_live_figure_get_type())
G_DECLARE_FINAL_TYPE(PrismLiveFigure, prism_live_figure, PRISM, LIVE_FIGURE, GtkBox)

GtkWidget *prism_live_figure_new(const char *block);
