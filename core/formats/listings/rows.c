/* objdump's headings and rows, which perf shows too. */
#include "formats/listings/parsers.h"

#include "program/error.h"
#include "source/debugger.h"

enum {
    FARTHEST_OFFSET = 0x1000 /* past it, the name is only the last one before the address */
};

bool rows_read_heading(ListingDraft *draft, const HexReader *line)
{
    HexReader rest = *line;
    skip_space(&rest);
    while (rest.end > rest.at && g_ascii_isspace(rest.end[-1]))
        rest.end--;
    if (rest.end == rest.at || rest.end[-1] != ':')
        return false;
    if (take(&rest, "Disassembly of section ")) {
        if (draft)
            draft_begin_section(draft, rest.at, rest.end - 1 - rest.at);
        return true;
    }
    PrismDebuggerAddress found = prism_debugger_read_address(rest.at, rest.end);
    if (found.digit_count < 8 || found.has_0x || !found.has_place || rest.end[-2] != '>')
        return false;
    const char *name = (const char *)memchr(rest.at, '<', rest.end - rest.at) + 1, *end = rest.end - 2;
    const char *version = memmem(name, end - name, "@@", 2);
    /* Where code has no name, the heading is a section's, or counts from another name. */
    bool is_name = !memmem(name, end - name, "-0x", 3) && !memmem(name, end - name, ">+0x", 4) &&
                   !(memmem(name, end - name, "+0x", 3) && *name != '*') && strncmp(name, ".text>", 6) != 0;
    if (draft && is_name)
        draft_add_name(draft, found.address, name, (version && *name != '?' ? version : end) - name, false, 0);
    return true;
}

bool rows_starts_row(const HexReader *line, uint64_t *address, bool *has_bytes)
{
    PrismDebuggerAddress found = prism_debugger_read_address(line->at, line->end);
    HexReader rest = *line;
    rest.at = found.end;
    skip_space(&rest);
    *address = found.address;
    *has_bytes = count_of(&rest, rest.at, G_ASCII_ALNUM) == 2 && count_of(&rest, rest.at, G_ASCII_XDIGIT) == 2;
    return found.has_colon && !found.has_0x && !found.segment && !found.has_place && rest.at > found.end &&
           rest.at < rest.end;
}

void rows_read_mention(ListingDraft *draft, const char *text, const char *end)
{
    const char *open = memmem(text, end - text, " <", 2), *close = memrchr(text, '>', end - text), *digits = open;
    while (digits && digits > text && g_ascii_isxdigit(digits[-1]))
        digits--;
    if (!open || close < open || digits == open)
        return;
    const char *name = open + 2, *sign = close;
    while (sign > name && g_ascii_isalnum(sign[-1]))
        sign--;
    bool has_offset = sign > name && (sign[-1] == '+' || sign[-1] == '-') && g_str_has_prefix(sign, "0x");
    uint64_t offset = has_offset ? g_ascii_strtoull(sign, NULL, 16) : 0, address = g_ascii_strtoull(digits, NULL, 16);
    close = has_offset ? sign - 1 : close;
    const char *version = *name == '?' ? NULL : memmem(name, close - name, "@@", 2);
    bool is_vague = has_offset && (sign[-1] == '-' || offset > MIN(address, FARTHEST_OFFSET) || *name == '.' ||
                                   memchr(name, '@', close - name));
    if (!is_vague)
        draft_add_name(draft, address - offset, name, (version ? version : close) - name, true, offset);
}

const char *rows_read_bytes(ListingDraft *draft, const HexReader *line, unsigned number, bool follows_zeros,
                            GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_auto(PrismDiagnostic) refusal = {0};
    HexReader row = {line->line, line->at, line->end, .has_rows = true, .bytes = bytes, .refusal = &refusal};
    if (!hex_read_listing_line(&row)) {
        refusal.line = number;
        prism_program_error_at(error, &refusal);
        return NULL;
    }
    if (bytes->len)
        draft_add_bytes(draft, row.first_address, bytes->data, bytes->len, follows_zeros);
    return row.row_text ? row.row_text : row.end;
}
