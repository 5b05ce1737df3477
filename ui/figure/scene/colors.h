/* The colours of fields, and of everything around them in each style. */
#pragma once

#include "codec/encoding.h"

#include <cairo.h>
#include <glib.h>

/* 0xRRGGBB. In PRISM_STYLE_AUTO, the upper half has the bits that differ for a reader with a dark setting. */
typedef guint64 PrismColor;

#define PRISM_NO_COLOR 0xffffffffU
/* Text on a field's colour, in every style. */
#define PRISM_COLOR_ON_FIELD 0x1c1c1eU

typedef enum {
    PRISM_STYLE_LIGHT,
    PRISM_STYLE_DARK,
    PRISM_STYLE_PRINT, /* black and white */
    PRISM_STYLE_AUTO,  /* light or dark as the reader has it, in SVG and HTML; elsewhere light */
    PRISM_STYLE_LIGHT_CONTRAST,
    PRISM_STYLE_DARK_CONTRAST,
} PrismStyle;

typedef struct {
    PrismColor paper;
    PrismColor ink;
    PrismColor dim;       /* text of second rank */
    PrismColor rule;      /* separating lines and empty boxes */
    PrismColor selection; /* behind a highlighted row */
    PrismColor edge;      /* around a field, where its fill does not set it off; or PRISM_NO_COLOR */
    PrismColor good, bad;
} PrismPalette;

const PrismPalette *prism_palette(PrismStyle style);

/* The style that goes with the desktop's two settings. */
PrismStyle prism_style_for(bool dark, bool high_contrast);

static inline bool prism_style_is_dark(PrismStyle style)
{
    return style == PRISM_STYLE_DARK || style == PRISM_STYLE_DARK_CONTRAST;
}

/* Of a colour for light paper and one for dark, what the style takes. */
PrismColor prism_color_for(PrismStyle style, guint32 on_light, guint32 on_dark);

static inline guint32 prism_color_on_light(PrismColor color)
{
    return (guint32)color;
}

static inline guint32 prism_color_on_dark(PrismColor color)
{
    return (guint32)(color ^ color >> 32);
}

/* `kind` is a PrismFieldKind. Anything else, such as PRISM_ANY for data, is grey. */
guint32 prism_field_color(unsigned kind);

/* What a style fills a field's bytes with, and the weaker shade behind its bits, on which the palette's ink is read. */
PrismColor prism_field_fill(PrismStyle style, unsigned kind);
PrismColor prism_field_tint(PrismStyle style, unsigned kind);

/* The text on such a fill. */
PrismColor prism_field_ink(PrismStyle style);

/* `share` (0 to 1) of `a`, and the rest of `b`. */
PrismColor prism_color_mix(PrismColor a, PrismColor b, double share);

void prism_color_set_source(cairo_t *cr, PrismColor color);
