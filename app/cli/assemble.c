#include "commands.h"
#include "formats/output.h"
#include "input.h"
#include "options.h"
#include "report.h"

#include <glib/gi18n.h>
#include <unistd.h>

/* -1 if there is none of that name. */
static int choose_format(const char *name, const char *output, GError **error)
{
    const char *names[G_N_ELEMENTS(prism_writers) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(prism_writers); i++)
        names[i] = prism_writers[i].name;
    const char *dot = output ? strrchr(output, '.') : NULL;
    return name ? prism_option_choice("--format", name, names, error)
                : (int)prism_output_format_for(dot ? dot + 1 : "");
}

static void warn_of_placeholders(const char *name, const PrismProgram *program)
{
    PRISM_FOR_EACH_STATEMENT (line, program) {
        if (!(program->lines[line].flags & PRISM_LINE_HAS_PLACEHOLDER))
            continue;
        PrismProblem warning =
            cli_problem_at(program, line,
                           _("nothing links these bytes, so the fields of external symbols, such as this one, "
                             "are left as zeros"));
        warning.diagnostic.severity = PRISM_SEVERITY_WARNING;
        cli_report_problem(name, program, &warning, 0);
        return;
    }
}

int cli_assemble(int argc, char **argv)
{
    g_autofree char *format_name = NULL;
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"format", 'f', 0, G_OPTION_ARG_STRING, &format_name, N_("What to write; by default OUT’s extension tells"),
         "listing|bin|hex|c|yo"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write to this file"), N_("OUT")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(CliOptions) options = {0};
    g_autoptr(GOptionContext) context =
        cli_options_new(&options, N_("FILE…"), N_("Turn a program into bytes or a listing"), entries);
    cli_options_add_project(context, &options);
    if (!cli_options_parse(context, &argc, &argv, 1, G_MAXINT))
        return CLI_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    int format = choose_format(format_name, output, &error);
    if (format < 0)
        return cli_usage_error("%s", error->message);
    if (format == PRISM_OUTPUT_BINARY && !output && isatty(STDOUT_FILENO))
        return cli_usage_error("%s", _("raw bytes would garble the terminal; name a file with -o"));
    if (cli_is_same_file(argv[1], output))
        return cli_usage_error("%s", _("the output would replace the input"));

    g_autoptr(PrismProgram) program = cli_input_program((const char *const *)argv + 1, &options);
    if (!program)
        return CLI_EXIT_REFUSED;
    if (cli_is_file_of(program, output))
        return cli_usage_error("%s", _("the output would replace the input"));
    if (format != PRISM_OUTPUT_LISTING && program->object->fixups->len > 0)
        warn_of_placeholders(cli_input_name(argv[1]), program);
    g_autoptr(GBytes) result = prism_output(program, format);
    return cli_write(output, g_bytes_get_data(result, NULL), g_bytes_get_size(result));
}
