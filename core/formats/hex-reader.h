/* What the readers of plain hex and of listings share. Private to this folder. */
#pragma once

#include "formats/hex.h"
#include "source/line-ends.h"
#include "text/typography.h"

#include <string.h>

typedef struct {
    const char *line, *at, *end; /* `end` is the line's */
    bool in_comment;
    bool has_rows;           /* its lines start with addresses */
    bool has_bare_addresses; /* with no colon after them */
    unsigned open_braces;
    uint64_t first_address, next_address;
    const char *row_text; /* what follows the bytes of this line, if it is a row that has some */
    GByteArray *bytes;
    PrismDiagnostic *refusal;
} HexReader;

static inline bool starts_with(const HexReader *reader, const char *start)
{
    return (size_t)(reader->end - reader->at) >= strlen(start) &&
           g_ascii_strncasecmp(reader->at, start, strlen(start)) == 0;
}

static inline bool take(HexReader *reader, const char *start)
{
    bool found = starts_with(reader, start);
    reader->at += found ? strlen(start) : 0;
    return found;
}

static inline size_t count_of(const HexReader *reader, const char *at, GAsciiType type)
{
    size_t count = 0;
    while (at + count < reader->end && g_ascii_table[(uint8_t)at[count]] & type)
        count++;
    return count;
}

/* The bytes of the space here, which may be a typographic one, or 0. */
static inline uint32_t space_length(const HexReader *reader, const char *at)
{
    uint32_t length = 1;
    bool is_space =
        at < reader->end &&
        (*at == ' ' || ((uint8_t)*at > 0x7f && prism_plain_character(at, reader->end - at, &length) == ' '));
    return is_space ? length : 0;
}

static inline bool take_space(HexReader *reader)
{
    uint32_t length = space_length(reader, reader->at);
    reader->at += length;
    return length > 0;
}

static inline void skip_space(HexReader *reader)
{
    do
        reader->at += count_of(reader, reader->at, G_ASCII_SPACE);
    while (take_space(reader));
}

static inline void append_byte(HexReader *reader, uint8_t byte)
{
    g_byte_array_append(reader->bytes, &byte, 1);
}

static inline void append_pairs(HexReader *reader, const char *digits, size_t count)
{
    for (size_t i = 0; i < count; i += 2)
        append_byte(reader, g_ascii_xdigit_value(digits[i]) << 4 | g_ascii_xdigit_value(digits[i + 1]));
}

static inline bool next_line(HexReader *reader, const char *text, const char *end)
{
    if (reader->end == end)
        return false;
    reader->line = reader->at = reader->end ? reader->end + 1 : text;
    reader->end = strchrnul(reader->at, '\n');
    return true;
}

/* At most `most` bytes of the text, with plain line ends and a NUL. A negative length means up to the NUL. */
static inline char *copy_text(const char *text, gssize length, size_t most)
{
    text = text ? text : "";
    return line_ends_make_plain(g_strndup(text, strnlen(text, length < 0 ? most : MIN((size_t)length, most))));
}

/* hex-words.c */
/* `format` quotes the word at `start`. */
bool hex_refuse(const HexReader *reader, const char *start, const char *format);
bool hex_read_word(HexReader *reader);

/* hex-rows.c */
/* Sets has_rows and has_bare_addresses. */
void hex_find_rows(HexReader *reader, const char *text, const char *end);
bool hex_read_listing_line(HexReader *reader);
bool hex_is_tool_listing(const char *text, const char *end);
