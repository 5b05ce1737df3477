/* The functions of the binary that a file's text is from, with a search. It takes the focus in the search. */
#pragma once

#include "model/file.h"

/* The signal "chosen" tells that the user has chosen a function. */
#define PRISM_TYPE_SIDEBAR (prism_sidebar_get_type())
G_DECLARE_FINAL_TYPE(PrismSidebar, prism_sidebar, PRISM, SIDEBAR, GtkBox)

/* It is for the binary that the file has now. */
PrismSidebar *prism_sidebar_new(PrismFile *file);
PrismBinary *prism_sidebar_get_binary(PrismSidebar *self);
