/* Directives that only set or declare something, and those that we lack. */
#include "program/reader.h"

bool read_bits(Reader *reader, const Directive *directive)
{
    int64_t bits = directive->argument;
    PrismSpan span = reader->parser.lexer.token.span;
    if (!bits && !reader_constant(reader, &bits, INT64_MIN, INT64_MAX))
        return false;
    if (bits != 16 && bits != 32 && bits != 64)
        return reader_fail(reader, span, _("the mode must be 16, 32 or 64"));
    reader->parser.mode = bits;
    return true;
}

bool read_syntax(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    if (directive->argument == PRISM_SYNTAX_ATT && prism_lexer_is(lexer, "noprefix"))
        return reader_fail(reader, lexer->token.span, _("AT&T syntax without %% before registers is not supported"));
    reader->syntax = directive->argument;
    return true;
}

bool read_default(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    reader->parser.default_rel = prism_lexer_is(lexer, "rel");
    return prism_lexer_take_word(lexer, "rel") || prism_lexer_take_word(lexer, "abs") ||
           reader_expected(reader, _("expected 'rel' or 'abs'"));
}

/* names: name [":" type...] {"," name [":" type...]} */
bool read_declaration(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    do {
        PrismSpan name;
        if (!reader_name(reader, &name))
            return false;
        uint32_t id = reader_symbol(reader, name);
        Symbol *symbol = &reader->assembly->symbols.all[id];
        if (directive->argument != SYMBOL_EXTERN || symbol->kind == SYMBOL_UNDEFINED)
            symbol->flags |= directive->argument;
        if (!reader_take(reader, ':')) {
            reader->signs |= directive->argument == SYMBOL_EXTERN && !directive->signs ? HINT_NASM : 0;
            continue;
        }
        if (directive->argument == SYMBOL_EXTERN) {
            reader->signs |= HINT_MASM;
            symbol->data_size = prism_lexer_size_word(lexer);
        }
        while (reader_token(reader) != ',' && reader_token(reader) != PRISM_TOKEN_END)
            prism_lexer_next(lexer);
    } while (reader_take(reader, ','));
    return true;
}

/* IDA's `var_4 = dword ptr -4` gives its size to each operand that uses it. */
static unsigned read_size_and_ptr(PrismLexer *lexer)
{
    PrismLexer after = *lexer;
    unsigned size = prism_lexer_size_word(lexer);
    if (!size || (prism_lexer_next(&after), !prism_lexer_take_word(&after, "ptr")))
        return 0;
    *lexer = after;
    return size;
}

/* `name equ value` and `name = value`, or GNU's `.set name, value`. */
bool read_definition(Reader *reader, const Directive *directive)
{
    PrismSpan name = reader->name;
    if (!(directive->flags & DIRECTIVE_NEEDS_NAME) && (!reader_name(reader, &name) || !reader_comma(reader)))
        return false;
    if (reader_token(reader) == '<')
        return reader_fail(reader, reader->parser.lexer.token.span,
                           _("a name for a piece of text is not supported; write the text out, or use %%define"));
    unsigned size = read_size_and_ptr(&reader->parser.lexer);
    PieceValue value;
    if (!reader_expression(reader, &value) || !reader_define_value(reader, name, &value, directive->argument))
        return false;
    uint32_t id = reader_symbol(reader, name);
    reader->assembly->symbols.all[id].data_size = size;
    reader->signs |= size ? SIGN_MASM : 0;
    return true;
}

bool refuse_directive(Reader *reader, const Directive *directive)
{
    static const char *const messages[] = {
        [LACK_MACROS] = N_("'%s' is not supported: AsmPrism has no multi-line macros; write the lines out"),
        [LACK_BLOCKS] = N_("'%s' is not supported: AsmPrism repeats only single lines, with 'times' or 'dup'"),
        [LACK_CONDITIONS] = N_("'%s' is not supported: AsmPrism has no conditional assembly"),
        [LACK_FILES] = N_("'%s' is not supported: AsmPrism reads no other files; paste their contents in"),
        [LACK_STRUCTURES] = N_("'%s' is not supported: AsmPrism has no structures; define the offsets with 'equ'"),
        [LACK_OTHER] = N_("'%s' is not supported"),
    };
    static const char *const block_ends[][2] = {
        {"%macro", "endmacro"}, {"%imacro", "endmacro"}, {"%rep", "endrep"}, {".macro", ".endm"},
        {".rept", ".endr"},     {".irp", ".endr"},       {"macro", "endm"},  {"rept", "endm"},
        {"struc", "endstruc"},  {"istruc", "iend"},      {"struct", "ends"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(block_ends); i++) {
        if (g_str_equal(directive->name, block_ends[i][0]))
            reader->skips_to = block_ends[i][1];
    }
    return reader_fail(reader, reader->statement, _(messages[directive->argument]), directive->name);
}
