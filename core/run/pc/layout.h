/* Where a PC keeps things in its first MiB. The runner uses this too, so there is no GLib here. */
#pragma once

#include <stdint.h>

enum {
    /* The BIOS data area. */
    PRISM_PC_EQUIPMENT = 0x410,
    PRISM_PC_MEMORY_KIB = 0x413,
    PRISM_PC_SHIFT_KEYS = 0x417,
    PRISM_PC_VIDEO_MODE = 0x449,
    PRISM_PC_COLUMNS = 0x44a,
    PRISM_PC_PAGE_SIZE = 0x44c,
    PRISM_PC_PAGE_START = 0x44e,
    PRISM_PC_CURSORS = 0x450,      /* a column and a row for each page */
    PRISM_PC_CURSOR_SHAPE = 0x460, /* its last scan line, and its first */
    PRISM_PC_PAGE = 0x462,
    PRISM_PC_VIDEO_PORT = 0x463,
    PRISM_PC_VIDEO_CONTROL = 0x465,
    PRISM_PC_TICKS = 0x46c,
    PRISM_PC_PAST_MIDNIGHT = 0x470,
    PRISM_PC_LAST_ROW = 0x484,
    PRISM_PC_GLYPH_HEIGHT = 0x485,

    PRISM_PC_PIXELS = 0xa0000, /* and the end of the memory that programs get */
    PRISM_PC_TEXT = 0xb8000,
    PRISM_PC_VIDEO_END = 0xc0000,

    /* The ROM holds what real devices keep to themselves, so that a recording has that too. */
    PRISM_PC_ROM = 0xf0000,
    PRISM_PC_HANDLERS = 0xf1000,
    PRISM_PC_PALETTE = 0xf2000,  /* red, green and blue of each colour, from 0 to 63 */
    PRISM_PC_IS_DRAWN = 0xf2300, /* the program has done more with the screen than print lines */

    PRISM_PC_MEMORY = 0x110000, /* all that a segment and an offset reach */
    PRISM_PC_DISK = 0x200000,   /* the boot disk's bytes */
};

enum {
    PRISM_PC_PREFIX_SEGMENT = 0x1000, /* where DOS puts a program */
    PRISM_PC_ROWS = 25,
    PRISM_PC_MOST_COLUMNS = 80,
    PRISM_PC_PAGES = 8,
    PRISM_PC_GRAPHICS_MODE = 0x13,
    PRISM_PC_WIDTH = 320,
    PRISM_PC_HEIGHT = 200,
    PRISM_PC_COLOURS = 256,
    PRISM_PC_EGA_COLOURS = 64,
    PRISM_PC_PLAIN = 0x07,  /* the attribute for grey on black */
    PRISM_PC_BLINKS = 0x20, /* in PRISM_PC_VIDEO_CONTROL: an attribute's top bit is no part of its background */
    PRISM_PC_SECTOR_SIZE = 512,
    PRISM_PC_DISK_SIZE = 80 * 2 * 18 * PRISM_PC_SECTOR_SIZE,
};

enum {
    PRISM_PC_DIVIDE_INTERRUPT = 0x00,
    PRISM_PC_STEP_INTERRUPT = 0x01,
    PRISM_PC_BREAK_INTERRUPT = 0x03,
    PRISM_PC_OVERFLOW_INTERRUPT = 0x04,
    PRISM_PC_BOUND_INTERRUPT = 0x05,
    PRISM_PC_TIMER_INTERRUPT = 0x08,
    PRISM_PC_KEY_INTERRUPT = 0x09,
    PRISM_PC_VIDEO_INTERRUPT = 0x10,
    PRISM_PC_EQUIPMENT_INTERRUPT = 0x11,
    PRISM_PC_MEMORY_INTERRUPT = 0x12,
    PRISM_PC_DISK_INTERRUPT = 0x13,
    PRISM_PC_SYSTEM_INTERRUPT = 0x15,
    PRISM_PC_KEYBOARD_INTERRUPT = 0x16,
    PRISM_PC_RESTART_INTERRUPT = 0x19,
    PRISM_PC_CLOCK_INTERRUPT = 0x1a,
    PRISM_PC_TICK_INTERRUPT = 0x1c,
    PRISM_PC_EXIT_INTERRUPT = 0x20,
    PRISM_PC_DOS_INTERRUPT = 0x21,
    PRISM_PC_FAST_OUTPUT_INTERRUPT = 0x29,
};

/* Which of the EGA's 64 colours a text colour is: the bright ones have a third more of each part, and 6 is brown. */
static inline unsigned prism_pc_ega_colour(unsigned colour)
{
    return colour == 6 ? 20 : colour < 8 ? colour : 56 + colour % 8;
}

/* The bits of an EGA colour are, from the lowest, two thirds of blue, green and red, and then one third of each. */
static inline void prism_pc_set_ega_levels(uint8_t colour[3], unsigned bits)
{
    for (unsigned i = 0; i < 3; i++)
        colour[2 - i] = (bits >> i & 1) * 42 + (bits >> (3 + i) & 1) * 21;
}
