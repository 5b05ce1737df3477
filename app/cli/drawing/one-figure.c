#include "one-figure.h"
#include "commands.h"
#include "figure/order/fulfil.h"
#include "input.h"
#include "report.h"

#include <errno.h>
#include <glib/gi18n.h>

static const char *input_name(const CliFigureRequest *request)
{
    return request->file ? cli_input_name(request->file) : request->origin ? request->origin : "<text>";
}

static int load_program(CliFigureRequest *request)
{
    PrismFigureOrder *order = &request->order;
    g_autoptr(GError) error = NULL;
    g_autoptr(PrismProject) project = cli_input_project(request->file ? request->file : "-", &order->common);
    order->common.document.program.project = project;
    g_autoptr(GBytes) contents = request->file ? prism_document_read(request->file, &error) : NULL;
    if (request->file && !(contents && prism_figure_order_open(order, contents, request->file, &error)))
        return cli_report_refusal(input_name(request), error);
    if (!request->file && !prism_figure_order_assemble(order, &error))
        return cli_figure_fail_with(request, error);
    bool is_spoilt = prism_figure_order_is_spoilt(order);
    if (is_spoilt || !order->line)
        cli_report_problems(input_name(request), order->program,
                            request->file ? 0 : request->origin_line + request->text_line);
    return is_spoilt ? CLI_EXIT_REFUSED : CLI_EXIT_DONE;
}

static int write_pages(const CliFigureRequest *request, const GPtrArray *pages, const PrismFileOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) paths = prism_format_paths(request->output, pages->len, options->format);
    if (g_str_equal(request->output, "-")) {
        if (paths[1])
            return cli_figure_fail(request, CLI_EXIT_USAGE, _("this figure takes several files, so -o needs a name"));
        g_autoptr(GBytes) file = prism_format_write((PrismScene **)pages->pdata, pages->len, options, &error);
        return file ? cli_write("-", g_bytes_get_data(file, NULL), g_bytes_get_size(file))
                    : cli_figure_fail(request, CLI_EXIT_REFUSED, "%s", error->message);
    }
    if (!prism_format_save(request->output, pages, options, &error))
        return cli_figure_fail(request, CLI_EXIT_REFUSED, "%s", error->message);
    for (unsigned i = 0; paths[1] && paths[i]; i++)
        puts(paths[i]);
    return CLI_EXIT_DONE;
}

void cli_drawn_figure_clear(CliDrawnFigure *drawn)
{
    g_clear_pointer(&drawn->pages, g_ptr_array_unref);
    g_clear_pointer(&drawn->program, prism_program_unref);
}

int cli_figure_draw(CliFigureRequest *request, CliDrawnFigure *drawn)
{
    PrismFigureOrder *order = &request->order;
    int status = cli_figure_read_request(request);
    if (status != CLI_EXIT_DONE)
        return status;
    status = load_program(request);
    if (status != CLI_EXIT_DONE)
        return request->file && request->origin
                   ? cli_figure_fail(request, status, _("this figure’s file could not be used"))
                   : status;

    g_autoptr(GError) error = NULL;
    if (prism_figure_order_settle(order, &error) && prism_figure_order_run(order, NULL, &error))
        drawn->pages = prism_figure_pages(&order->figure, order->program, &error);
    drawn->figure = order->figure;
    drawn->program = prism_program_ref(order->program);
    return drawn->pages ? CLI_EXIT_DONE : cli_figure_fail_with(request, error);
}

int cli_figure_make_folder(const CliFigureRequest *request, const char *folder)
{
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return CLI_EXIT_DONE;
    const char *why = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(folder);
    return cli_figure_fail(request, CLI_EXIT_REFUSED, "%s: %s", name, why);
}

int cli_figure_make(CliFigureRequest *request)
{
    g_auto(CliDrawnFigure) drawn = {0};
    int status = cli_figure_draw(request, &drawn);
    if (status == CLI_EXIT_DONE && request->batch) {
        g_autofree char *folder = g_path_get_dirname(request->output);
        status = cli_figure_make_folder(request, folder);
    }
    return status == CLI_EXIT_DONE ? write_pages(request, drawn.pages, &drawn.figure.file) : status;
}
