/* Finds plain words in UTF-8 text, whatever their case. GRegex would check all the rest of the text at every match. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *start; /* NULL if there is none */
    const char *end;
} PrismTextMatch;

/* The first in `text`. Empty words match nowhere. */
PrismTextMatch prism_match_next(const char *text, const char *sought);

/* The last that starts before `place`. */
PrismTextMatch prism_match_previous(const char *text, const char *place, const char *sought);
