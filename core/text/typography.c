/* What slides, PDFs, web pages and East Asian keyboards put in place of ASCII's spaces, signs and quotes. */
#include "text/typography.h"

char prism_plain_character(const char *text, size_t room, uint32_t *length)
{
    enum {
        FULL_WIDTH_OFFSET = 0xfee0
    };
    gunichar character = room >= 2 && (uint8_t)*text >= 0xc2 ? g_utf8_get_char_validated(text, MIN(room, 4)) : 0;
    if (!character || !g_unichar_validate(character))
        return 0;
    *length = g_utf8_next_char(text) - text;
    switch (character) {
    case 0x200b: /* zero-width space */
    case 0xfeff: return ' ';
    case 0x2010 ... 0x2014:
    case 0x2212: return '-';
    case 0x2217: return '*';
    case 0x2018:
    case 0x2019: return '\'';
    case 0x201c ... 0x201e: return '"';
    case 0xff08 ... 0xff0d: /* ( ) * + , - */
    case 0xff1a:
    case 0xff1b:
    case 0xff3b:
    case 0xff3d: return (char)(character - FULL_WIDTH_OFFSET);
    default: return g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR ? ' ' : 0;
    }
}
