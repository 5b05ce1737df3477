/* --timeout, for the commands that run programs. */
#pragma once

#include "options.h"
#include "run/limits.h"

#include <glib/gi18n.h>

/* `text` may be NULL, for the usual time. Says what is wrong, if anything. */
static inline bool cli_timeout_parse(const char *text, double *seconds)
{
    char *rest = NULL;
    *seconds = text ? g_ascii_strtod(text, &rest) : PRISM_DEFAULT_TIMEOUT;
    return (!(rest && *rest) && *seconds > 0) ||
           !cli_usage_error(_("--timeout needs a number of seconds above 0, such as 0.5."));
}
