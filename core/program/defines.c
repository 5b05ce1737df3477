/* The part of NASM's preprocessor that we have: single-line macros, which replace text. */
#include "program/reader.h"

typedef struct {
    GPtrArray *parameters; /* their names, or NULL if it takes none */
    char *body;
    bool ignores_case;
    bool is_expanding; /* NASM does not expand a macro within itself */
} Macro;

typedef struct {
    Reader *reader;
    unsigned depth;
    size_t work; /* bytes read so far: a few short macros can stand for endless nothing */
} Expansion;

static void macro_free(void *data)
{
    Macro *macro = data;
    g_clear_pointer(&macro->parameters, g_ptr_array_unref);
    g_free(macro->body);
    g_free(macro);
}

static Macro *find_macro(const Reader *reader, const PrismLexer *lexer)
{
    char name[256];
    if (lexer->token.kind != PRISM_TOKEN_NAME || lexer->token.span.length >= sizeof name)
        return NULL;
    *(char *)mempcpy(name, prism_lexer_text(lexer), lexer->token.span.length) = '\0';
    Macro *macro = g_hash_table_lookup(reader->defines, name);
    if (!macro) {
        for (char *at = name; *at; at++)
            *at = g_ascii_tolower(*at);
        macro = g_hash_table_lookup(reader->defines, name);
        macro = macro && macro->ignores_case ? macro : NULL;
    }
    return macro && !macro->is_expanding ? macro : NULL;
}

static bool expand(Expansion *expansion, const char *text, size_t length, GString *out);

/* The lexer stands on the "(", and ends on the ")". */
static bool read_arguments(Expansion *expansion, PrismLexer *lexer, GPtrArray *arguments)
{
    uint32_t start = prism_span_end(lexer->token.span);
    for (int open = 1; open > 0 && lexer->token.kind != PRISM_TOKEN_END;) {
        prism_lexer_next(lexer);
        open += (lexer->token.kind == '(') - (lexer->token.kind == ')');
        if (open == 0 || (open == 1 && lexer->token.kind == ',')) {
            g_autoptr(GString) argument = g_string_new(NULL);
            if (!expand(expansion, lexer->text + start, lexer->token.span.start - start, argument))
                return false;
            g_ptr_array_add(arguments, g_strdup(argument->str));
            start = prism_span_end(lexer->token.span);
        }
    }
    return true;
}

static GString *fill_in_arguments(const Macro *macro, const GPtrArray *arguments)
{
    GString *body = g_string_new(NULL);
    PrismLexer lexer;
    prism_lexer_init(&lexer, macro->body, strlen(macro->body), PRISM_SYNTAX_NASM);
    for (; lexer.token.kind != PRISM_TOKEN_END && body->len <= PRISM_MAX_LINE_SIZE; prism_lexer_next(&lexer)) {
        g_autofree char *word = g_strndup(prism_lexer_text(&lexer), lexer.token.span.length);
        unsigned index;
        bool is_parameter = g_ptr_array_find_with_equal_func(macro->parameters, word, g_str_equal, &index);
        g_string_append_len(body, lexer.text + lexer.previous_end, lexer.token.span.start - lexer.previous_end);
        g_string_append(body, is_parameter ? arguments->pdata[index] : word);
    }
    return body;
}

static bool expand_macro(Expansion *expansion, Macro *macro, PrismLexer *lexer, GString *out)
{
    g_autoptr(GString) filled = NULL;
    if (macro->parameters) {
        g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
        g_autofree char *name = g_strndup(prism_lexer_text(lexer), lexer->token.span.length);
        prism_lexer_next(lexer);
        if (lexer->token.kind == '(' && !read_arguments(expansion, lexer, arguments))
            return false;
        if (lexer->token.kind != ')' || arguments->len != macro->parameters->len)
            return reader_fail(expansion->reader, (PrismSpan){0},
                               g_dngettext(GETTEXT_PACKAGE, "the macro '%s' takes %u argument in parentheses",
                                           "the macro '%s' takes %u arguments in parentheses", macro->parameters->len),
                               name, macro->parameters->len);
        filled = fill_in_arguments(macro, arguments);
    }
    const char *body = filled ? filled->str : macro->body;
    macro->is_expanding = true;
    bool expanded = expand(expansion, body, strlen(body), out);
    macro->is_expanding = false;
    return expanded;
}

