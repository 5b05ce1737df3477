/* Data definitions: numbers, strings and floating point. */
#include "assemble/reader/reader.h"

#include "assemble/reader/floats.h"
#include "text/number.h"

enum {
    WIDEST_ITEM = 64,
    AS_FLOATS = 1 << 8, /* with a width: an integer is written in floating point too */
};

static int token_after(const Reader *reader)
{
    PrismLexer after = reader->parser.lexer;
    prism_lexer_next(&after);
    return after.token.kind;
}

static bool ends_item(int token)
{
    return token == ',' || token == ')' || token == PRISM_TOKEN_END;
}

/* Appends the current string, padded with zeros to a multiple of `width`. */
static bool append_string(Reader *reader, unsigned width)
{
    PrismLexer *lexer = &reader->parser.lexer;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    if (reader_token(reader) != PRISM_TOKEN_STRING)
        return reader_expected(reader, _("expected a string in quotes"));
    if (!prism_lexer_string(lexer, reader->parser.charset, bytes, &reader->parser.error))
        return false;
    while (bytes->len % width)
        g_byte_array_append(bytes, &(uint8_t){0}, 1);
    prism_lexer_next(lexer);
    return bytes->len == 0 || reader_append(reader, bytes->data, bytes->len);
}

static bool append_float(Reader *reader, unsigned width, bool is_negative)
{
    PrismLexer *lexer = &reader->parser.lexer;
    PrismSpan span = lexer->token.span;
    uint8_t bytes[FLOAT_WIDEST];
    switch (float_convert(prism_lexer_text(lexer), span.length, is_negative, width, bytes)) {
    case FLOAT_BAD_WIDTH: return reader_fail(reader, span, _("floating point takes 2, 4, 8, 10 or 16 bytes"));
    case FLOAT_MALFORMED: return reader_expected(reader, _("expected a floating-point number, such as 1.5"));
    case FLOAT_TOO_LARGE: return reader_fail(reader, span, _("this is too large for %u-bit floating point"), 8 * width);
    default: break;
    }
    /* GNU as sets every bit of a NaN's fraction. */
    if (reader_is_gnu(reader) && (prism_lexer_is(lexer, "nan") || prism_lexer_is(lexer, "qnan"))) {
        memset(bytes, 0xff, width - 1);
        bytes[width - 1] |= 0x7f;
    }
    prism_lexer_next(lexer);
    return reader_append(reader, bytes, width);
}

/* MSVC writes the bits of a fraction in hex, with an r after them: 03f800000r. */
static bool append_real_bits(Reader *reader, unsigned width)
{
    PrismLexer *lexer = &reader->parser.lexer;
    PrismSpan span = lexer->token.span;
    g_autofree char *digits = reader_quote(reader, (PrismSpan){span.start, span.length - 1});
    guint64 bits;
    uint8_t bytes[sizeof bits];
    if (width > sizeof bits || !g_ascii_string_to_unsigned(digits, 16, 0, UINT64_MAX, &bits, NULL))
        return reader_expected(reader, _("expected a number or a label"));
    prism_lexer_next(lexer);
    return store_number(bytes, bits, width, span, &reader->parser.error) && reader_append(reader, bytes, width);
}

static bool append_wide_number(Reader *reader, unsigned width, bool is_negative)
{
    PrismLexer *lexer = &reader->parser.lexer;
    uint64_t halves[2];
    PrismNumberStatus status =
        prism_number_read(prism_lexer_text(lexer), lexer->token.span.length, lexer->syntax, halves);
    if (status == PRISM_NUMBER_TOO_WIDE || (width < 16 && halves[1] >> (8 * (width - 8))))
        return reader_fail(reader, lexer->token.span, _("this number has more than %u bits"), 8 * MIN(width, 16));
    if (is_negative) {
        halves[1] = ~halves[1] + (halves[0] == 0);
        halves[0] = -halves[0];
    }
    uint8_t bytes[WIDEST_ITEM];
    for (unsigned i = 0; i < width; i++)
        bytes[i] = i < 16 ? halves[i / 8] >> 8 * (i % 8) : (uint64_t)-is_negative;
    prism_lexer_next(lexer);
    return reader_append(reader, bytes, width);
}

