/* What all commands' options have in common. */
#pragma once

#include "document/command-options.h"

typedef PrismCommandOptions CliOptions;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliOptions, prism_command_options_clear)

static inline GOptionContext *cli_options_new(CliOptions *options, const char *parameters, const char *summary,
                                              const GOptionEntry *entries)
{
    return prism_command_options_context(options, parameters, summary, entries);
}

/* Adds -I and -D, for a command that assembles files. The options must then be cleared. */
void cli_options_add_project(GOptionContext *context, CliOptions *options);

/* Parses, and checks the number of arguments left, which are then argv[1] onwards. Says what is wrong, if anything;
 * the command should then return CLI_EXIT_USAGE. */
bool cli_options_parse(GOptionContext *context, int *argc, char ***argv, int fewest, int most);

/* Says that the command was used wrongly, and returns CLI_EXIT_USAGE. */
int cli_usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* For --timeout. `text` may be NULL, for the usual time. Says what is wrong, if anything. */
bool cli_timeout_parse(const char *text, double *seconds);
