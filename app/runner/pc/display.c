#include "pc/display.h"

#include "pc/font.h"
#include "pc/memory.h"
#include "pc/palette.h"
#include "recorder.h"

#include <stdlib.h>
#include <string.h>

#define COLOUR_CARD_PORT 0x3d4
#define UNDERLINE_CURSOR 0x0607
#define VIDEO_IS_ON 0x09
#define TEXT_MEMORY (PRISM_PC_VIDEO_END - PRISM_PC_TEXT)
#define PIXEL_MEMORY 0x10000

bool display_is_graphics(void)
{
    return pc_memory()[PRISM_PC_VIDEO_MODE] == PRISM_PC_GRAPHICS_MODE;
}

static unsigned column_count(void)
{
    return pc_memory()[PRISM_PC_VIDEO_MODE] < 2 || display_is_graphics() ? PRISM_PC_MOST_COLUMNS / 2
                                                                         : PRISM_PC_MOST_COLUMNS;
}

static unsigned page_size(void)
{
    return column_count() == PRISM_PC_MOST_COLUMNS ? 0x1000 : 0x800;
}

uint8_t display_page(void)
{
    return pc_memory()[PRISM_PC_PAGE] % PRISM_PC_PAGES;
}

void display_note_drawing(void)
{
    pc_keep(PRISM_PC_IS_DRAWN, true, 1);
}

static void fill_cells(uint8_t *cells, unsigned count, uint8_t attribute)
{
    for (; count; count--) {
        *cells++ = ' ';
        *cells++ = attribute;
    }
}

static void clear_memory(void)
{
    if (display_is_graphics()) {
        recorder_watch_quietly(PRISM_PC_PIXELS, PIXEL_MEMORY);
        memset(pc_memory() + PRISM_PC_PIXELS, 0, PIXEL_MEMORY);
    } else {
        recorder_watch_quietly(PRISM_PC_TEXT, TEXT_MEMORY);
        fill_cells(pc_memory() + PRISM_PC_TEXT, TEXT_MEMORY / 2, PRISM_PC_PLAIN);
    }
}

bool display_set_mode(uint8_t mode, bool clears)
{
    bool is_graphics = mode == PRISM_PC_GRAPHICS_MODE;
    if (mode > 3 && !is_graphics)
        return false;
    pc_keep(PRISM_PC_VIDEO_MODE, mode, 1);
    pc_keep(PRISM_PC_COLUMNS, column_count(), 2);
    pc_keep(PRISM_PC_PAGE_SIZE, is_graphics ? 0x2000 : page_size(), 2);
    pc_keep(PRISM_PC_PAGE_START, 0, 2);
    pc_keep(PRISM_PC_PAGE, 0, 1);
    pc_keep(PRISM_PC_CURSOR_SHAPE, UNDERLINE_CURSOR, 2);
    pc_keep(PRISM_PC_VIDEO_PORT, COLOUR_CARD_PORT, 2);
    pc_keep(PRISM_PC_VIDEO_CONTROL, VIDEO_IS_ON | PRISM_PC_BLINKS, 1);
    pc_keep(PRISM_PC_LAST_ROW, PRISM_PC_ROWS - 1, 1);
    pc_keep(PRISM_PC_GLYPH_HEIGHT, is_graphics ? FONT_SIZE : 2 * FONT_SIZE, 2);
    for (unsigned page = 0; page < PRISM_PC_PAGES; page++)
        display_set_cursor(page, (Place){0, 0});
    recorder_watch_quietly(PRISM_PC_PALETTE, sizeof(Palette));
    palette_reset(*(Palette *)(pc_memory() + PRISM_PC_PALETTE), is_graphics);
    if (clears)
        clear_memory();
    return true;
}

Place display_cursor(uint8_t page)
{
    uint16_t place = pc_word(PRISM_PC_CURSORS + 2 * (page % PRISM_PC_PAGES));
    return (Place){place, place >> 8};
}

void display_set_cursor(uint8_t page, Place place)
{
    pc_keep(PRISM_PC_CURSORS + 2 * (page % PRISM_PC_PAGES), place.row << 8 | place.column, 2);
}

