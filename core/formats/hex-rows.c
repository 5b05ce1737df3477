/* Listings of debuggers, disassemblers and hex dumpers: row = address bytes [text]. */
#include "formats/hex-reader.h"

#include "codec/decode.h"
#include "source/debugger.h"
#include "text/parser.h"

#include <glib/gi18n-lib.h>

/* Enough of a listing to tell its mode by. */
#define MODE_SAMPLE_SIZE 16384

typedef enum {
    NO_ADDRESS,
    ADDRESS_WITH_COLON, /* "  401126:", "=> 0x401126 <main+4>:" */
    ADDRESS_OF_DUMP,    /* hexdump's and ndisasm's "00000010" and two spaces */
    ADDRESS_BARE,       /* "00401126", WinDbg's "00007ff6`a1b21000", IDA's ".text:00401126", DEBUG's "0B3D:0100" */
} AddressKind;

static bool is_space_at(const HexReader *reader, const char *at)
{
    return at == reader->end || g_ascii_isspace(*at) || space_length(reader, at);
}

static void skip_decoration(HexReader *reader)
{
    reader->at = prism_debugger_skip_marks(reader->at, reader->end);
}

static AddressKind read_address(HexReader *reader, uint64_t *address)
{
    PrismDebuggerAddress found = prism_debugger_read_address(reader->at, reader->end);
    HexReader after = *reader;
    after.at = found.end;
    AddressKind kind = NO_ADDRESS;
    if (found.has_colon && !found.segment)
        kind = count_of(&after, after.at, G_ASCII_XDIGIT) == 0 ? ADDRESS_WITH_COLON : NO_ADDRESS;
    else if (!found.has_colon && is_space_at(&after, after.at) &&
             (found.digit_count == 8 || found.digit_count == 16 || (found.digit_count == 4 && found.segment)))
        kind = *reader->at == '0' && after.at == reader->at + 8 && starts_with(&after, "  ") ? ADDRESS_OF_DUMP
                                                                                             : ADDRESS_BARE;
    *address = found.address;
    reader->at = kind ? after.at : reader->at;
    return kind;
}

static bool at_instruction(const HexReader *reader)
{
    PrismParser parser = {0};
    prism_lexer_init(&parser.lexer, reader->at, reader->end - reader->at, PRISM_SYNTAX_INTEL);
    return parser.lexer.token.kind == PRISM_TOKEN_NAME && prism_parser_at_instruction(&parser);
}

/* OllyDbg marks functions and jumps before the bytes: "/$", "|.", "|>^". */
static void skip_to_bytes(HexReader *reader)
{
    for (skip_decoration(reader); reader->at < reader->end && *reader->at && strchr("/\\$.>^", *reader->at);
         skip_decoration(reader))
        reader->at++;
}

/* The length of the group of bytes here, or 0. `fadd` is one only in a dump, among groups of its size. */
static size_t group_length(const HexReader *reader, size_t first_length)
{
    size_t count = count_of(reader, reader->at, G_ASCII_XDIGIT);
    const char *after = reader->at + count;
    bool has_colon = after < reader->end && *after == ':' && count_of(reader, after + 1, G_ASCII_XDIGIT) > 0;
    if (count % 2 || !(is_space_at(reader, after) || has_colon))
        return 0;
    bool may_be_mnemonic = count == 4 && (count != first_length || reader->has_bare_addresses);
    return may_be_mnemonic && at_instruction(reader) ? 0 : count;
}

/* Tools mark bytes that did not fit their column with '+', '>' or '.'. No other sign belongs there either. */
static bool is_cut_short(const HexReader *reader)
{
    const char *after = reader->at + count_of(reader, reader->at, G_ASCII_XDIGIT);
    return after > reader->at && !is_space_at(reader, after) && !g_ascii_isalnum(*after) && *after != ':' &&
           *after != '_';
}

/* The bytes end at a tab, at two spaces, or at a word that is not hex; the instruction's text follows. */
static bool read_row(HexReader *reader)
{
    for (size_t first = 0, words = 0;; words++) {
        if (starts_with(reader, "0x")) {
            if (!hex_read_word(reader))
                return false;
            skip_space(reader);
            continue;
        }
        if (is_cut_short(reader))
            return prism_diagnostic_set(
                reader->refusal, (PrismSpan){reader->at - reader->line, count_of(reader, reader->at, G_ASCII_XDIGIT)},
                _("this line's bytes are cut short; widen their column and copy them again"));
        size_t count = group_length(reader, first);
        if (count == 0)
            return true;
        first = first ? first : count;
        append_pairs(reader, reader->at, count);
        reader->at += count;
        /* x64dbg puts a colon after a prefix, and hexdump -C leaves a gap in the middle of a row. */
        if (!take(reader, ":") && (!take_space(reader) || (take_space(reader) && (words != 7 || count != 2))))
            return true;
    }
}

static bool read_addressed_line(HexReader *reader, uint64_t address)
{
    PrismSpan span = prism_span_between(0, reader->at - reader->line);
    size_t before = reader->bytes->len;
    skip_to_bytes(reader);
    if (reader->at == reader->end || starts_with(reader, "R_"))
        return true; /* a function's heading, or a relocation */
    if (!read_row(reader))
        return false;
    if (reader->bytes->len == before && reader->has_bare_addresses && !at_instruction(reader))
        return true; /* IDA gives labels and comments an address too */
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
    reader->row_text = reader->at;
    return true;
}

/* A row behind a mark that we do not know must not pass for a heading. */
static bool is_marked_row(HexReader line)
{
    const char *start = line.at;
    while (line.at < line.end && !g_ascii_isalnum(*line.at))
        line.at++;
    return line.at > start && read_address(&line, &(uint64_t){0}) && (skip_to_bytes(&line), group_length(&line, 0));
}

