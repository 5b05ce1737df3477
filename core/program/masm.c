/* The frame that MASM and TASM put around a program: memory models, segments and procedures. */
#include "program/reader.h"

bool read_model(Reader *reader, const Directive *directive)
{
    if (reader_token(reader) != PRISM_TOKEN_NAME)
        return reader_expected(reader, _("expected a memory model, such as tiny, small or flat"));
    reader->parser.mode = prism_lexer_is(&reader->parser.lexer, "flat") ? PRISM_MODE_32 : PRISM_MODE_16;
    return true;
}

/* MASM's `name segment attributes`; without a name before it, NASM's other word for `section`. */
bool read_segment(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    if (!reader->name.length) {
        reader->signs |= SIGN_NASM;
        return read_section(reader, directive);
    }

    g_autofree char *name = g_ascii_strdown(lexer->text + reader->name.start, reader->name.length);
    g_autofree char *attributes = g_ascii_strdown(prism_lexer_text(lexer), strcspn(prism_lexer_text(lexer), ";\n"));
    bool is_code =
        strstr(name, "code") || strstr(name, "text") || g_str_equal(name, "cseg") || strstr(attributes, "code");
    if (strstr(attributes, "use32"))
        reader->parser.mode = PRISM_MODE_32;
    else if (strstr(attributes, "use16") || !(reader->signs & SIGN_MODE || reader->assembly->program->options.mode))
        reader->parser.mode = *name == '_' && !strstr(attributes, "use16") ? reader->parser.mode : PRISM_MODE_16;
    reader->signs |= SIGN_MASM | (reader->parser.mode == PRISM_MODE_64 ? 0 : SIGN_MODE);

    if (!reader_enter_section(reader, is_code ? ".text" : name, is_code ? SECTION_TEXT : SECTION_DATA))
        return false;
    reader->section->is_segment = !is_code && reader->parser.mode == PRISM_MODE_16;
    return reader_define_segment(reader, reader->name);
}

bool read_proc(Reader *reader, const Directive *directive)
{
    static const char *const harmless[] = {"near", "far", "c", "stdcall", "public", "private", "export", "frame"};
    PrismLexer *lexer = &reader->parser.lexer;
    if (!reader->name.length && !reader_name(reader, &reader->name)) /* TASM's `proc name` */
        return false;
    reader->statement = reader->name;
    reader->procedure = SCOPE_FILE;
    if (!reader_define_label(reader, reader->name, false))
        return false;
    reader->procedure = reader->last_label;
    reader->is_far = prism_lexer_is(lexer, "far");
    reader->assembly->symbols.all[reader->procedure].flags |= reader->is_far ? SYMBOL_FAR : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++)
        prism_lexer_take_word(lexer, harmless[i]);
    return reader_token(reader) == PRISM_TOKEN_END ||
           reader_expected(reader,
                           _("'uses' and parameters after 'proc' are not supported; write the instructions out"));
}

bool read_endp(Reader *reader, const Directive *directive)
{
    reader->procedure = SCOPE_FILE;
    reader->is_far = false;
    return true;
}

/* `name proto` declares a procedure, which is external unless the text defines it. */
bool read_proto(Reader *reader, const Directive *directive)
{
    uint32_t id = reader_symbol(reader, reader->name);
    Symbol *symbol = &reader->assembly->symbols.all[id];
    symbol->flags |= symbol->kind == SYMBOL_UNDEFINED ? SYMBOL_EXTERN : 0;
    return true;
}

/* `comment !` runs to the end of the line that has the next `!`. */
bool read_comment(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    uint32_t start = lexer->token.span.start;
    if (start == lexer->length)
        return reader_expected(reader, _("expected the character that starts and ends the comment"));
    if (!memchr(lexer->text + start + 1, lexer->text[start], lexer->length - start - 1))
        reader->comment_mark = lexer->text[start];
    reader->comment_line = reader->line;
    return true;
}

bool read_end(Reader *reader, const Directive *directive)
{
    reader->has_ended = true;
    if (reader_token(reader) == PRISM_TOKEN_END)
        return true;

    /* As a formula, it gets the errors that any use of a name gets. */
    PrismAssembly *assembly = reader->assembly;
    PieceValue value;
    reader->signs |= SIGN_MASM;
    reader->procedure = SCOPE_FILE;
    if (!reader_expression(reader, &value))
        return false;
    if (!prism_expression_next_symbol(assembly->pool, &value.expression, &(uint32_t){0}, &assembly->entry, NULL))
        return reader_fail(reader, value.origin.span, _("expected the label at which the program starts"));
    uint32_t id = symbols_add_hidden(&assembly->symbols, "(end)", reader->line);
    assembly->symbols.all[id].section = reader->section_index;
    Formula formula = {value.origin, value.expression, id};
    g_array_append_val(assembly->formulas, formula);
    return true;
}

/* name label type */
bool read_label(Reader *reader, const Directive *directive)
{
    unsigned size = prism_lexer_size_word(&reader->parser.lexer);
    reader->statement = reader->name;
    if (!reader_define_label(reader, reader->name, false))
        return false;
    if (size)
        reader_note_contents(reader, false, size);
    return true;
}

/* All segments are one here, so there is nothing to set up. */
bool read_startup(Reader *reader, const Directive *directive)
{
    if (!reader_define_label(reader, reader->statement, false))
        return false;
    reader->record->flags &= ~PRISM_LINE_HAS_LABEL;
    reader->assembly->entry = reader->last_label;
    return true;
}

bool read_exit(Reader *reader, const Directive *directive)
{
    int64_t code = 0;
    bool has_code = reader_token(reader) != PRISM_TOKEN_END;
    if (has_code && !reader_constant(reader, &code, 0, UINT8_MAX))
        return false;
    g_autofree char *call = has_code ? g_strdup_printf("mov ax, 0x4c%02x", (unsigned)code) : g_strdup("mov ah, 0x4c");
    return reader_generated(reader, call) && reader_generated(reader, "int 0x21");
}