uint32_t display_cell(uint8_t page, Place place)
{
    return PRISM_PC_TEXT + page % PRISM_PC_PAGES * page_size() + 2 * (place.row * column_count() + place.column);
}

static uint32_t first_pixel(Place place)
{
    unsigned cell = place.row * column_count() + place.column;
    return PRISM_PC_PIXELS + FONT_SIZE * (cell / column_count() * PRISM_PC_WIDTH + cell % column_count());
}

/* One call may write many characters, so their whole page is watched once. */
static void watch_page_of(uint32_t cell)
{
    if (display_is_graphics())
        recorder_watch_quietly(PRISM_PC_PIXELS, PIXEL_MEMORY);
    else
        recorder_watch_quietly(cell - cell % page_size(), page_size());
}

static void draw_glyph(uint32_t address, uint8_t character, uint8_t colour)
{
    for (unsigned y = 0; y < FONT_SIZE; y++, address += PRISM_PC_WIDTH) {
        for (unsigned x = 0; x < FONT_SIZE && address + x < PRISM_PC_PIXELS + PIXEL_MEMORY; x++)
            pc_memory()[address + x] = font_has_dot(character, x, y) ? colour : 0;
    }
}

void display_put(uint8_t page, Place place, uint8_t character, uint8_t attribute, bool sets_attribute)
{
    uint32_t cell = display_cell(page, place);
    watch_page_of(cell);
    if (display_is_graphics())
        draw_glyph(first_pixel(place), character, attribute);
    else if (cell < PRISM_PC_VIDEO_END)
        pc_keep(cell, attribute << 8 | character, sets_attribute ? 2 : 1);
}

/* Fills `count` cells of a row from another row, or with the attribute if that is NULL. */
static void fill_row(uint8_t page, Place to, const Place *from, unsigned count, uint8_t attribute)
{
    uint8_t *memory = pc_memory();
    if (!display_is_graphics()) {
        if (from)
            memmove(memory + display_cell(page, to), memory + display_cell(page, *from), (size_t)2 * count);
        else
            fill_cells(memory + display_cell(page, to), count, attribute);
        return;
    }
    size_t width = (size_t)FONT_SIZE * count;
    for (unsigned line = 0; line < FONT_SIZE * PRISM_PC_WIDTH; line += PRISM_PC_WIDTH) {
        if (from)
            memmove(memory + first_pixel(to) + line, memory + first_pixel(*from) + line, width);
        else
            memset(memory + first_pixel(to) + line, attribute, width);
    }
}

void display_scroll(uint8_t page, Place first, Place last, int count, uint8_t attribute)
{
    int height = (last.row < PRISM_PC_ROWS ? last.row + 1 : PRISM_PC_ROWS) - first.row;
    int width = (last.column < column_count() ? last.column + 1 : (int)column_count()) - first.column;
    watch_page_of(display_cell(page, first));
    for (int i = 0; i < height && width > 0; i++) {
        Place to = {first.column, first.row + (count < 0 ? height - 1 - i : i)};
        Place from = {first.column, to.row + count};
        fill_row(page, to, count && i + abs(count) < height ? &from : NULL, width, attribute);
    }
}

void display_type(uint8_t page, uint8_t character, uint8_t attribute, bool sets_attribute)
{
    Place place = display_cursor(page);
    switch (character) {
    case '\a': break;
    case '\b': place.column -= place.column > 0; break;
    case '\r': place.column = 0; break;
    case '\n': place.row++; break;
    default: display_put(page, place, character, attribute, sets_attribute); place.column++;
    }
    if (place.column == column_count())
        place = (Place){0, place.row + 1};
    if (place.row == PRISM_PC_ROWS) {
        display_scroll(page, (Place){0, 0}, (Place){UINT8_MAX, UINT8_MAX}, 1,
                       display_is_graphics() ? 0 : PRISM_PC_PLAIN);
        place.row--;
    }
    display_set_cursor(page, place);
}
