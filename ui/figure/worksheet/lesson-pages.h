/* Private to this folder: a lesson's text and tasks on paper. */
#pragma once

#include "figure/worksheet/worksheet.h"

bool worksheet_add_lesson(GPtrArray *blocks, const PrismWorksheet *sheet, double width, GError **error);
