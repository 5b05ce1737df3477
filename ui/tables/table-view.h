/* Shows a PrismTable under headings that stay in view. Tab reaches it once, and the arrow keys move within it. */
#pragma once

#include "learn/tables/tables.h"

#include <adwaita.h>

#define PRISM_TYPE_TABLE_VIEW (prism_table_view_get_type())
G_DECLARE_FINAL_TYPE(PrismTableView, prism_table_view, PRISM, TABLE_VIEW, GtkBox)

/* Takes over the table. Signal: "chosen" (const PrismEncoding *), when a cell is clicked or Enter pressed on it. */
void prism_table_view_set_table(PrismTableView *self, PrismTable *table);
