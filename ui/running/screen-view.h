/* A PC's screen, as large as there is room for. */
#pragma once

#include "run/pc/screen.h"

#include <gtk/gtk.h>

#define PRISM_TYPE_SCREEN_VIEW (prism_screen_view_get_type())
G_DECLARE_FINAL_TYPE(PrismScreenView, prism_screen_view, PRISM, SCREEN_VIEW, GtkDrawingArea)

void prism_screen_view_show(PrismScreenView *self, const PrismScreen *screen);
const PrismScreen *prism_screen_view_get_screen(PrismScreenView *self);
