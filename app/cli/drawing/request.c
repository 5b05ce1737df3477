#include "request.h"
#include "choice.h"
#include "commands.h"
#include "document/machine.h"
#include "input.h"
#include "report.h"

#include <glib/gi18n.h>

void cli_figure_request_clear(CliFigureRequest *request)
{
    char *strings[] = {request->output, request->file,  request->batch, request->format,    request->subject,
                       request->detail, request->style, request->font,  request->mono_font, request->highlight,
                       request->y86,    request->text,  request->symbol};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_free(request->blocks);
    cli_options_clear(&request->common);
}

static const char *const *subject_names(void)
{
    static const char *names[PRISM_FIGURE_SUBJECT_COUNT + 1];
    for (unsigned i = 0; i < PRISM_FIGURE_SUBJECT_COUNT; i++)
        names[i] = prism_subjects[i].name;
    return names;
}

GOptionContext *cli_figure_context_new(CliFigureRequest *r)
{
    g_autofree char *joined = g_strjoinv("|", (char **)subject_names());
    const char *subjects = g_intern_string(joined);
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &r->output, N_("The file to write; its name gives the format"),
         N_("OUT")},
        {"format", 0, 0, G_OPTION_ARG_STRING, &r->format, N_("The format, where the name does not give it"),
         "svg|png|pdf|html|tex"},
        {"hex", 0, 0, G_OPTION_ARG_NONE, &r->hex, N_("The input is bytes, not assembly")},
        {"file", 0, 0, G_OPTION_ARG_FILENAME, &r->file, N_("Draw this program instead of TEXT"), N_("FILE")},
        {"line", 0, 0, G_OPTION_ARG_INT, &r->line, N_("Draw the instruction on this line"), "N"},
        {"part", 0, 0, G_OPTION_ARG_INT, &r->part, N_("Draw the Nth of the lines with bytes that --line expands into"),
         "N"},
        {"symbol", 0, 0, G_OPTION_ARG_STRING, &r->symbol, N_("Draw this function only"), N_("NAME")},
        {"y86", 0, 0, G_OPTION_ARG_STRING, &r->y86, N_("The dialect of Y86 records"), "ed1|ed2|ed3|yess"},
        {"subject", 0, 0, G_OPTION_ARG_STRING, &r->subject, N_("What to draw"), subjects},
        {"detail", 0, 0, G_OPTION_ARG_STRING, &r->detail, N_("How much to show"), "bytes|bits|reasons"},
        {"highlight", 0, 0, G_OPTION_ARG_STRING, &r->highlight,
         N_("Outline a field or its bits: modrm, rex.w, or a field’s number"), N_("FIELD")},
        {"reveal", 0, 0, G_OPTION_ARG_NONE, &r->reveal, N_("Make a sequence that shows one more field each time")},
        {"style", 0, 0, G_OPTION_ARG_STRING, &r->style,
         N_("The colours; print is black and white, and auto follows the reader"), "light|dark|print|auto"},
        {"transparent", 0, 0, G_OPTION_ARG_NONE, &r->transparent, N_("Draw no background")},
        {"width", 0, 0, G_OPTION_ARG_INT, &r->width, N_("Wrap to this width"), N_("PIXELS")},
        {"page-height", 0, 0, G_OPTION_ARG_INT, &r->page_height, N_("Start a new page at this height"), N_("PIXELS")},
        {"scale", 0, 0, G_OPTION_ARG_DOUBLE, &r->scale, N_("Enlarge a PNG this many times (2 by default)"), "N"},
        {"font", 0, 0, G_OPTION_ARG_FILENAME, &r->font, N_("The font for words"), N_("FAMILY")},
        {"mono-font", 0, 0, G_OPTION_ARG_FILENAME, &r->mono_font, N_("The font for code and digits"), N_("FAMILY")},
        {"batch", 0, 0, G_OPTION_ARG_FILENAME, &r->batch,
         N_("Make a figure from the arguments on each line of this file"), N_("LIST")},
        {"blocks", 0, 0, G_OPTION_ARG_FILENAME, &r->blocks,
         N_("Draw a document’s fenced blocks into this folder; the arguments are FILE:LINE and the text of each"),
         N_("DIR")},
        G_OPTION_ENTRY_NULL,
    };
    r->scale = PRISM_USUAL_PNG_SCALE;
    GOptionContext *context = cli_options_new(&r->common, _("-o OUT TEXT | -o OUT --file FILE | --batch LIST"),
                                              N_("Draws an encoding as SVG, PNG, PDF, HTML or LaTeX."), entries);
    cli_options_add_project(context, &r->common);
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
    request->text = cli_figure_join_text(argc, argv);
    return CLI_EXIT_DONE;
}

static bool is_size(int pixels)
{
    return pixels == 0 || (pixels >= PRISM_LEAST_FIGURE_SIZE && pixels <= PRISM_MOST_FIGURE_SIZE);
}

int cli_figure_read_request(CliFigureRequest *request, PrismFigure *figure)
{
    g_autoptr(GError) error = NULL;
    *figure = (PrismFigure){
        .line = request->line ? request->line - 1U : PRISM_NO_LINE,
        .symbol = request->symbol,
        .look = {0, request->font, request->mono_font},
        .width = request->width,
        .page_height = request->page_height,
        .highlight = request->highlight,
        .reveal = request->reveal,
        .file = {0, request->transparent, request->scale, request->reveal || request->page_height},
    };
    figure->subject = cli_optional_choice("--subject", request->subject, subject_names(), &error);
    figure->detail = cli_optional_choice("--detail", request->detail, prism_detail_names, &error);
    figure->look.style = cli_optional_choice("--style", request->style, prism_style_names, &error);
    figure->file.format = cli_optional_choice("--format", request->format, prism_format_extensions, &error);
    cli_optional_choice("--y86", request->y86, (const char *[]){"ed1", "ed2", "ed3", "yess", NULL}, &error);
    if (error)
        return cli_figure_fail(request, CLI_EXIT_USAGE, "%s", error->message);
    figure->file.keeps_date = request->batch != NULL;
    if (request->y86)
        request->common.document.y86_dialect = (int)prism_machine_find_variant(&prism_y86_machine, request->y86);

    if (!request->output)
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("name the file to write with -o"));
    if (!request->format && !g_str_equal(request->output, "-") &&
        !prism_format_for_path(request->output, &figure->file.format))
        return cli_figure_fail(request, CLI_EXIT_USAGE,
                               _("the output’s name must end in .svg, .png, .pdf, .html or .tex"));
    if (request->text ? request->file != NULL : !request->file && prism_subject_needs_input(figure->subject))
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("give either an instruction or --file"));
    if (request->file && cli_is_same_file(request->file, request->output))
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("the output would replace the input"));
    if (!is_size(request->width) || !is_size(request->page_height))
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("--width and --page-height go from %d to %d"),
                               PRISM_LEAST_FIGURE_SIZE, PRISM_MOST_FIGURE_SIZE);
    if (!(request->scale > 0))
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("--scale must be more than 0"));
    const char *fonts[] = {request->font, request->mono_font};
    for (size_t i = 0; i < G_N_ELEMENTS(fonts); i++) {
        if (fonts[i] && !prism_font_is_installed(fonts[i]))
            return cli_figure_fail(request, CLI_EXIT_REFUSED, _("no font named “%s” is installed"), fonts[i]);
    }
    return CLI_EXIT_DONE;
}
