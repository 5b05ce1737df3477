#include "figure/scene/colors.h"

#include <math.h>

const PrismPalette *prism_palette(PrismStyle style)
{
    static const PrismPalette palettes[] = {
        [PRISM_STYLE_LIGHT] = {0xffffff, 0x1c1c1e, 0x68686d, 0xdcdce0, 0xe6effb, PRISM_NO_COLOR, 0x1b7a4b, 0xc01c28},
        [PRISM_STYLE_DARK] = {0x242424, 0xf6f6f6, 0xb4b4b8, 0x505054, 0x35455c, PRISM_NO_COLOR, 0x8ff0a4, 0xff7b63},
        [PRISM_STYLE_PRINT] = {0xffffff, 0x000000, 0x000000, 0x000000, 0xe4e4e4, 0x000000, 0x000000, 0x000000},
        [PRISM_STYLE_LIGHT_CONTRAST] = {0xffffff, 0x000000, 0x000000, 0x606060, 0xcfe0f8, 0x000000, 0x0c5230, 0xa51d2d},
        [PRISM_STYLE_DARK_CONTRAST] = {0x242424, 0xffffff, 0xffffff, 0xb0b0b0, 0x2f4c78, 0xffffff, 0x8ff0a4, 0xffa394},
    };
    return &palettes[style];
}

PrismStyle prism_style_for(bool dark, bool high_contrast)
{
    if (high_contrast)
        return dark ? PRISM_STYLE_DARK_CONTRAST : PRISM_STYLE_LIGHT_CONTRAST;
    return dark ? PRISM_STYLE_DARK : PRISM_STYLE_LIGHT;
}

/* From Paul Tol's "light" scheme, which stays distinct under colour blindness. */
PrismColor prism_field_color(unsigned kind)
{
    switch (kind) {
    case PRISM_FIELD_PREFIX: return 0xffaabb;
    case PRISM_FIELD_REX:
    case PRISM_FIELD_REX2:
    case PRISM_FIELD_VEX:
    case PRISM_FIELD_XOP:
    case PRISM_FIELD_EVEX: return 0xee8866;
    case PRISM_FIELD_OPCODE: return 0xeedd88;
    case PRISM_FIELD_MODRM: return 0xbbcc33;
    case PRISM_FIELD_SIB: return 0x44bb99;
    case PRISM_FIELD_DISP:
    case PRISM_FIELD_REL: return 0x99ddff;
    case PRISM_FIELD_IMM: return 0x77aadd;
    default: return 0xdddddd;
    }
}

PrismColor prism_field_fill(PrismStyle style, unsigned kind)
{
    return style == PRISM_STYLE_PRINT ? prism_palette(style)->paper : prism_field_color(kind);
}

PrismColor prism_field_tint(PrismStyle style, unsigned kind)
{
    double share = prism_style_is_dark(style) ? 0.4 : 0.45;
    return prism_color_mix(prism_field_fill(style, kind), prism_palette(style)->paper, share);
}

PrismColor prism_field_ink(PrismStyle style)
{
    return style == PRISM_STYLE_PRINT ? prism_palette(style)->ink : PRISM_COLOR_ON_FIELD;
}

PrismColor prism_color_mix(PrismColor a, PrismColor b, double share)
{
    PrismColor mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        mixed |= (PrismColor)lround((a >> shift & 0xff) * share + (b >> shift & 0xff) * (1 - share)) << shift;
    return mixed;
}

void prism_color_set_source(cairo_t *cr, PrismColor color)
{
    cairo_set_source_rgb(cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
}