static bool expand(Expansion *expansion, const char *text, size_t length, GString *out)
{
    Reader *reader = expansion->reader;
    expansion->work += length + 1;
    reader->expanded_size += length + 1;
    if (expansion->depth > PRISM_MAX_NESTING)
        return reader_fail(reader, (PrismSpan){0}, _("macros are nested more than %d deep"), PRISM_MAX_NESTING);
    if (expansion->work > PRISM_MAX_LINE_SIZE || reader->expanded_size > 2 * PRISM_MAX_SOURCE_SIZE)
        return reader_fail(reader, (PrismSpan){0}, _("macros make this line longer than %u MiB, or the text too long"),
                           PRISM_MAX_LINE_SIZE >> 20);

    PrismLexer lexer;
    uint32_t copied = 0;
    for (prism_lexer_init(&lexer, text, length, PRISM_SYNTAX_NASM); lexer.token.kind != PRISM_TOKEN_END;
         prism_lexer_next(&lexer)) {
        Macro *macro = find_macro(reader, &lexer);
        if (!macro)
            continue;
        g_string_append_len(out, text + copied, lexer.token.span.start - copied);
        reader->record->flags |= PRISM_LINE_EXPANDED;
        expansion->depth++;
        if (!expand_macro(expansion, macro, &lexer, out))
            return false;
        expansion->depth--;
        copied = prism_span_end(lexer.token.span);
    }
    g_string_append_len(out, text + copied, lexer.token.span.start - copied);
    return true;
}

bool defines_expand(Reader *reader)
{
    PrismLexer *lexer = &reader->parser.lexer;
    uint32_t start = lexer->token.span.start;
    g_string_truncate(reader->expanded, 0);
    if (!expand(&(Expansion){reader}, lexer->text + start, lexer->length - start, reader->expanded))
        return false;
    if (reader->record->flags & PRISM_LINE_EXPANDED)
        prism_lexer_init(lexer, reader->expanded->str, reader->expanded->len, lexer->syntax);
    return true;
}

static bool read_parameters(Reader *reader, Macro *macro)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    if (lexer->token.span.start > lexer->previous_end || !reader_take(reader, '('))
        return true;
    macro->parameters = g_ptr_array_new_with_free_func(g_free);
    do {
        PrismSpan name;
        if (!reader_name(reader, &name))
            return false;
        g_ptr_array_add(macro->parameters, reader_quote(reader, name));
    } while (macro->parameters->len < PRISM_MAX_NESTING && reader_take(reader, ','));
    return reader_take(reader, ')') || reader_expected(reader, _("expected ')'"));
}

/* %xdefine expands its body at once, and %assign works out its value. */
static bool read_body(Reader *reader, const char *directive, Macro *macro)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    bool is_number = strstr(directive, "assign");
    if ((is_number || strchr(directive, 'x')) && !defines_expand(reader))
        return false;
    if (is_number) {
        int64_t number;
        if (!reader_constant(reader, &number, INT64_MIN, INT64_MAX))
            return false;
        macro->body = g_strdup_printf("%" G_GINT64_FORMAT, number);
        return reader_token(reader) == PRISM_TOKEN_END;
    }
    uint32_t start = lexer->token.span.start;
    reader_skip(reader);
    macro->body = g_strchomp(g_strndup(lexer->text + start, lexer->token.span.start - start));
    return true;
}

static bool read_define(Reader *reader, const char *directive)
{
    PrismSpan span;
    if (!reader->defines) {
        reader->defines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, macro_free);
        reader->expanded = g_string_new(NULL);
    }
    if (!reader_name(reader, &span))
        return false;
    const char *written = reader->parser.lexer.text + span.start;
    bool ignores_case = directive[1] == 'i';
    g_autofree char *name = ignores_case ? g_ascii_strdown(written, span.length) : g_strndup(written, span.length);
    if (g_str_equal(directive, "%undef")) {
        g_hash_table_remove(reader->defines, name);
        return true;
    }

    Macro *macro = g_new0(Macro, 1);
    macro->ignores_case = ignores_case;
    if (!read_parameters(reader, macro) || !read_body(reader, directive, macro)) {
        macro_free(macro);
        return false;
    }
    g_hash_table_insert(reader->defines, g_steal_pointer(&name), macro);
    return true;
}

bool defines_read_directive(Reader *reader)
{
    static const char *const known[] = {"%define", "%idefine", "%xdefine", "%assign", "%iassign", "%undef", NULL};
    PrismLexer *lexer = &reader->parser.lexer;
    uint32_t start = lexer->token.span.start;
    prism_lexer_next(lexer);
    reader->statement = prism_span_between(start, prism_span_end(lexer->token.span));
    reader->record->kind = PRISM_LINE_DIRECTIVE;
    reader->signs |= SIGN_NASM;
    prism_lexer_next(lexer);

    g_autofree char *name = g_ascii_strdown(lexer->text + start, MIN(reader->statement.length, 200));
    if (g_strv_contains(known, name))
        return read_define(reader, name);
    const Directive *lacking = directive_find(name, strlen(name));
    return lacking ? refuse_directive(reader, lacking)
                   : reader_fail(reader, reader->statement, _("'%s' is not supported"), name);
}
