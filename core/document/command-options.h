/* The options that say how to read a text, which every command and every figure block takes. */
#pragma once

#include "document/document.h"

typedef struct {
    PrismDocumentOptions document; /* document.program.mode is --bits, or 0; document.program.syntax is --syntax */
    bool syntax_given;
    GStrv folders, definitions; /* -I and -D */
} PrismCommandOptions;

void prism_command_options_clear(PrismCommandOptions *options);

/* A context that knows --bits, --syntax and `entries` (which may be NULL, and are translated here, like `summary`).
 * `parameters` is what follows the options in the usage line. Callbacks among the entries get `options` as data. */
GOptionContext *prism_command_options_context(PrismCommandOptions *options, const char *parameters, const char *summary,
                                              const GOptionEntry *entries);

/* The index of `value` among the NULL-terminated `choices`, or -1 with an error that lists them. */
int prism_option_choice(const char *option, const char *value, const char *const *choices, GError **error);

/* For several choices in a row: 0 if the option was not given, or if this or an earlier choice set `error`. */
int prism_optional_choice(const char *option, const char *value, const char *const *choices, GError **error);
