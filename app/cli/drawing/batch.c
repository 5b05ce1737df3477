#include "batch.h"
#include "commands.h"
#include "input.h"
#include "one-figure.h"
#include "report.h"

#include <glib/gi18n.h>

static int make_listed_figure(const char *list, unsigned line, const char *words, char **shared)
{
    g_auto(CliFigureRequest) request = {.origin = list, .origin_line = line};
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) own = NULL;
    if (!g_shell_parse_argv(words, NULL, &own, &error))
        return cli_figure_fail(&request, CLI_EXIT_REFUSED, "%s", error->message);
    int status = cli_figure_parse_listed(&request, shared, own);
    return status == CLI_EXIT_DONE ? cli_figure_make(&request) : status;
}

int cli_figure_batch(const char *path, char **shared)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = prism_document_read(path, &error);
    if (!contents)
        return cli_report_error(cli_input_name(path), "%s", error->message);
    const char *text = g_bytes_get_size(contents) > 0 ? g_bytes_get_data(contents, NULL) : "";
    if (!g_utf8_validate_len(text, g_bytes_get_size(contents), NULL))
        return cli_report_error(cli_input_name(path), _("the list is not UTF-8 text"));

    int status = CLI_EXIT_DONE;
    g_auto(GStrv) lines =
        g_regex_split_simple("\r\n|\r|\n", g_str_has_prefix(text, "\uFEFF") ? text + 3 : text, G_REGEX_RAW, 0);
    unsigned count = 0;
    for (unsigned i = 0; lines[i]; i++) {
        const char *words = g_strstrip(lines[i]);
        if (!*words || *words == '#')
            continue;
        count++;
        if (make_listed_figure(cli_input_name(path), i, words, shared) != CLI_EXIT_DONE)
            status = CLI_EXIT_REFUSED;
    }
    return count > 0 ? status : cli_report_error(cli_input_name(path), _("the list names no figure"));
}
