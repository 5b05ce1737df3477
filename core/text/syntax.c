#include "text/syntax.h"

#include <glib.h>

static const char names[][8] = {"intel", "nasm", "masm", "att", "masm"};

const char *prism_syntax_name(PrismSyntax syntax)
{
    return names[syntax];
}

bool prism_syntax_find(const char *name, PrismSyntax *syntax)
{
    for (unsigned i = 0; i <= PRISM_SYNTAX_ATT; i++) {
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            *syntax = (PrismSyntax)i;
            return true;
        }
    }
    return false;
}
