/* The shell commands that make the same files as the dialogs. No GTK. */
#pragma once

#include "figure/figure.h"
#include "figure/worksheet/worksheet.h"

char *prism_figure_command(const PrismFigure *figure, const PrismProgram *program, const char *path);
char *prism_worksheet_command(const PrismWorksheet *sheet, const char *path);
