#include "pc/palette.h"

#include <string.h>

#define HUES 24

/* On the way from blue over red and green back to blue, a component rises in four steps, stays, falls and rests. */
static unsigned level_at(unsigned hue)
{
    hue %= HUES;
    return hue < 4 ? hue : hue <= 12 ? 4 : hue < 16 ? 16 - hue : 0;
}

/* The 16 colours of text, 16 greys, and a circle of hues in three brightnesses and three saturations. */
static void set_graphics_colours(Palette palette)
{
    static const uint8_t greys[16] = {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63};
    static const uint8_t circles[9][5] = {{0, 16, 31, 47, 63}, {31, 39, 47, 55, 63}, {45, 49, 54, 58, 63},
                                          {0, 7, 14, 21, 28},  {14, 17, 21, 24, 28}, {20, 22, 24, 26, 28},
                                          {0, 4, 8, 12, 16},   {8, 10, 12, 14, 16},  {11, 12, 13, 15, 16}};
    for (unsigned i = 0; i < 16; i++) {
        prism_pc_set_ega_levels(palette[i], prism_pc_ega_colour(i));
        memset(palette[16 + i], greys[i], 3);
    }
    for (unsigned i = 0; i < 9 * HUES; i++) {
        for (unsigned k = 0; k < 3; k++)
            palette[32 + i][k] = circles[i / HUES][level_at(i + 16 * k)];
    }
}

void palette_reset(Palette palette, bool for_graphics)
{
    memset(palette, 0, sizeof(Palette));
    if (for_graphics)
        set_graphics_colours(palette);
    for (unsigned i = 0; i < PRISM_PC_EGA_COLOURS && !for_graphics; i++)
        prism_pc_set_ega_levels(palette[i], i);
}
