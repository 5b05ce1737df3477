#include "document/hex.h"

#include "isa/form.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
    const char *line, *at, *end; /* `end` is the line's */
    bool in_comment;
    bool has_rows; /* its lines start with addresses */
    unsigned open_braces;
    uint64_t first_address, next_address;
    GByteArray *bytes;
    PrismDiagnostic *refusal;
} HexReader;

static bool starts_with(const HexReader *reader, const char *start)
{
    return (size_t)(reader->end - reader->at) >= strlen(start) &&
           g_ascii_strncasecmp(reader->at, start, strlen(start)) == 0;
}

static bool take(HexReader *reader, const char *start)
{
    bool found = starts_with(reader, start);
    reader->at += found ? strlen(start) : 0;
    return found;
}

static size_t count_of(const HexReader *reader, const char *at, GAsciiType type)
{
    size_t count = 0;
    while (at + count < reader->end && g_ascii_table[(uint8_t)at[count]] & type)
        count++;
    return count;
}

static void skip_space(HexReader *reader)
{
    do
        reader->at += count_of(reader, reader->at, G_ASCII_SPACE);
    while (take(reader, "\u00a0"));
}

static void append_pairs(HexReader *reader, const char *digits, size_t count)
{
    for (size_t i = 0; i < count; i += 2) {
        uint8_t byte = g_ascii_xdigit_value(digits[i]) << 4 | g_ascii_xdigit_value(digits[i + 1]);
        g_byte_array_append(reader->bytes, &byte, 1);
    }
}

static void append_byte(HexReader *reader, uint8_t byte)
{
    g_byte_array_append(reader->bytes, &byte, 1);
}

/* `format` quotes the word at `start`. */
static bool refuse(const HexReader *reader, const char *start, const char *format)
{
    size_t length = MAX(count_of(reader, start, G_ASCII_ALNUM), (size_t)g_utf8_skip[(uint8_t)*start]);
    g_autofree char *word = g_strndup(start, MIN(MIN(length, 40), (size_t)(reader->end - start)));
    return prism_diagnostic_set(reader->refusal, (PrismSpan){start - reader->line, length}, format, word);
}

/* 48, 4889e5, 0x48, \x48 or 48h, and a decimal number in an array. */
static bool read_word(HexReader *reader)
{
    const char *start = reader->at;
    bool is_marked = take(reader, "0x") || take(reader, "\\x");
    const char *digits = reader->at;
    size_t count = count_of(reader, digits, G_ASCII_XDIGIT);
    reader->at += count;
    bool has_suffix = !is_marked && count > 0 && take(reader, "h");
    if (count == 0 || count_of(reader, reader->at, G_ASCII_ALNUM) > 0)
        return refuse(reader, start, _("'%s' is not hex; write bytes as 48 89 e5"));

    if (reader->open_braces && !is_marked) {
        uint64_t value = g_ascii_strtoull(digits, NULL, *digits == '0' ? 8 : 10);
        if (count != count_of(reader, digits, G_ASCII_DIGIT) || value > UINT8_MAX)
            return refuse(reader, start, _("'%s' is not a byte; in a C array, write hex as 0x48"));
        append_byte(reader, value);
    } else if ((is_marked || has_suffix) && (count == 1 || (count == 3 && *digits == '0' && has_suffix))) {
        append_byte(reader, g_ascii_strtoull(digits, NULL, 16));
    } else if (count % 2) {
        return refuse(reader, start, _("'%s' has an odd number of digits, but each byte takes two"));
    } else if (is_marked && count > 2 && (reader->open_braces || reader->has_rows || *start == '\\')) {
        return refuse(reader, start, _("'%s' is wider than a byte, so the order of its bytes is unclear"));
    } else {
        append_pairs(reader, digits, count);
    }
    return true;
}

/* Python and C show some bytes as characters: b'H\x89\xe5'. */
static bool read_string(HexReader *reader)
{
    static const char letters[] = "abfnrtv\\'\"";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"";
    char quote = *reader->at++;
    const char *close = memchr(reader->at, quote, reader->end - reader->at);
    if (close && !memchr(reader->at, '\\', close - reader->at)) {
        bool read = true;
        for (skip_space(reader); read && reader->at < close; skip_space(reader))
            read = read_word(reader);
        reader->at = close + 1;
        return read;
    }
    while (reader->at < reader->end && *reader->at != quote) {
        const char *start = reader->at;
        if (take(reader, "\\x") && count_of(reader, reader->at, G_ASCII_XDIGIT) >= 2) {
            append_pairs(reader, reader->at, 2);
            reader->at += 2;
        } else if (*start != '\\') {
            append_byte(reader, *reader->at++);
        } else if (start + 1 < reader->end && start[1] && strchr(letters, start[1])) {
            append_byte(reader, meanings[strchr(letters, start[1]) - letters]);
            reader->at += 2;
        } else {
            return refuse(reader, start, _("expected \\x and two hex digits at '%s'"));
        }
    }
    reader->at += reader->at < reader->end;
    return true;
}

