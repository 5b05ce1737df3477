/* What every kind of statement needs: reading values, and adding to the current section. */
#include "assemble/reader/reader.h"

void reader_switch_section(Reader *reader, unsigned index)
{
    /* A line shows the bytes of the first section that it adds to. */
    PrismLine *record = reader_line(reader);
    const GArray *pieces = reader->output.section->pieces;
    bool has_piece = pieces->len && g_array_index(pieces, Piece, pieces->len - 1).line == reader->statement.line;
    if (!reader->statement.has_left_section && (has_piece || reader->output.section->fixed->len > record->offset)) {
        record->size = reader->output.section->fixed->len - record->offset;
        reader->statement.has_left_section = true;
    }

    reader->output.index = index;
    reader->output.section = assembly_section(reader->assembly, index);
    reader->output.section->is_lenient = reader->survey->is_lenient;
    reader->statement.here = section_end(reader->output.section);
    if (!reader->statement.has_left_section) {
        record->section = index;
        record->offset = reader->statement.here.fixed;
    }
}

bool reader_grow(Reader *reader, uint64_t count, uint64_t width)
{
    if (count <= PRISM_MAX_PROGRAM_SIZE && reader->output.size + count * width <= PRISM_MAX_PROGRAM_SIZE) {
        reader->output.size += count * width;
        return true;
    }
    g_autofree char *message = problem_too_large();
    return reader_fail(reader, prism_span_between(reader->statement.word.start, reader->parser.lexer.previous_end),
                       "%s", message);
}

bool reader_check_bss(Reader *reader)
{
    const Section *section = reader->output.section;
    bool warns = section->is_lenient || reader->survey->dialect == PRISM_DIALECT_MASM;
    if (warns && section->kind == PRISM_SECTION_BSS && !reader_is_gnu(reader)) {
        reader_warn(reader, _("the section '%s' only reserves zeroed space, so these bytes are zeros"), section->name);
        return true;
    }
    return reader_fail(reader, reader->statement.word,
                       _("the section '%s' only reserves zeroed space; put this in a text or data section"),
                       reader->output.section->name);
}

static bool may_hold(Reader *reader, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; reader->output.section->kind >= PRISM_SECTION_BSS && i < size; i++) {
        if (bytes[i])
            return reader_check_bss(reader);
    }
    return true;
}

bool reader_append(Reader *reader, const void *bytes, size_t size)
{
    if (!may_hold(reader, bytes, size) || !reader_grow(reader, size, 1))
        return false;
    g_string_append_len(reader->output.section->fixed, bytes, size);
    return true;
}

bool reader_add_number(Reader *reader, PieceValue value, unsigned width)
{
    value.width = width;
    if (!prism_expression_is_constant(&value.expression))
        return reader_add_piece(reader, PIECE_VALUE, value, NULL, width);
    uint8_t bytes[64];
    PrismDiagnostic *error = &reader->parser.error;
    int64_t number = value.expression.constant;
    /* ~0x80 is -129, and no surprise as a byte. */
    if (reader->output.section->is_lenient && width < 8 && number >> 8 * width == -1)
        number += INT64_C(1) << 8 * width;
    if (!store_number(bytes, number, width, value.writing.span, error) &&
        !assembly_forgive_cut(reader->assembly, reader->output.section, reader->statement.line, error))
        return false;
    return reader_append(reader, bytes, width);
}

bool reader_add_piece(Reader *reader, PieceKind kind, PieceValue value, const void *pattern, uint32_t size)
{
    PrismAssembly *assembly = reader->assembly;
    if (reader->output.section->kind == PRISM_SECTION_ABSOLUTE && size == 0)
        return reader_fail(reader, value.writing.span, _("this must be a constant, not an address"));
    if (reader->output.section->kind >= PRISM_SECTION_BSS && (kind == PIECE_VALUE || kind == PIECE_LEB128) &&
        !reader_check_bss(reader))
        return false;
    if (!reader_grow(reader, size, 1) || (pattern && !may_hold(reader, pattern, value.width)))
        return false;
    if (pattern) {
        value.pattern = assembly->packed->len;
        g_string_append_len(assembly->packed, pattern, value.width);
    }
    value.mode = reader->parser.mode;
    g_array_append_val(assembly->values, value);
    assembly_add_piece(reader->output.section, kind, reader->statement.line, assembly->values->len - 1, size)
        ->is_settled = size > 0;
    if (reader_is_gnu(reader) && size == 0)
        fragments_end(reader->output.section);
    return true;
}

Writing reader_writing(const Reader *reader, uint32_t start)
{
    /* GNU's `.` moves with each item of a list. NASM's `$` stays at the start of the line. */
    return (Writing){reader_is_gnu(reader) ? section_end(reader->output.section) : reader->statement.here,
                     prism_span_between(start, MAX(start, reader->parser.lexer.previous_end))};
}

bool reader_expression(Reader *reader, PieceValue *value)
{
    PrismAssembly *assembly = reader->assembly;
    uint32_t start = reader->parser.lexer.token.span.start;
    *value = (PieceValue){0};
    if (!prism_parse_expression(&reader->parser, &value->expression))
        return false;
    value->writing = reader_writing(reader, start);
    if (prism_expression_is_constant(&value->expression))
        return true;

    /* In a structure, `$` is only an offset. */
    const Section *section = reader->output.section;
    bool is_absolute = section->kind == PRISM_SECTION_ABSOLUTE;
    PrismValue result;
    assembly->lacked_value = false;
    if (prism_expression_evaluate(assembly->pool, &value->expression, writing_place(section, &value->writing), &result,
                                  NULL) &&
        (!result.moves || is_absolute) && !assembly->lacked_value)
        value->expression = (PrismExpression){result.number};
    return true;
}

bool reader_settle(Reader *reader, const PieceValue *value, int64_t *number, int64_t lowest, int64_t highest)
{
    PrismValue result;
    Estimate estimate = {*value, reader->output.index, reader->statement.line};
    if (!prism_expression_is_constant(&value->expression) && values_estimate(reader->assembly, &estimate))
        result = (PrismValue){estimate.number};
    else if (!prism_expression_evaluate(reader->assembly->pool, &value->expression, (PrismPlace){0}, &result,
                                        &reader->parser.error))
        return false;
    *number = result.number;
    if (result.moves)
        return reader_fail(reader, value->writing.span, _("this must be a constant, not an address"));
    if (*number < lowest || *number > highest)
        return reader_fail(reader, value->writing.span, _("this is %lld, but it must be from %lld to %lld"),
                           (long long)*number, (long long)lowest, (long long)highest);
    return true;
}

bool reader_constant(Reader *reader, int64_t *number, int64_t lowest, int64_t highest)
{
    PieceValue value;
    return reader_expression(reader, &value) && reader_settle(reader, &value, number, lowest, highest);
}

bool reader_comma(Reader *reader)
{
    return reader_take(reader, ',') || reader_expected(reader, _("expected a comma"));
}

void reader_warn(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    PrismDiagnostic warning = {.severity = PRISM_SEVERITY_WARNING, .message = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    prism_problems_add(&reader->assembly->problems, reader->statement.line, &warning);
}
