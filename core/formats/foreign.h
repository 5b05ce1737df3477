/* Files that hold no x86 code, and would be decoded as nonsense. */
#pragma once

#include <glib.h>

/* What the bytes are, such as "PNG image"; NULL if that is not known. */
char *foreign_describe(GBytes *contents);
