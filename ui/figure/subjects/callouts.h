/* The parts of a figure that an author outlines, or writes a note on. A highlight is "NAME", "LINE:NAME" or, for a
 * whole line, "LINE:". A note is one of those, "=" and its words. Each subject knows the names of its own parts. */
#pragma once

#include "figure/subjects/choices.h"

typedef struct {
    char *place;      /* as typed */
    unsigned line;    /* or PRISM_NO_LINE for any */
    const char *name; /* within `place` */
    char *note;       /* NULL for a highlight */
    bool is_found;
} PrismCallout;

/* Of PrismCallout. The notes come first, so that each has its number, less 1, as its index. */
GArray *prism_callouts_new(const PrismFigure *figure, GError **error);

typedef struct {
    bool is_outlined;
    uint32_t badges; /* as in pieces/badges.h */
} PrismEmphasis;

/* What they ask for the part of that name. `line` may be PRISM_NO_LINE. */
PrismEmphasis prism_callouts_find(GArray *callouts, unsigned line, const char *name);

/* Lights the card's fields and bits that they name, and gives it their badges. */
void prism_callouts_apply(GArray *callouts, unsigned line, PrismCard *card);
