/* From a program and a few choices to the pages of a figure. The window and the command line both come here. */
#pragma once

#include "figure/subjects/subjects.h"

/* The command line's words for details and styles, in their enumerations' order. NULL ends each list. */
extern const char *const prism_detail_names[];
extern const char *const prism_style_names[];

/* For a program from a file, and for any other subject. */
PrismDetail prism_figure_usual_detail(const PrismFigure *figure);

/* Of PrismScene. NULL, with a sentence for the user, if there is no such figure. */
GPtrArray *prism_figure_pages(const PrismFigure *figure, const PrismProgram *program, GError **error);
