/* Makes something of a worksheet on a thread, since a lesson's predictions and figures are run for it. */
#pragma once

#include "figure/worksheet/worksheet.h"

#include <gio/gio.h>

typedef enum {
    PRISM_SHEET_PAGES,
    PRISM_SHEET_MOODLE,
    PRISM_SHEET_HANDOUT, /* the lesson without its answers */
} PrismSheetProduct;

/* The task's result is a GPtrArray of pages or, for the others, the display name of `target`, which they write. */
void prism_worksheet_work_start(const PrismWorksheet *sheet, PrismSheetProduct product, GFile *target,
                                GCancellable *cancellable, GAsyncReadyCallback done, gpointer data);
