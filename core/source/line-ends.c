#include "source/line-ends.h"

#include <glib.h>
#include <string.h>

#define PARAGRAPH_SEPARATOR "\u2029"

bool line_ends_are_plain(const char *text)
{
    for (const char *at = text; (at = strchr(at, '\r')); at++) {
        if (at[1] != '\n')
            return false;
    }
    return !strstr(text, PARAGRAPH_SEPARATOR);
}

char *line_ends_make_plain(char *text)
{
    if (line_ends_are_plain(text))
        return text;
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool is_separator = *at == *PARAGRAPH_SEPARATOR && g_str_has_prefix(at, PARAGRAPH_SEPARATOR);
        *out++ = is_separator || (at[0] == '\r' && at[1] != '\n') ? '\n' : *at;
        at += is_separator ? strlen(PARAGRAPH_SEPARATOR) - 1 : 0;
    }
    *out = '\0';
    return text;
}
