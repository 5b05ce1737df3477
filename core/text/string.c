/* What the characters between quotes stand for. */
#include "text/charset.h"
#include "text/lexer.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *at;
    const char *end;
} StringCursor;

static void append_byte(GByteArray *bytes, unsigned value)
{
    uint8_t byte = value;
    g_byte_array_append(bytes, &byte, 1);
}

static unsigned read_digits(StringCursor *cursor, int radix, unsigned most, uint32_t *value)
{
    unsigned count = 0;
    for (*value = 0; count < most && cursor->at < cursor->end; count++, cursor->at++) {
        int digit = g_ascii_xdigit_value(*cursor->at);
        if (digit < 0 || digit >= radix)
            break;
        *value = *value * radix + digit;
    }
    return count;
}

/* `known` are the letters that stand for a control character. Any other stands for itself. */
static uint8_t meaning_of(char letter, const char *known)
{
    static const char letters[] = "abefnrtv";
    static const char meanings[] = "\a\b\033\f\n\r\t\v";
    return letter && strchr(known, letter) ? meanings[strchr(letters, letter) - letters] : letter;
}

/* The cursor stands after the backslash. GNU as takes 8 and 9 for octal digits too, and every hex digit after \x. In a
 * character constant it knows no numbers at all. */
static uint8_t read_gnu_escape(StringCursor *cursor, bool is_character)
{
    uint32_t value = 0;
    if (is_character)
        return meaning_of(*cursor->at++, "bfnrt");
    if (g_ascii_isdigit(*cursor->at)) {
        for (int i = 0; i < 3 && cursor->at < cursor->end && g_ascii_isdigit(*cursor->at); i++)
            value = value * 8 + (*cursor->at++ - '0');
        return value;
    }
    char letter = *cursor->at++;
    if (letter != 'x' && letter != 'X')
        return meaning_of(letter, "bfnrtv");
    read_digits(cursor, 16, UINT_MAX, &value);
    return value;
}

static bool read_nasm_escape(StringCursor *cursor, GByteArray *bytes)
{
    uint32_t value;
    if (read_digits(cursor, 8, 3, &value)) {
        append_byte(bytes, value);
        return true;
    }

    char letter = *cursor->at++;
    if (letter == 'x' || letter == 'X') {
        if (!read_digits(cursor, 16, 2, &value))
            return false;
        append_byte(bytes, value);
    } else if (letter == 'u' || letter == 'U') {
        char utf8[6];
        if (!read_digits(cursor, 16, letter == 'u' ? 4 : 8, &value) || !g_unichar_validate(value))
            return false;
        g_byte_array_append(bytes, (const uint8_t *)utf8, g_unichar_to_utf8(value, utf8));
    } else {
        append_byte(bytes, meaning_of(letter, "abefnrtv"));
    }
    return true;
}

/* The cursor stands at a character beyond ASCII. */
static bool read_character(const PrismLexer *lexer, StringCursor *cursor, const char *charset, GByteArray *bytes,
                           PrismDiagnostic *error)
{
    const char *start = cursor->at;
    cursor->at = MIN(g_utf8_next_char(start), cursor->end);
    gunichar lacking = prism_charset_append(bytes, start, cursor->at - start, charset);
    g_autofree char *reason = lacking ? prism_charset_describe_lack(charset, lacking) : NULL;
    return !lacking ||
           prism_diagnostic_set(error, prism_span_between(start - lexer->text, cursor->at - lexer->text), "%s", reason);
}

bool prism_lexer_string(const PrismLexer *lexer, const char *charset, GByteArray *bytes, PrismDiagnostic *error)
{
    const char *text = prism_lexer_text(lexer);
    char quote = *text;
    bool is_gnu = prism_syntax_is_gnu(lexer->syntax);
    bool has_escapes = is_gnu || quote == '`';
    bool is_character = is_gnu && quote == '\'';
    unsigned before = bytes->len;
    StringCursor cursor = {text + 1, text + lexer->token.span.length - !is_character};
    if ((uint8_t)quote > 0x7f) {
        cursor = (StringCursor){g_utf8_next_char(text), g_utf8_prev_char(cursor.end + 1)};
        quote = '\0';
    }

    while (cursor.at < cursor.end) {
        const char *start = cursor.at++;
        bool is_escape = has_escapes && *start == '\\';
        if ((uint8_t)start[is_escape] > 0x7f) {
            cursor.at = start + is_escape;
            if (!read_character(lexer, &cursor, charset, bytes, error))
                return false;
        } else if (!is_escape) {
            append_byte(bytes, *start);
            cursor.at += quote && *start == quote; /* MASM doubles it */
        } else if (is_gnu) {
            append_byte(bytes, read_gnu_escape(&cursor, is_character));
        } else if (!read_nasm_escape(&cursor, bytes)) {
            return prism_diagnostic_set(error, prism_span_between(start - lexer->text, cursor.at - lexer->text),
                                        _("this escape needs the hex digits of a character"));
        }
        if (is_character)
            break;
    }
    if (is_character && cursor.at < cursor.end && *cursor.at != '\'')
        return prism_diagnostic_set(error, lexer->token.span,
                                    _("GNU as knows no codes in a character constant; write the number itself"));
    return !is_character || bytes->len == before + 1 ||
           prism_diagnostic_set(error, lexer->token.span, _("this character takes several bytes; put it in a string"));
}
