/* A table as large as the screen allows, with the current line's cell lit. Up and Down change the line. */
#pragma once

#include "learn/tables/tables.h"

#include <gtk/gtk.h>

#define PRISM_TYPE_TABLE_SLIDE (prism_table_slide_get_type())
G_DECLARE_FINAL_TYPE(PrismTableSlide, prism_table_slide, PRISM, TABLE_SLIDE, GtkBox)

/* Its `current` is not used. */
void prism_table_slide_show(PrismTableSlide *self, const PrismTableRequest *request);
