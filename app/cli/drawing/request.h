/* The options of one figure, as they were typed. */
#pragma once

#include "figure/figure.h"
#include "options.h"

typedef struct {
    CliOptions common;
    char *output, *file, *batch, *format, *subject, *detail, *style, *font, *mono_font, *highlight, *y86;
    char *blocks;
    char *symbol;
    gboolean hex, transparent, reveal;
    int line, width, page_height;
    int part;
    double scale;
    char *text; /* the arguments that are no options, or NULL */

    /* Where messages say that this came from: a batch's or a document's name and line, or NULL and 0. */
    const char *origin;
    unsigned origin_line;
    unsigned text_line; /* counted from that one */
} CliFigureRequest;

void cli_figure_request_clear(CliFigureRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliFigureRequest, cli_figure_request_clear)

/* A context that parses into the request. */
GOptionContext *cli_figure_context_new(CliFigureRequest *r);

/* Parses the words of one figure among many as if they followed the command's own. Returns an exit status. */
int cli_figure_parse_listed(CliFigureRequest *request, char **shared, char **own);

/* The arguments that parsing left, as one text; or NULL. */
char *cli_figure_join_text(int argc, char **argv);

/* Reports at the request's origin, and returns the exit status. */
int cli_figure_fail(const CliFigureRequest *request, int status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Checks the options, and fills in what they settle without the input. Returns an exit status. */
int cli_figure_read_request(CliFigureRequest *request, PrismFigure *figure);