bool hex_read_listing_line(HexReader *reader)
{
    uint64_t address;
    HexReader row = *reader;
    reader->row_text = NULL;
    AddressKind kind = read_address(&row, &address);
    if (kind &&
        (kind == ADDRESS_BARE ? reader->has_bare_addresses : kind == ADDRESS_OF_DUMP || !reader->has_bare_addresses)) {
        reader->at = row.at;
        return read_addressed_line(reader, address);
    }

    /* A listing's other lines are headings and source text, unless they are rows that lost their start. */
    skip_space(reader);
    bool has_byte = count_of(reader, reader->at, G_ASCII_XDIGIT) == 2 && is_space_at(reader, reader->at + 2);
    if (has_byte && reader->has_bare_addresses && reader->bytes->len > 0) {
        /* Ghidra breaks the bytes of a long instruction into lines. */
        row = *reader;
        size_t before = reader->bytes->len;
        if (read_row(&row) && (skip_space(&row), row.at == row.end)) {
            reader->next_address += reader->bytes->len - before;
            return true;
        }
    }
    return !(has_byte || *reader->at == '\033' || is_marked_row(*reader)) ||
           prism_diagnostic_set(reader->refusal, (PrismSpan){reader->at - reader->line, 1},
                                _("expected an address, as on the other lines"));
}

/* `fadd` alone could be two more bytes. */
static bool has_more_than_hex(const HexReader *reader)
{
    return reader->at + count_of(reader, reader->at, G_ASCII_XDIGIT | G_ASCII_SPACE) < reader->end;
}

/* Without a colon, only an instruction after the bytes tells an address from more bytes. */
static bool has_bytes_and_instruction(HexReader row)
{
    skip_to_bytes(&row);
    const char *start = row.at;
    row.has_bare_addresses = true;
    for (size_t count; (count = group_length(&row, 0)); skip_decoration(&row)) {
        row.at += count;
        take(&row, ":");
    }
    bool is_cut = is_cut_short(&row) && strchr("+>.", row.at[count_of(&row, row.at, G_ASCII_XDIGIT)]);
    return is_cut || (row.at > start && at_instruction(&row) && has_more_than_hex(&row));
}

void hex_find_rows(HexReader *reader, const char *text, const char *end)
{
    HexReader row = {0};
    for (uint64_t address; next_line(&row, text, end);) {
        AddressKind kind = read_address(&row, &address);
        reader->has_bare_addresses = kind >= ADDRESS_OF_DUMP && has_bytes_and_instruction(row);
        skip_space(&row);
        bool is_row = reader->has_bare_addresses || (kind && kind != ADDRESS_BARE && row.at < row.end);
        reader->has_rows |= is_row;
        /* One without bytes may be a numbered line of source, which Visual Studio puts between its rows. */
        if (reader->has_bare_addresses || (is_row && group_length(&row, 0)))
            return;
    }
}

/* In a listing's shape, `1: dd 10` or `a: db 12` may be a labelled line. Tools write tabs or long addresses. */
bool hex_is_tool_listing(const char *text, const char *end)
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

/* Only general registers count: tools differ in how they write the others, and those do not show the mode. */
static bool names_register(const HexReader *reader, unsigned reg)
{
    if (prism_registers[reg].group != PRISM_CLASS_GENERAL)
        return true;
    for (const char *at = reader->row_text; at < reader->end; at++) {
        size_t length = count_of(reader, at, G_ASCII_ALNUM);
        if (length > 0 && prism_register_find(at, length) == reg)
            return true;
        at += length;
    }
    return false;
}

static bool row_agrees(const HexReader *reader, size_t first_byte, PrismMode mode)
{
    PrismInstruction instruction;
    PrismEncoding encoding;
    size_t length = reader->bytes->len - first_byte;
    if (prism_decode(reader->bytes->data + first_byte, length, mode, 0, &instruction, &encoding) != PRISM_OK ||
        encoding.length != length)
        return false;
    for (unsigned i = 0; i < instruction.operand_count; i++) {
        if (!names_register(reader, instruction.operands[i].reg))
            return false;
    }
    return true;
}

PrismMode prism_hex_mode(const char *text, gssize length, PrismMode usual)
{
    static const PrismMode modes[] = {PRISM_MODE_64, PRISM_MODE_32, PRISM_MODE_16};
    g_autofree char *sample = copy_text(text, length, MODE_SAMPLE_SIZE);
    if (strstr(sample, "elf32-i386"))
        return PRISM_MODE_32;

    g_autoptr(GByteArray) bytes = g_byte_array_new();
    HexReader reader = {.bytes = bytes};
    const char *end = sample + strlen(sample);
    unsigned votes[PRISM_MODE_64 + 1] = {0};
    hex_find_rows(&reader, sample, end);
    for (size_t first = 0; reader.has_rows && next_line(&reader, sample, end); first = bytes->len) {
        if (!hex_read_listing_line(&reader) || !reader.row_text)
            continue;
        skip_decoration(&reader);
        for (size_t i = 0; g_ascii_isalpha(*reader.at) && i < G_N_ELEMENTS(modes); i++)
            votes[modes[i]] += row_agrees(&reader, first, modes[i]);
    }
    /* Windows' tools write 16 digits for a 64-bit program, whose addresses need them. */
    bool is_windows_32 = reader.has_bare_addresses && reader.first_address >= 0x400000 && !(reader.first_address >> 32);
    PrismMode best = is_windows_32 ? PRISM_MODE_32 : usual;
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++)
        best = votes[modes[i]] > votes[best] ? modes[i] : best;
    return best;
}
