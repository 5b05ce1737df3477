#include "document/command-options.h"

#include <glib/gi18n-lib.h>

int prism_option_choice(const char *option, const char *value, const char *const *choices, GError **error)
{
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("%s cannot be “%s”; it takes one of: %s"), option,
                value, list);
    return -1;
}

int prism_optional_choice(const char *option, const char *value, const char *const *choices, GError **error)
{
    int index = value && !*error ? prism_option_choice(option, value, choices, error) : 0;
    return MAX(index, 0);
}

static gboolean read_bits(const char *option, const char *value, void *data, GError **error)
{
    int index = prism_option_choice(option, value, (const char *const[]){"16", "32", "64", NULL}, error);
    if (index >= 0)
        ((PrismCommandOptions *)data)->document.program.mode = PRISM_MODE_16 << index;
    return index >= 0;
}

static gboolean read_syntax(const char *option, const char *value, void *data, GError **error)
{
    static const char *const names[] = {"intel", "nasm", "masm", "att", NULL};
    PrismCommandOptions *options = data;
    int index = prism_option_choice(option, value, names, error);
    options->syntax_given = index >= 0 && prism_syntax_find(names[index], &options->document.program.syntax);
    return options->syntax_given;
}

static gboolean read_encoding(const char *option, const char *value, void *data, GError **error)
{
    ((PrismCommandOptions *)data)->document.program.assembler = prism_assembler_find(value, strlen(value));
    return prism_option_choice(option, value, (const char *const[]){"gnu", "nasm", "masm", NULL}, error) >= 0;
}

GOptionContext *prism_command_options_context(PrismCommandOptions *options, const char *parameters, const char *summary,
                                              const GOptionEntry *entries)
{
    static const GOptionEntry shared[] = {
        {"bits", 0, 0, G_OPTION_ARG_CALLBACK, read_bits, N_("The processor’s mode, unless the text names one"),
         "16|32|64"},
        {"syntax", 0, 0, G_OPTION_ARG_CALLBACK, read_syntax, N_("The assembly dialect"), "intel|nasm|masm|att"},
        {"encoding", 0, 0, G_OPTION_ARG_CALLBACK, read_encoding,
         N_("Whose bytes to give where an instruction has several encodings"), "gnu|nasm|masm"},
        G_OPTION_ENTRY_NULL,
    };
    GOptionContext *context = g_option_context_new(parameters);
    g_option_context_set_main_group(context, g_option_group_new(NULL, NULL, NULL, options, NULL));
    g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
    g_option_context_set_summary(context, summary);
    if (entries)
        g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(context, shared, GETTEXT_PACKAGE);
    return context;
}

void prism_command_options_clear(PrismCommandOptions *options)
{
    g_strfreev(options->folders);
    g_strfreev(options->definitions);
}