static bool skip_comment(HexReader *reader)
{
    if (reader->in_comment || take(reader, "/*")) {
        const char *close = memmem(reader->at, reader->end - reader->at, "*/", 2);
        reader->in_comment = !close;
        reader->at = close ? close + 2 : reader->end;
    } else if (take(reader, "//") || take(reader, "#") || take(reader, ";")) {
        reader->at = reader->end;
    } else {
        return false;
    }
    return true;
}

/* `unsigned char code[] =` says nothing of the bytes, and the length that xxd -i adds is not one of them. */
static void skip_declaration(HexReader *reader)
{
    HexReader after = *reader;
    after.at += strcspn(after.at, "=\"'{/#;\n");
    if (reader->in_comment || reader->open_braces || !take(&after, "="))
        return;
    skip_space(&after);
    if (!count_of(&after, after.at, G_ASCII_DIGIT))
        reader->at = after.at;
    else if (reader->bytes->len > 0)
        reader->at = reader->end;
}

static bool read_plain_line(HexReader *reader)
{
    skip_declaration(reader);
    for (skip_space(reader); reader->at < reader->end; skip_space(reader)) {
        if (skip_comment(reader))
            continue;
        if (starts_with(reader, "b'") || starts_with(reader, "b\""))
            reader->at++;
        char next = *reader->at;
        reader->open_braces += next == '{' || next == '[';
        reader->open_braces -= (next == '}' || next == ']') && reader->open_braces;
        if (next && strchr(",{}[]()-:", next) && !(next == '-' && reader->open_braces))
            reader->at++;
        else if (!(next == '"' || next == '\'' ? read_string(reader) : read_word(reader)))
            return false;
    }
    return true;
}

/* "  401126:", "=> 0x401126 <main+4>:", and with no colon but two spaces, hexdump's and ndisasm's "00000010". */
static bool read_address(HexReader *reader, uint64_t *address)
{
    const char *start = reader->at;
    take(reader, "=>");
    skip_space(reader);
    bool is_marked = take(reader, "0x");
    size_t count = count_of(reader, reader->at, G_ASCII_XDIGIT);
    *address = g_ascii_strtoull(reader->at, NULL, 16);
    reader->at += count;
    if (starts_with(reader, " <")) {
        const char *close = memmem(reader->at, reader->end - reader->at, ">:", 2);
        reader->at = close ? close + 1 : reader->at;
    }
    bool is_row = take(reader, ":") ? count_of(reader, reader->at, G_ASCII_XDIGIT) == 0
                                    : !is_marked && count == 8 && starts_with(reader, "  ") && *start == '0';
    if (count > 0 && count <= 16 && is_row)
        return true;
    reader->at = start;
    return false;
}

/* The bytes end at a tab, at two spaces, or at a word that is not hex; the instruction's text follows. */
static bool read_row(HexReader *reader)
{
    skip_space(reader);
    for (size_t first = 0, words = 0;; words++) {
        if (starts_with(reader, "0x")) {
            if (!read_word(reader))
                return false;
            skip_space(reader);
            continue;
        }
        size_t count = count_of(reader, reader->at, G_ASCII_XDIGIT);
        bool stands_alone = reader->at + count == reader->end || g_ascii_isspace(reader->at[count]);
        if (count == 0 || count % 2 || !stands_alone || (first && count > first) ||
            (count > 2 && prism_mnemonic_find(reader->at, count) && !first))
            return true;
        first = first ? first : count;
        append_pairs(reader, reader->at, count);
        reader->at += count;
        /* hexdump -C leaves a gap in the middle of a row. */
        if (!take(reader, " ") || (take(reader, " ") && (words != 7 || count != 2)))
            return true;
    }
}

static bool read_addressed_line(HexReader *reader, uint64_t address)
{
    PrismSpan span = prism_span_between(0, reader->at - reader->line);
    size_t before = reader->bytes->len;
    skip_space(reader);
    if (reader->at == reader->end || starts_with(reader, "R_"))
        return true; /* a function's heading, or a relocation */
    if (!read_row(reader))
        return false;
    if (reader->bytes->len == before)
        return prism_diagnostic_set(reader->refusal, span,
                                    _("this line has an address but no bytes; gdb shows them with 'disassemble /r'"));
    if (before == 0)
        reader->first_address = reader->next_address = address;
    if (address != reader->next_address)
        return prism_diagnostic_set(reader->refusal, span,
                                    _("this line is at 0x%llx, but the bytes before it end at 0x%llx; paste one "
                                      "unbroken run of bytes"),
                                    (unsigned long long)address, (unsigned long long)reader->next_address);
    reader->next_address += reader->bytes->len - before;
    return true;
}

