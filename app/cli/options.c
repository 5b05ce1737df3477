#include "options.h"

#include "commands.h"
#include "report.h"
#include "run/limits.h"

#include <glib/gi18n.h>

void cli_options_add_project(GOptionContext *context, CliOptions *options)
{
    const GOptionEntry entries[] = {
        {"include-folder", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->folders,
         N_("Look for included files in this folder too"), N_("DIR")},
        {"define", 'D', 0, G_OPTION_ARG_STRING_ARRAY, &options->definitions, N_("Define a name before the first line"),
         N_("NAME[=VALUE]")},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

/* Every assembler takes -Idir and -DNAME, which GLib would read as a row of letters. The new words are in `kept`. */
static void spell_out_joined(int argc, char **argv, GPtrArray *kept)
{
    for (int i = 1; i < argc && !g_str_equal(argv[i], "--"); i++) {
        const char *option = g_str_has_prefix(argv[i], "-I")   ? "--include-folder="
                             : g_str_has_prefix(argv[i], "-D") ? "--define="
                                                               : NULL;
        if (option && argv[i][2] && !g_str_equal(argv[i - 1], "--input"))
            g_ptr_array_add(kept, argv[i] = g_strconcat(option, argv[i] + 2, NULL));
    }
}

bool cli_options_parse(GOptionContext *context, int *argc, char ***argv, int fewest, int most)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    spell_out_joined(*argc, *argv, words);
    if (!g_option_context_parse(context, argc, argv, &error))
        return !cli_usage_error("%s", error->message);

    /* GLib leaves "--" in place when an argument after it starts with a dash. */
    for (int i = 1; i < *argc; i++) {
        if (g_str_equal((*argv)[i], "--")) {
            memmove(*argv + i, *argv + i + 1, (--*argc - i) * sizeof **argv);
            (*argv)[*argc] = NULL;
            break;
        }
    }
    if (*argc - 1 < fewest)
        return !cli_usage_error("%s", _("an argument is missing"));
    if (*argc - 1 > most)
        return !cli_usage_error(_("“%s” is one argument too many"), (*argv)[most + 1]);
    return true;
}

int cli_usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cli_report_error(NULL, "%s", message);
    fprintf(stderr, _("“%s --help” shows how to use it.\n"), g_get_prgname());
    return CLI_EXIT_USAGE;
}

bool cli_timeout_parse(const char *text, double *seconds)
{
    char *rest = NULL;
    *seconds = text ? g_ascii_strtod(text, &rest) : PRISM_DEFAULT_TIMEOUT;
    return (!(rest && *rest) && *seconds > 0) ||
           !cli_usage_error(_("--timeout needs a number of seconds above 0, such as 0.5."));
}