/* Reads a number that an expression cannot hold, if the item is one. */
static bool read_special_number(Reader *reader, unsigned format, bool *found)
{
    unsigned width = format & ~AS_FLOATS;
    PrismLexer *lexer = &reader->parser.lexer;
    PrismLexer start = *lexer;
    const char *text = prism_lexer_text(lexer);
    /* GNU as lets a 0 and a letter stand before it: 0f1.5. */
    if (format & AS_FLOATS && reader_is_gnu(reader) && lexer->token.span.length > 1 && *text == '0' &&
        strchr("defr", text[1] | 0x20))
        prism_lexer_seek(lexer, lexer->token.span.start + 2);
    bool is_negative = reader_take(reader, '-');
    if (!is_negative)
        reader_take(reader, '+');

    int token = reader_token(reader);
    bool is_named = token == PRISM_TOKEN_NAME && *prism_lexer_text(lexer) == '_' &&
                    float_is_named(prism_lexer_text(lexer), lexer->token.span.length);
    *found = true;
    if (token == PRISM_TOKEN_FLOAT || format & AS_FLOATS || is_named)
        return append_float(reader, width, is_negative);
    if (width > 8 && (token == PRISM_TOKEN_WIDE_NUMBER || token == PRISM_TOKEN_NUMBER) &&
        ends_item(token_after(reader)))
        return append_wide_number(reader, width, is_negative);
    *found = false;
    *lexer = start;
    return true;
}

static bool read_item(Reader *reader, unsigned format);
static bool read_items(Reader *reader, unsigned format);

static bool read_duplicated(Reader *reader, unsigned format)
{
    if (prism_lexer_is(&reader->parser.lexer, "?")) /* emu8086 needs no parentheses here */
        return read_item(reader, format);
    if (!reader_take(reader, '('))
        return reader_expected(reader, _("expected the items to repeat, in parentheses"));
    return read_items(reader, format) && (reader_take(reader, ')') || reader_expected(reader, _("expected ')'")));
}

static bool is_duplication(const Reader *reader)
{
    PrismLexer lexer = reader->parser.lexer;
    while (lexer.token.kind != ',' && lexer.token.kind != PRISM_TOKEN_END && !prism_lexer_is(&lexer, "dup"))
        prism_lexer_next(&lexer);
    return prism_lexer_is(&lexer, "dup");
}

/* item: "?" | string | float | expression ["dup" "(" items ")"] */
static bool read_item(Reader *reader, unsigned format)
{
    PrismLexer *lexer = &reader->parser.lexer;
    unsigned width = format & ~AS_FLOATS;
    uint8_t bytes[WIDEST_ITEM];
    if (prism_lexer_take_word(lexer, "?"))
        return reader_append(reader, memset(bytes, 0, width), width);
    if (reader_token(reader) == PRISM_TOKEN_BAD && lexer->text[prism_span_end(lexer->token.span) - 1] == 'r')
        return append_real_bits(reader, width);
    /* In MASM and GNU as, a string in a wider item is a number. */
    bool keeps_strings = width == 1 || lexer->syntax == PRISM_SYNTAX_INTEL || lexer->syntax == PRISM_SYNTAX_NASM;
    if (reader_token(reader) == PRISM_TOKEN_STRING && keeps_strings && ends_item(token_after(reader)))
        return append_string(reader, width);
    if (format & AS_FLOATS ? !is_duplication(reader) : reader_token(reader) != PRISM_TOKEN_NUMBER || width > 8) {
        bool found;
        bool read = read_special_number(reader, format, &found);
        if (found)
            return read;
    }

    PieceValue value;
    if (!reader_expression(reader, &value))
        return false;
    if (prism_lexer_take_word(lexer, "dup")) {
        if (!reader->repetition.depth && reader->output.section->fixed->len == reader->statement.here.fixed &&
            reader->output.section->pieces->len == reader->statement.here.piece)
            reader->repetition.first_count = value.expression.constant;
        return reader_repeat(reader, value, read_duplicated, format);
    }
    return reader_add_number(reader, value, width);
}

