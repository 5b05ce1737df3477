/* The strip above a binary's function: back and forward, where the current line leads, and the callers. */
#pragma once

#include "model/file.h"

#include <adwaita.h>

#define PRISM_TYPE_PATH_BAR (prism_path_bar_get_type())
G_DECLARE_FINAL_TYPE(PrismPathBar, prism_path_bar, PRISM, PATH_BAR, GtkBox)

/* It hides itself while the file has no binary. */
PrismPathBar *prism_path_bar_new(PrismFile *file);

void prism_path_bar_show_callers(PrismPathBar *self);
