/* A function's name, a number, and a bar of where its bytes go. */
#pragma once

#include "binary/binary.h"
#include "size/report.h"

#include <gtk/gtk.h>

#define PRISM_TYPE_FUNCTION_ROW (prism_function_row_get_type())
G_DECLARE_FINAL_TYPE(PrismFunctionRow, prism_function_row, PRISM, FUNCTION_ROW, GtkBox)

/* The bar takes `share` of the width. With 0 there is none, and the number is the place's address. */
void prism_function_row_show(PrismFunctionRow *self, const PrismCaller *place, const char *name, double share);

const PrismBinaryFunction *prism_function_row_get_function(PrismFunctionRow *self);

/* Until it has these, the bar is grey. */
void prism_function_row_set_totals(PrismFunctionRow *self, const PrismSizeTotals *totals);
gboolean prism_function_row_lacks_totals(PrismFunctionRow *self);
