#include "figure/subjects/choices.h"

static bool read_number(char *digits, unsigned *number)
{
    guint64 value = 0;
    bool is_number = g_ascii_string_to_unsigned(g_strstrip(digits), 10, 0, G_MAXINT, &value, NULL);
    *number = value;
    return is_number;
}

bool prism_stretch_read(const char *text, PrismStretch *stretch)
{
    g_auto(GStrv) parts = g_strsplit(text, strstr(text, "–") ? "–" : "-", 2);
    if (!parts[0] || !read_number(parts[0], &stretch->first))
        return false;
    unsigned last = parts[1] ? PRISM_TO_THE_END - 1 : stretch->first;
    if (parts[1] && *g_strstrip(parts[1]) && !read_number(parts[1], &last))
        return false;
    stretch->end = last + 1;
    return last >= stretch->first;
}

char *prism_stretch_text(PrismStretch stretch)
{
    if (stretch.end == PRISM_TO_THE_END)
        return g_strdup_printf("%u-", stretch.first);
    return stretch.end - stretch.first > 1 ? g_strdup_printf("%u-%u", stretch.first, stretch.end - 1)
                                           : g_strdup_printf("%u", stretch.first);
}
