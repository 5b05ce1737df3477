#include "editor/matches.h"

#include <glib.h>
#include <string.h>

static PrismTextMatch match_at(const char *start, const char *sought)
{
    const char *end = start;
    for (; *sought; sought = g_utf8_next_char(sought), end = g_utf8_next_char(end)) {
        if (g_unichar_tolower(g_utf8_get_char(end)) != g_unichar_tolower(g_utf8_get_char(sought)))
            return (PrismTextMatch){0};
    }
    return (PrismTextMatch){start, end};
}

PrismTextMatch prism_match_next(const char *text, const char *sought)
{
    if (!sought[0])
        return (PrismTextMatch){0};
    char lower[6], upper[6];
    g_unichar_to_utf8(g_unichar_tolower(g_utf8_get_char(sought)), lower);
    g_unichar_to_utf8(g_unichar_toupper(g_utf8_get_char(sought)), upper);
    const char first_bytes[] = {sought[0], lower[0], upper[0], '\0'};
    PrismTextMatch match = {0};
    for (const char *at = text; !match.start && *(at += strcspn(at, first_bytes)); at++)
        match = match_at(at, sought);
    return match;
}

PrismTextMatch prism_match_previous(const char *text, const char *place, const char *sought)
{
    PrismTextMatch match = {0};
    while (sought[0] && !match.start && (place = g_utf8_find_prev_char(text, place)))
        match = match_at(place, sought);
    return match;
}
