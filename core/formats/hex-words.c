/* One word of hex, as plain hex and the rows of listings have them. */
#include "formats/hex-reader.h"

#include <glib/gi18n-lib.h>

bool hex_refuse(const HexReader *reader, const char *start, const char *format)
{
    size_t length = MAX(count_of(reader, start, G_ASCII_ALNUM), (size_t)g_utf8_skip[(uint8_t)*start]);
    g_autofree char *word = g_strndup(start, MIN(MIN(length, 40), (size_t)(reader->end - start)));
    return prism_diagnostic_set(reader->refusal, (PrismSpan){start - reader->line, length}, format, word);
}

/* 48, 4889e5, 0x48, \x48 or 48h, and a decimal number in an array. */
bool hex_read_word(HexReader *reader)
{
    const char *start = reader->at;
    bool is_marked = take(reader, "0x") || take(reader, "\\x");
    const char *digits = reader->at;
    size_t count = count_of(reader, digits, G_ASCII_XDIGIT);
    reader->at += count;
    bool has_suffix = !is_marked && count > 0 && take(reader, "h");
    if (count == 0 || count_of(reader, reader->at, G_ASCII_ALNUM) > 0)
        return hex_refuse(reader, start, _("'%s' is not hex; write bytes as 48 89 e5"));

    if (reader->open_braces && !is_marked) {
        uint64_t value = g_ascii_strtoull(digits, NULL, *digits == '0' ? 8 : 10);
        if (count != count_of(reader, digits, G_ASCII_DIGIT) || value > UINT8_MAX)
            return hex_refuse(reader, start, _("'%s' is not a byte; in a C array, write hex as 0x48"));
        append_byte(reader, value);
    } else if ((is_marked || has_suffix) && (count == 1 || (count == 3 && *digits == '0' && has_suffix))) {
        append_byte(reader, g_ascii_strtoull(digits, NULL, 16));
    } else if (count % 2) {
        return hex_refuse(reader, start, _("'%s' has an odd number of digits, but each byte takes two"));
    } else if (is_marked && count > 2 && (reader->open_braces || reader->has_rows || *start == '\\')) {
        return hex_refuse(reader, start, _("'%s' is wider than a byte, so the order of its bytes is unclear"));
    } else {
        append_pairs(reader, digits, count);
    }
    return true;
}
