/* What the monitor of a PC shows at one moment. */
#pragma once

#include "run/pc/layout.h"
#include "run/trace.h"

typedef struct {
    uint8_t character, attribute;
} PrismCell;

typedef struct {
    bool is_drawn; /* the program has done more with it than print lines */
    bool is_graphics;
    bool is_text_window; /* of Windows, and no PC's */
    bool blinks;
    bool has_cursor;
    uint8_t columns;
    uint8_t cursor_column, cursor_row;
    uint8_t attribute; /* in a text window, of what is written next */
    uint8_t palette[PRISM_PC_COLOURS][3];
    union {
        PrismCell cells[PRISM_PC_ROWS * PRISM_PC_MOST_COLUMNS];
        uint8_t pixels[PRISM_PC_HEIGHT * PRISM_PC_WIDTH];
    };
} PrismScreen;

/* From PRISM_PC_MEMORY bytes, whatever they hold, or from a step of a 16-bit run. Free it with g_free(). */
PrismScreen *prism_screen_new(const uint8_t *memory);
PrismScreen *prism_screen_new_at(const PrismTrace *trace, unsigned step);

/* Colours are 0xRRGGBB. */
typedef struct {
    gunichar character;
    uint32_t ink, paper;
} PrismGlyph;

bool prism_screens_equal(const PrismScreen *a, const PrismScreen *b);

PrismGlyph prism_screen_glyph(const PrismScreen *screen, unsigned row, unsigned column);
uint32_t prism_screen_pixel(const PrismScreen *screen, unsigned x, unsigned y);

/* A text screen's rows, without trailing blanks and empty last rows. */
char **prism_screen_rows(const PrismScreen *screen);
