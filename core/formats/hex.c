/* Plain hex, and arrays and strings of it. */
#include "formats/hex-reader.h"

#include "formats/listings/oops.h"
#include "isa/form.h"

#include <glib/gi18n-lib.h>

/* Python and C show some bytes as characters: b'H\x89\xe5'. */
static bool read_string(HexReader *reader)
{
    static const char letters[] = "abfnrtv\\'\"";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"";
    uint32_t opening = reader->at - reader->line;
    char quote = *reader->at++;
    const char *close = memchr(reader->at, quote, reader->end - reader->at);
    if (close && !memchr(reader->at, '\\', close - reader->at)) {
        bool read = true;
        for (skip_space(reader); read && reader->at < close; skip_space(reader))
            read = hex_read_word(reader);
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
            return hex_refuse(reader, start, _("expected \\x and two hex digits at '%s'"));
        }
    }
    return take(reader, (char[]){quote, '\0'}) ||
           prism_diagnostic_set(reader->refusal, prism_span_between(opening, reader->end - reader->line),
                                _("this string has no closing quote"));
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
        else if (!(next == '"' || next == '\'' ? read_string(reader) : hex_read_word(reader)))
            return false;
    }
    return true;
}

static GByteArray *read_text(HexReader *reader, const char *text)
{
    g_autoptr(GByteArray) bytes = reader->bytes = g_byte_array_new();
    const char *end = text + strlen(text);
    KernelCode code;
    if (oops_find_code(text, 0, &code)) {
        reader->first_address = code.address + code.first;
        return g_byte_array_append(g_steal_pointer(&bytes), code.bytes + code.first, code.count - code.first);
    }
    hex_find_rows(reader, text, end);
    for (uint32_t line = 1; next_line(reader, text, end); line++) {
        if (reader->has_rows ? hex_read_listing_line(reader) : read_plain_line(reader))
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
    g_autofree char *copy = copy_text(text, length, G_MAXSSIZE);
    GByteArray *bytes = read_text(&reader, copy);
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

bool prism_hex_recognize(const char *text, gssize length)
{
    HexReader reader = {0};
    g_autofree char *copy = copy_text(text, length, G_MAXSSIZE);
    g_autoptr(GByteArray) bytes = read_text(&reader, copy);
    const char *end = copy + strlen(copy);
    if (oops_find_code(copy, 0, &(KernelCode){0}))
        return true;
    return bytes && (reader.has_rows ? reader.has_bare_addresses || hex_is_tool_listing(copy, end)
                                     : !could_be_assembly(copy, end));
}
