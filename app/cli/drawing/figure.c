/* asmprism-cli figure. */
#include "batch.h"
#include "blocks.h"
#include "commands.h"
#include "one-figure.h"

#include <glib/gi18n.h>

int cli_figure(int argc, char **argv)
{
    g_auto(GStrv) shared = g_strdupv(argv);
    g_auto(CliFigureRequest) request = {0};
    g_autoptr(GOptionContext) context = cli_figure_context_new(&request);
    if (!cli_options_parse(context, &argc, &argv, 0, G_MAXINT - 1))
        return CLI_EXIT_USAGE;
    if (request.blocks)
        return cli_figure_blocks(request.blocks, shared);
    request.order.text = cli_figure_join_text(argc, argv);
    if (request.batch && (request.order.text || request.output))
        return cli_usage_error(_("with --batch, each line of the list gives its own -o and instruction"));
    return request.batch ? cli_figure_batch(request.batch, shared) : cli_figure_make(&request);
}