static bool read_items(Reader *reader, unsigned format)
{
    do {
        if (!read_item(reader, format))
            return false;
    } while (reader_take(reader, ',') && reader_token(reader) != PRISM_TOKEN_END);
    return true;
}

/* Reads the items, and tells their label what `sizeof` and `length` will ask. */
static bool read_measured_items(Reader *reader, unsigned format)
{
    bool is_offset = reader->output.section->kind == PRISM_SECTION_ABSOLUTE;
    uint32_t label = reader->repetition.depth || is_offset ? PRISM_NO_SYMBOL : reader->scope.last_label;
    uint64_t size_before = reader->output.size;
    reader->repetition.first_count = 1;
    reader_note_contents(reader, false, format & ~AS_FLOATS);
    if (!read_items(reader, format))
        return false;
    if (label == PRISM_NO_SYMBOL)
        return true;

    Symbol *symbol = &reader->assembly->symbols.all[label];
    for (unsigned i = symbol->mark.piece; i < reader->output.section->pieces->len; i++) {
        if (!section_pieces(reader->output.section)[i].is_settled)
            return true;
    }
    symbol->data_bytes = reader->output.size - size_before;
    symbol->dup_count = reader->repetition.first_count;
    return true;
}

bool read_data(Reader *reader, const Directive *directive)
{
    bool is_empty = directive->dialect == PRISM_DIALECT_GNU && reader_token(reader) == PRISM_TOKEN_END;
    return is_empty || read_measured_items(reader, directive->argument);
}

bool read_floats(Reader *reader, const Directive *directive)
{
    return read_measured_items(reader, directive->argument | AS_FLOATS);
}

/* .ascii, and with the argument 1 .asciz. Their strings have C's escapes whatever the syntax around them. */
bool read_strings(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    reader_note_contents(reader, false, 0);
    lexer->syntax = reader_is_gnu(reader) ? lexer->syntax : PRISM_SYNTAX_GNU_INTEL;
    prism_lexer_seek(lexer, lexer->token.span.start);
    do {
        do {
            if (!append_string(reader, 1))
                return false;
        } while (reader_token(reader) == PRISM_TOKEN_STRING);
        if (!reader_append(reader, "", directive->argument))
            return false;
    } while (reader_take(reader, ','));
    return true;
}

bool read_leb128(Reader *reader, const Directive *directive)
{
    reader_note_contents(reader, false, 0);
    do {
        PieceValue value;
        if (!reader_expression(reader, &value))
            return false;
        value.is_signed = directive->argument;
        if (!reader_add_piece(reader, PIECE_LEB128, value, NULL, 0))
            return false;
    } while (reader_take(reader, ','));
    return true;
}

/* incbin "file" [, skipped [, most]] */
bool read_incbin(Reader *reader, const Directive *directive)
{
    PrismSpan span = reader->parser.lexer.token.span;
    int64_t skipped = 0;
    int64_t most = INT64_MAX;
    reader_note_contents(reader, false, 0);
    if (span.length < 2 || !reader_take(reader, PRISM_TOKEN_STRING))
        return reader_expected(reader, _("expected a file's name in quotes"));
    if ((reader_take(reader, ',') && !reader_constant(reader, &skipped, 0, INT64_MAX)) ||
        (reader_take(reader, ',') && !reader_constant(reader, &most, 0, INT64_MAX)))
        return false;
    g_autofree char *name = g_strndup(reader->parser.lexer.text + span.start + 1, span.length - 2);
    const char *refusal;
    GBytes *contents = prism_source_read_bytes(reader->source, name, &refusal);
    if (!contents)
        return reader_fail(reader, span, "%s", refusal);
    int64_t size = g_bytes_get_size(contents);
    if (reader_is_gnu(reader) && (skipped > size || (most != INT64_MAX && most > size - skipped)))
        return reader_fail(reader, span, _("this file has only %lld bytes"), (long long)size);
    if (reader_is_gnu(reader) && most == 0) {
        reader_warn(reader, _("to GNU as, a count of 0 means all the rest of the file"));
        most = size;
    }
    return skipped >= size ||
           reader_append(reader, (const char *)g_bytes_get_data(contents, NULL) + skipped, MIN(size - skipped, most));
}
