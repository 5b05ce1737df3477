/* The directives that only NASM has. */
#include "assemble/reader/reader.h"

typedef struct {
    /* The open `struc` or `istruc`. */
    char *structure;
    bool is_instance;
    unsigned line;
    unsigned section; /* to go back to */
    unsigned instance_count;
} NasmState;

bool read_default(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    if (prism_lexer_take_word(lexer, "nobnd"))
        return true;
    reader->parser.default_rel = prism_lexer_is(lexer, "rel");
    return prism_lexer_take_word(lexer, "rel") || prism_lexer_take_word(lexer, "abs") ||
           reader_expected(reader, _("expected 'rel' or 'abs'"));
}

static bool read_absolute(Reader *reader, const Directive *directive)
{
    int64_t address;
    return reader_constant(reader, &address, INT64_MIN, INT64_MAX) && reader_enter_absolute(reader, address);
}

static bool open_structure(Reader *reader, NasmState *state, PrismSpan *name)
{
    if (reader->repetition.depth)
        return reader_fail(reader, reader->statement.word, _("expected an instruction or data to repeat"));
    if (state->structure)
        return reader_fail(reader, reader->statement.word, _("the structure '%s' is still open"), state->structure);
    if (!reader_name(reader, name))
        return false;
    state->structure = g_strndup(reader->parser.lexer.text + name->start, name->length);
    state->line = reader->statement.line;
    state->section = reader->output.index;
    return true;
}

static NasmState *expect_structure(Reader *reader, bool is_instance)
{
    NasmState *state = reader_state(reader, PRISM_DIALECT_NASM, sizeof *state);
    if (state->structure && state->is_instance == is_instance)
        return state;
    reader_fail(reader, reader->statement.word, _("no '%s' comes before this"), is_instance ? "istruc" : "struc");
    return NULL;
}

/* struc name [, offset]: the labels up to `endstruc` are offsets. */
static bool read_struc(Reader *reader, const Directive *directive)
{
    NasmState *state = reader_state(reader, PRISM_DIALECT_NASM, sizeof *state);
    PrismSpan name;
    int64_t offset = 0;
    if (!open_structure(reader, state, &name))
        return false;
    state->is_instance = false;
    bool has_offset = !reader_take(reader, ',') || reader_constant(reader, &offset, INT64_MIN, INT64_MAX);
    return reader_enter_absolute(reader, offset) && reader_define_label(reader, name, false) && has_offset;
}

static bool read_endstruc(Reader *reader, const Directive *directive)
{
    NasmState *state = expect_structure(reader, false);
    if (!state)
        return false;
    g_autofree char *name = g_steal_pointer(&state->structure);
    prism_source_generate(reader->source, directive->name, "%s_size equ %u", name,
                          section_size(reader->output.section));
    reader_switch_section(reader, state->section);
    return true;
}

/* An instance is padded from field to field, as NASM's own macros for it do. */
static bool read_istruc(Reader *reader, const Directive *directive)
{
    NasmState *state = reader_state(reader, PRISM_DIALECT_NASM, sizeof *state);
    PrismSpan name;
    if (!open_structure(reader, state, &name))
        return false;
    state->is_instance = true;
    reader_note_contents(reader, false, 0);
    prism_source_generate(reader->source, directive->name, "..@instance%u:", ++state->instance_count);
    return true;
}

/* at field [, data] */
static bool read_at(Reader *reader, const Directive *directive)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    const NasmState *state = expect_structure(reader, true);
    if (!state)
        return false;
    const char *start = prism_lexer_text(lexer);
    while (reader_token(reader) != ',' && reader_token(reader) != PRISM_TOKEN_END)
        prism_lexer_next(&reader->parser.lexer);
    g_autofree char *field = g_strndup(start, prism_lexer_text(lexer) - start);
    reader_take(reader, ',');
    prism_source_generate(reader->source, directive->name, "times (%s%s - %s) - ($ - ..@instance%u) db 0\n%.*s",
                          *field == '.' ? state->structure : "", field, state->structure, state->instance_count,
                          (int)(lexer->length - lexer->token.span.start), prism_lexer_text(lexer));
    return true;
}

static bool read_iend(Reader *reader, const Directive *directive)
{
    NasmState *state = expect_structure(reader, true);
    if (!state)
        return false;
    g_autofree char *name = g_steal_pointer(&state->structure);
    prism_source_generate(reader->source, directive->name, "times %s_size - ($ - ..@instance%u) db 0", name,
                          state->instance_count);
    return true;
}

/* These exist only in brackets, and change no byte. */
static bool skip_option(Reader *reader, bool *is_read)
{
    PrismLexer lexer = reader->parser.lexer;
    *is_read = prism_lexer_take(&lexer, '[') && (prism_lexer_is(&lexer, "warning") || prism_lexer_is(&lexer, "list") ||
                                                 prism_lexer_is(&lexer, "map") || prism_lexer_is(&lexer, "pragma"));
    if (*is_read) {
        reader_set_kind(reader, PRISM_LINE_DIRECTIVE);
        reader_skip(reader);
    }
    return true;
}

static void finish(Reader *reader, void *data)
{
    NasmState *state = data;
    if (state->structure)
        prism_problems_say(&reader->assembly->problems, state->line, PRISM_SEVERITY_ERROR,
                           _("this block is never closed with '%s'"), state->is_instance ? "iend" : "endstruc");
    g_free(state->structure);
}

static const Directive directives[] = {
    {"section", read_section, 0, DIRECTIVE_FREE_TEXT},
    {"segment", read_section, 0, DIRECTIVE_FREE_TEXT},
    {"absolute", read_absolute},
    {"default", read_default},
    {"global", read_declaration, SYMBOL_GLOBAL, DIRECTIVE_TAKES_NAMES},
    {"required", read_declaration, SYMBOL_EXTERN, DIRECTIVE_TAKES_NAMES},
    {"common", read_common, 0, DIRECTIVE_FREE_TEXT},
    {"alignb", read_align},
    {"times", read_times, 0, DIRECTIVE_DATA},
    {"incbin", read_incbin, 0, DIRECTIVE_DATA},
    {"resb", read_reserve, 1, DIRECTIVE_DATA},
    {"resw", read_reserve, 2, DIRECTIVE_DATA},
    {"resd", read_reserve, 4, DIRECTIVE_DATA},
    {"resq", read_reserve, 8, DIRECTIVE_DATA},
    {"rest", read_reserve, 10, DIRECTIVE_DATA},
    {"reso", read_reserve, 16, DIRECTIVE_DATA},
    {"resy", read_reserve, 32, DIRECTIVE_DATA},
    {"resz", read_reserve, 64, DIRECTIVE_DATA},
    {"struc", read_struc},
    {"endstruc", read_endstruc},
    {"istruc", read_istruc, 0, DIRECTIVE_DATA},
    {"at", read_at, 0, DIRECTIVE_FREE_TEXT},
    {"iend", read_iend},
    {"cpu", read_processor},
    {"static"},
    {NULL},
};

const PrismLanguage nasm_language = {PRISM_DIALECT_NASM, directives, finish, skip_option};
