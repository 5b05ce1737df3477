/* The video card, and what the BIOS does with it: the text modes 0 to 3, and mode 13h. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t column, row;
} Place;

/* Returns false for a mode that we lack. */
bool display_set_mode(uint8_t mode, bool clears);
bool display_is_graphics(void);
uint8_t display_page(void);

/* Notes that the screen now says more than the output does. */
void display_note_drawing(void);

Place display_cursor(uint8_t page);
void display_set_cursor(uint8_t page, Place place);

/* The address of a character in text mode. Its attribute follows it. */
uint32_t display_cell(uint8_t page, Place place);

/* `attribute` is the colour in graphics mode. In text mode, the cell keeps its own unless `sets_attribute`. */
void display_put(uint8_t page, Place place, uint8_t character, uint8_t attribute, bool sets_attribute);

/* The same at the cursor, which moves on, heeds control characters and scrolls. */
void display_type(uint8_t page, uint8_t character, uint8_t attribute, bool sets_attribute);

/* Moves a window's rows up, or down if `count` is negative; 0 empties it. */
void display_scroll(uint8_t page, Place first, Place last, int count, uint8_t attribute);