static bool read_line(HexReader *reader)
{
    uint64_t address;
    if (!reader->has_rows)
        return read_plain_line(reader);
    if (read_address(reader, &address))
        return read_addressed_line(reader, address);

    /* A listing's other lines are headings and source text, unless they are rows that lost their start. */
    skip_space(reader);
    bool has_byte = count_of(reader, reader->at, G_ASCII_XDIGIT) == 2 && g_ascii_isspace(reader->at[2]);
    return !(has_byte || *reader->at == '\033') ||
           prism_diagnostic_set(reader->refusal, (PrismSpan){reader->at - reader->line, 1},
                                _("expected an address, as on the other lines"));
}

static bool next_line(HexReader *reader, const char *text, const char *end)
{
    if (reader->end == end)
        return false;
    reader->line = reader->at = reader->end ? reader->end + 1 : text;
    reader->end = memchr(reader->at, '\n', end - reader->at);
    reader->end = reader->end ? reader->end : end;
    return true;
}

/* A listing has a line with an address and something after it. */
static bool has_rows(const char *text, const char *end)
{
    HexReader reader = {0};
    for (uint64_t address; next_line(&reader, text, end);) {
        if (read_address(&reader, &address) && (skip_space(&reader), reader.at < reader.end))
            return true;
    }
    return false;
}

static GByteArray *read_text(HexReader *reader, const char *text, gssize length)
{
    g_autofree char *copy = length < 0 ? NULL : g_strndup(text, length);
    g_autoptr(GByteArray) bytes = reader->bytes = g_byte_array_new();
    text = copy ? copy : text ? text : "";
    const char *end = text + (length < 0 ? strlen(text) : (size_t)length);
    reader->has_rows = has_rows(text, end);
    for (uint32_t line = 1; next_line(reader, text, end); line++) {
        if (read_line(reader))
            continue;
        if (reader->refusal)
            reader->refusal->line = line;
        return NULL;
    }
    if (bytes->len > 0)
        return g_steal_pointer(&bytes);
    prism_diagnostic_set(reader->refusal, (PrismSpan){0}, _("there are no bytes here"));
    if (reader->refusal)
        reader->refusal->line = 1;
    return NULL;
}

GByteArray *prism_hex_read(const char *text, gssize length, uint64_t *address, PrismDiagnostic *refusal)
{
    HexReader reader = {.refusal = refusal};
    GByteArray *bytes = read_text(&reader, text, length);
    if (address)
        *address = reader.first_address;
    return bytes;
}

/* d8 to df are x87 opcodes, so `dd 45 08` is bytes; data has one value, or commas. */
static bool is_data_statement(HexReader reader)
{
    if (!take(&reader, "db ") && !take(&reader, "dd ") && !take(&reader, "df "))
        return false;
    skip_space(&reader);
    reader.at += count_of(&reader, reader.at, G_ASCII_ALNUM);
    skip_space(&reader);
    return count_of(&reader, reader.at, G_ASCII_ALNUM) == 0;
}

/* Whether the first statement, although all its words are hex, has the look of assembly. */
static bool could_be_assembly(const char *text, const char *end)
{
    for (HexReader reader = {0}; next_line(&reader, text, end);) {
        skip_space(&reader);
        size_t count = count_of(&reader, reader.at, G_ASCII_ALNUM);
        if (count == 0)
            continue;
        if (prism_mnemonic_find(reader.at, count) || is_data_statement(reader))
            return true;
        reader.at += count;
        if (take(&reader, ":"))
            return count_of(&reader, reader.at, G_ASCII_XDIGIT) == 0;
        skip_space(&reader);
        return count > 2 && is_data_statement(reader);
    }
    return false;
}

/* In a listing's shape, `1: dd 10` or `a: db 12` may be a labelled line. Tools write tabs or long addresses. */
static bool is_tool_listing(const char *text, const char *end)
{
    HexReader reader = {0};
    for (uint64_t address; next_line(&reader, text, end);) {
        skip_space(&reader);
        const char *start = reader.at;
        if (!read_address(&reader, &address) || (skip_space(&reader), reader.at == reader.end))
            continue;
        size_t count = count_of(&reader, reader.at, G_ASCII_ALNUM);
        bool is_data = count == 2 && g_ascii_tolower(*reader.at) == 'd' && strchr("bdf", g_ascii_tolower(reader.at[1]));
        return !is_data || (g_ascii_isdigit(*start) && reader.at - start > 4);
    }
    return false;
}

bool prism_hex_recognize(const char *text, gssize length)
{
    HexReader reader = {0};
    g_autoptr(GByteArray) bytes = read_text(&reader, text, length);
    const char *end = text + (length < 0 ? strlen(text) : (size_t)length);
    return bytes && (reader.has_rows ? is_tool_listing(text, end) : !could_be_assembly(text, end));
}
