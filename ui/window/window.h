/* The application's window: one document's page, and the pages that explain it. */
#pragma once

#include "page/page.h"

#include <adwaita.h>

#define PRISM_TYPE_WINDOW (prism_window_get_type())
G_DECLARE_FINAL_TYPE(PrismWindow, prism_window, PRISM, WINDOW, AdwApplicationWindow)

PrismWindow *prism_window_new(GtkApplication *application, GSettings *settings);
PrismPage *prism_window_get_page(PrismWindow *self);

/* For a start with no file: returns to the lesson that was open or, the very first time, points to the course. */
void prism_window_greet(PrismWindow *self);
