/* Loads a request's input, draws it and writes the files. */
#pragma once

#include "request.h"

typedef struct {
    PrismFigure figure;
    PrismProgram *program; /* or NULL */
    GPtrArray *pages;      /* PrismScene, or NULL */
} CliDrawnFigure;

void cli_drawn_figure_clear(CliDrawnFigure *drawn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliDrawnFigure, cli_drawn_figure_clear)

/* Each returns an exit status. Drawing writes no file. */
int cli_figure_draw(CliFigureRequest *request, CliDrawnFigure *drawn);
int cli_figure_make_folder(const CliFigureRequest *request, const char *folder);
int cli_figure_make(CliFigureRequest *request);
