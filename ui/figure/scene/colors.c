#include "figure/scene/colors.h"

#include <math.h>

#define ON_LIGHT(light, dark) (light)
#define ON_DARK(light, dark) (dark)
#define ON_EITHER(light, dark) ((light) | (PrismColor)((light) ^ (dark)) << 32)
#define USUAL_PALETTE(on)                                                                                              \
    on(0xffffff, 0x242424), on(0x1c1c1e, 0xf6f6f6), on(0x68686d, 0xb4b4b8), on(0xdcdce0, 0x505054),                    \
        on(0xe6effb, 0x35455c), PRISM_NO_COLOR, on(0x1b7a4b, 0x8ff0a4), on(0xc01c28, 0xff7b63)

const PrismPalette *prism_palette(PrismStyle style)
{
    static const PrismPalette palettes[] = {
        [PRISM_STYLE_LIGHT] = {USUAL_PALETTE(ON_LIGHT)},
        [PRISM_STYLE_DARK] = {USUAL_PALETTE(ON_DARK)},
        [PRISM_STYLE_AUTO] = {USUAL_PALETTE(ON_EITHER)},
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

PrismColor prism_color_for(PrismStyle style, guint32 on_light, guint32 on_dark)
{
    return style == PRISM_STYLE_AUTO ? ON_EITHER(on_light, on_dark) : prism_style_is_dark(style) ? on_dark : on_light;
}

/* From Paul Tol's "light" scheme, which stays distinct under colour blindness. */
guint32 prism_field_color(unsigned kind)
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
    PrismColor fill = prism_field_fill(style, kind), paper = prism_palette(style)->paper;
    return prism_color_for(style, prism_color_on_light(prism_color_mix(fill, paper, 0.45)),
                           prism_color_on_dark(prism_color_mix(fill, paper, 0.4)));
}

PrismColor prism_field_ink(PrismStyle style)
{
    return style == PRISM_STYLE_PRINT ? prism_palette(style)->ink : PRISM_COLOR_ON_FIELD;
}

static guint32 mix(guint32 a, guint32 b, double share)
{
    guint32 mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        mixed |= (guint32)lround((a >> shift & 0xff) * share + (b >> shift & 0xff) * (1 - share)) << shift;
    return mixed;
}

PrismColor prism_color_mix(PrismColor a, PrismColor b, double share)
{
    return prism_color_for(PRISM_STYLE_AUTO, mix(prism_color_on_light(a), prism_color_on_light(b), share),
                           mix(prism_color_on_dark(a), prism_color_on_dark(b), share));
}

void prism_color_set_source(cairo_t *cr, PrismColor color)
{
    cairo_set_source_rgb(cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
}
