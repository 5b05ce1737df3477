/* Lays children out in lines, like words. libadwaita has such a box only from 1.7 on. */
#pragma once

#include <gtk/gtk.h>

#define PRISM_TYPE_WRAP_LAYOUT (prism_wrap_layout_get_type())
G_DECLARE_FINAL_TYPE(PrismWrapLayout, prism_wrap_layout, PRISM, WRAP_LAYOUT, GtkLayoutManager)

GtkLayoutManager *prism_wrap_layout_new(int column_spacing, int row_spacing);
