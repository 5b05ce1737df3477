/* A figure as it is asked for in words, on the command line or in a fenced block. Nothing here prints or writes.
 * An error in G_OPTION_ERROR is one of usage. */
#pragma once

#include "document/command-options.h"
#include "figure/figure.h"
#include "run/options.h"

#include <gio/gio.h>

typedef struct {
    /* As typed. */
    PrismCommandOptions common;
    PrismCall call;
    char *format, *subject, *detail, *style, *font, *mono_font, *symbol, *lines, *step, *caption, *from;
    GStrv highlights, notes;
    gboolean hex, transparent, reveal, directives, no_arrows;
    int line, part, width, page_height;
    double scale;
    char *text; /* NULL for a file, and for a subject that needs no input */

    /* As worked out. The figure points into the order. */
    PrismFigure figure;
    PrismProgram *program;
    PrismHistory *history;
} PrismFigureOrder;

void prism_figure_order_clear(PrismFigureOrder *order);
void prism_figure_order_free(PrismFigureOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismFigureOrder, prism_figure_order_free)

/* A context that parses into a zeroed order. The rest is as for prism_command_options_context(). */
GOptionContext *prism_figure_order_context(PrismFigureOrder *order, const char *parameters, const char *summary,
                                           const GOptionEntry *entries);

/* Sets such an error, and returns false. */
#define prism_figure_misuse(error, ...)                                                                                \
    (g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, __VA_ARGS__), false)

/* Checks the options, and fills in what they settle without the input. */
bool prism_figure_order_check(PrismFigureOrder *order, GError **error);
