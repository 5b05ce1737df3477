#include "request.h"
#include "commands.h"
#include "input.h"
#include "report.h"

#include <glib/gi18n.h>

void cli_figure_request_clear(CliFigureRequest *request)
{
    prism_figure_order_clear(&request->order);
    g_free(request->output);
    g_free(request->file);
    g_free(request->batch);
    g_free(request->blocks);
}

GOptionContext *cli_figure_context_new(CliFigureRequest *r)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &r->output, N_("The file to write; its name gives the format"),
         N_("OUT")},
        {"file", 0, 0, G_OPTION_ARG_FILENAME, &r->file, N_("Draw this program instead of TEXT"), N_("FILE")},
        {"batch", 0, 0, G_OPTION_ARG_FILENAME, &r->batch,
         N_("Make a figure from the arguments on each line of this file"), N_("LIST")},
        {"blocks", 0, 0, G_OPTION_ARG_FILENAME, &r->blocks,
         N_("Draw a document’s fenced blocks into this folder, as the pandoc filter does"), N_("DIR")},
        G_OPTION_ENTRY_NULL,
    };
    GOptionContext *context =
        prism_figure_order_context(&r->order, _("-o OUT TEXT | -o OUT --file FILE | --batch LIST"),
                                   N_("Draws an encoding as SVG, PNG, PDF, HTML or LaTeX."), entries);
    cli_options_add_project(context, &r->order.common);
    return context;
}

char *cli_figure_join_text(int argc, char **argv)
{
    int first = argc > 1 && g_str_equal(argv[1], "--") ? 2 : 1;
    GString *text = first < argc ? g_string_new(argv[first]) : NULL;
    for (int i = first + 1; i < argc; i++)
        g_string_append_printf(text, " %s", argv[i]);
    return text ? g_string_free(text, FALSE) : NULL;
}

int cli_figure_fail(const CliFigureRequest *request, int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!request->origin && status == CLI_EXIT_USAGE)
        return cli_usage_error("%s", message);
    g_autofree char *place =
        request->origin ? g_strdup_printf("%s:%u", request->origin, request->origin_line + 1) : NULL;
    return cli_report_error(place, "%s", message);
}

int cli_figure_parse_listed(CliFigureRequest *request, char **shared, char **own)
{
    g_autoptr(GOptionContext) context = cli_figure_context_new(request);
    g_option_context_set_help_enabled(context, FALSE);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)shared);
    g_strv_builder_addv(builder, (const char **)own);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    /* The parser reorders the pointers, and drops those it has used. */
    int argc = (int)g_strv_length(arguments);
    g_autofree char **argv = g_memdup2(arguments, (argc + 1) * sizeof *arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return cli_figure_fail(request, CLI_EXIT_REFUSED, "%s", error->message);
    request->order.text = cli_figure_join_text(argc, argv);
    return CLI_EXIT_DONE;
}

int cli_figure_fail_with(const CliFigureRequest *request, const GError *error)
{
    return cli_figure_fail(request, error->domain == G_OPTION_ERROR ? CLI_EXIT_USAGE : CLI_EXIT_REFUSED, "%s",
                           error->message);
}

int cli_figure_read_request(CliFigureRequest *request)
{
    PrismFigureOrder *order = &request->order;
    g_autoptr(GError) error = NULL;
    if (!prism_figure_order_check(order, &error))
        return cli_figure_fail_with(request, error);
    order->figure.file.keeps_date = request->batch != NULL;
    if (!request->output)
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("name the file to write with -o"));
    if (!order->format && !g_str_equal(request->output, "-") &&
        !prism_format_for_path(request->output, &order->figure.file.format))
        return cli_figure_fail(request, CLI_EXIT_USAGE,
                               _("the output’s name must end in .svg, .png, .pdf, .html or .tex"));
    if (order->text ? request->file != NULL : !request->file && prism_subject_needs_input(order->figure.subject))
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("give either an instruction or --file"));
    if (request->file && cli_is_same_file(request->file, request->output))
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("the output would replace the input"));
    return CLI_EXIT_DONE;
}
