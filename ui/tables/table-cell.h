/* The widget for one cell of a table: a button in the body, and a label in the headings. */
#pragma once

#include "learn/tables/tables.h"

#include <gtk/gtk.h>

GtkWidget *prism_table_cell_new(const PrismTableCell *cell);

/* Makes the widget show a cell of the same place. */
void prism_table_cell_show(GtkWidget *widget, const PrismTableCell *cell);

/* Gives the style classes of the cells their fields' colours. */
void prism_table_cell_define_colors(void);
