/* The options of one figure, as they were typed. */
#pragma once

#include "figure/order/order.h"
#include "options.h"

typedef struct {
    PrismFigureOrder order;
    char *output, *file, *batch, *blocks;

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

/* The same for an error of the order's. */
int cli_figure_fail_with(const CliFigureRequest *request, const GError *error);

/* Checks the options, and fills in what they settle without the input. Returns an exit status. */
int cli_figure_read_request(CliFigureRequest *request);
