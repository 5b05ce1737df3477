/* For commands that check several named choices in a row, after parsing. */
#pragma once

#include "options.h"

/* As cli_option_choice(), but 0 if the option was not given, or if this or an earlier choice set `error`. */
static inline int cli_optional_choice(const char *option, const char *value, const char *const *choices, GError **error)
{
    int index = value && !*error ? cli_option_choice(option, value, choices, error) : 0;
    return MAX(index, 0);
}
