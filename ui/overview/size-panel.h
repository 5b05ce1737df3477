/* Where the bytes of the text go, under the editor. For a binary's function that nobody has changed, only its own. */
#pragma once

#include "model/file.h"

/* The property "file" must be set. */
#define PRISM_TYPE_SIZE_PANEL (prism_size_panel_get_type())
G_DECLARE_FINAL_TYPE(PrismSizePanel, prism_size_panel, PRISM, SIZE_PANEL, GtkBox)
