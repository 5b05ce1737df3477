/* Goes through one file's lines, as the source gives them, and answers its preprocessor's questions. */
#include "assemble/reader/reader.h"

#include "habits/comment.h"
#include "source/debugger.h"

enum {
    LINES_BETWEEN_REPORTS = 4096,
    USUAL_LINE_LENGTH = 64, /* a longer one counts as several */
};

static void report_error(Reader *reader, bool follows_semicolon)
{
    reader_expected(reader, _("expected the end of the line"));
    PrismDiagnostic *error = &reader->parser.error;
    if (follows_semicolon) {
        g_autofree char *message = error->message;
        error->message =
            g_strdup_printf(_("%s (in GNU syntax, ';' starts another statement and '#' a comment)"), message);
    }
    prism_problems_add(&reader->assembly->problems, reader->statement.line, error);
}

static void read_statements(Reader *reader)
{
    PrismLexer *lexer = &reader->parser.lexer;
    bool has_one = !prism_syntax_is_gnu(lexer->syntax) || reader_line(reader)->flags & PRISM_LINE_HAS_ADDRESS;
    bool follows_semicolon = false;
    do {
        reader->statement.here = section_end(reader->output.section);
        if (!reader_statement(reader) || reader_token(reader) != PRISM_TOKEN_END)
            report_error(reader, follows_semicolon);
        if (reader->parser.warning)
            reader_warn(reader, "%s", g_steal_pointer(&reader->parser.warning));
        follows_semicolon = true;
        lexer->syntax = reader->syntax;
    } while (!has_one && prism_lexer_next_statement(lexer));
}

/* A listing's branch targets are addresses, which are right only if the code stands where it stood. */
static void take_origin_from_listing(Reader *reader)
{
    PrismAssembly *assembly = reader->assembly;
    if (assembly->object->has_origin || reader->output.size > 0)
        return;
    assembly->object->origin = prism_debugger_read(reader->parser.lexer.text, reader->parser.lexer.length).address;
    assembly->object->has_origin = assembly->has_debugger_origin = true;
}

/* What views show: a hint such as `bits` is enough for NASM, though the line is read more leniently. */
static PrismSyntax shown_syntax(const Reader *reader)
{
    return !reader->syntax && reader->survey->bare_names == PRISM_SYNTAX_NASM ? PRISM_SYNTAX_NASM : reader->syntax;
}

/* Tells the lines that the source has passed since the last call where they stand. */
static void place_new_lines(Reader *reader)
{
    PrismAssembly *assembly = reader->assembly;
    PrismLines *lines = assembly->lines;
    while (assembly->placed_lines < lines->sequence_length) {
        reader->statement.line = lines->sequence[assembly->placed_lines++];
        PrismLine *line = reader_line(reader);
        line->section = reader->output.index;
        line->offset = reader->output.section->fixed->len;
        line->mode = reader->parser.mode;
        line->syntax = shown_syntax(reader);
        line->flags |= reader->parser.default_rel && line->mode == PRISM_MODE_64 ? PRISM_LINE_DEFAULT_REL : 0;
    }
}

static void read_line(Reader *reader, unsigned line)
{
    PrismAssembly *assembly = reader->assembly;
    place_new_lines(reader);
    reader->statement = (Statement){line};
    if (line >= assembly->lines->own_count || assembly->lines->count > assembly->lines->own_count) {
        PrismOrigin origin = prism_lines_origin(assembly->lines, line);
        reader->parser.charset = prism_lines_file(assembly->lines, origin.file)->charset;
        if (origin.kind == PRISM_ORIGIN_HEADER)
            reader_line(reader)->syntax = PRISM_SYNTAX_NASM;
    }
    if (reader->survey->is_listing &&
        prism_debugger_read(reader->parser.lexer.text, reader->parser.lexer.length).length)
        take_origin_from_listing(reader);

    if (reader_token(reader) != PRISM_TOKEN_END)
        read_statements(reader);
    PrismLine *record = reader_line(reader);
    if (!reader->statement.has_left_section)
        record->size = reader->output.section->fixed->len - record->offset;
    if (record->kind == PRISM_LINE_INSTRUCTION && !assembly->mode) {
        assembly->mode = reader->parser.mode;
        assembly->syntax = shown_syntax(reader);
    }
}

static bool evaluate(void *data, const char *text, size_t length, int64_t *value, PrismDiagnostic *error)
{
    Reader *reader = data;
    PrismLexer *lexer = &reader->parser.lexer;
    place_new_lines(reader);
    reader->statement.here = section_end(reader->output.section);
    bool is_nasm = reader->survey->dialect <= PRISM_DIALECT_NASM;
    prism_lexer_init(lexer, text, length, is_nasm ? PRISM_SYNTAX_NASM : reader->syntax);
    bool is_known =
        (reader->language->read_constant ? reader->language->read_constant(reader, value)
                                         : reader_constant(reader, value, INT64_MIN, INT64_MAX)) &&
        (reader_token(reader) == PRISM_TOKEN_END || reader_expected(reader, _("expected the end of the line")));
    *error = reader->parser.error;
    reader->parser.error = (PrismDiagnostic){0};
    return is_known;
}

static bool is_defined(void *reader, const char *name, size_t length)
{
    return reader_is_defined(reader, name, length);
}

static bool is_directive(void *reader, const char *name, size_t length)
{
    const Directive *directive = directive_find(&((Reader *)reader)->vocabulary, name, length);
    return directive && directive->dialect == ((Reader *)reader)->language->dialect;
}

static PrismMode current_mode(void *reader)
{
    return ((Reader *)reader)->parser.mode;
}

static void report_doubted_labels(Reader *reader)
{
    PrismAssembly *assembly = reader->assembly;
    for (unsigned i = 0; i < reader->scope.doubted->len; i++) {
        DoubtedLabel *doubted = &g_array_index(reader->scope.doubted, DoubtedLabel, i);
        const Symbol *symbol = &assembly->symbols.all[doubted->symbol];
        bool is_nasm = doubted->suits_nasm && reader->survey->is_lenient;
        if (symbol->flags & (SYMBOL_USED | SYMBOL_GLOBAL) || assembly->problems.lacks_definitions ||
            (is_nasm && !(doubted->error.suggestion && doubted->is_alone))) {
            if (is_nasm && doubted->is_alone && !assembly->problems.lacks_definitions)
                prism_problems_say(&assembly->problems, symbol->line, PRISM_SEVERITY_WARNING,
                                   _("'%s' is taken as a label, though it has no colon"), symbol->name);
            prism_diagnostic_clear(&doubted->error);
        } else {
            assembly->lines->all[symbol->line].flags &= ~PRISM_LINE_HAS_LABEL;
            prism_problems_add(&assembly->problems, symbol->line, &doubted->error);
        }
    }
}

static void give_up(Reader *reader)
{
    PrismAssembly *assembly = reader->assembly;
    prism_problems_say(&assembly->problems, reader->statement.line, PRISM_SEVERITY_ERROR,
                       _("the program has too many labels, jumps and alignments to assemble in %u MiB of memory"),
                       PRISM_MAX_TABLES_SIZE >> 20);
    assembly->problems.lacks_definitions = true;
    prism_source_end(reader->source);
}

static void finish(Reader *reader)
{
    PrismAssembly *assembly = reader->assembly;
    for (PrismDialect dialect = 0; dialect < PRISM_DIALECT_COUNT; dialect++) {
        const PrismLanguage *language = dialect == reader->language->dialect ? reader->language : language_of(dialect);
        if (reader->states[dialect] && language->finish)
            language->finish(reader, reader->states[dialect]);
    }
    prism_source_finish(reader->source);
    place_new_lines(reader);
    report_doubted_labels(reader);
    if (!assembly->mode) {
        assembly->mode = reader->parser.mode;
        assembly->syntax = shown_syntax(reader);
    }
    for (PrismDialect dialect = 0; dialect < PRISM_DIALECT_COUNT; dialect++)
        g_free(reader->states[dialect]);
    g_hash_table_unref(reader->output.indexes);
    g_array_unref(reader->output.stack);
    g_array_unref(reader->scope.doubted);
}

/* GNU as has no directive for an origin, and no assembler has one for a listing that is not linked. */
static void read_layout_comment(Reader *reader)
{
    PrismAssembly *assembly = reader->assembly;
    const char *text = assembly->lines->document;
    const char *layout = prism_find_setting(text, assembly->lines->document_length, text, PRISM_LAYOUT_KEY, NULL);
    const char *rest = layout ? prism_comment_after(layout, PRISM_LAYOUT_OBJECT) : NULL;
    const char *address = layout ? prism_comment_after(layout, PRISM_LAYOUT_AT) : NULL;
    if (rest && strchr("\r\n", *rest)) {
        assembly->has_object_layout = true;
        assembly->is_unlinked = !assembly->options.for_running;
    } else if (address && g_str_has_prefix(address, "0x")) {
        assembly->object->has_origin = true;
        assembly->object->origin = g_ascii_strtoull(address, NULL, 16);
    }
}

void reader_read(PrismAssembly *assembly, const PrismSourceSetting *setting, unsigned file, const PrismSurvey *survey)
{
    const PrismProgramOptions *options = &assembly->options;
    const PrismLanguage *language = options->language ? options->language : language_of(survey->dialect);
    Reader reader = {
        .assembly = assembly,
        .survey = survey,
        .language = language,
        .vocabulary = vocabulary_of(language),
        .syntax = survey->syntax,
        .has_named_mode = options->mode,
        .parser = {.pool = assembly->pool,
                   .mode = survey->mode,
                   .taken_names = survey->taken_names,
                   .assembler = options->assembler ? options->assembler : survey->assembler,
                   /* The 64-bit MASM reaches every variable through rip. */
                   .default_rel = survey->is_masm && survey->syntax == PRISM_SYNTAX_MASM,
                   .code_segment = PRISM_COM_SEGMENT,
                   .is_from_llvm = survey->is_from_llvm,
                   .charset = options->charset},
        .output = {.stack = g_array_new(FALSE, FALSE, sizeof(unsigned)),
                   .indexes = g_hash_table_new(g_str_hash, g_str_equal)},
        .scope = {SCOPE_FILE, SCOPE_FILE, PRISM_NO_SYMBOL, g_array_new(FALSE, FALSE, sizeof(DoubtedLabel))},
    };
    reader.output.index = reader.output.previous = assembly_add_section(assembly, ".text", PRISM_SECTION_TEXT);
    reader.output.section = assembly_section(assembly, reader.output.index);
    reader.output.section->is_lenient = survey->is_lenient;
    assembly->object->keeps_order |= file == 0 && survey->dialect == PRISM_DIALECT_NASM;
    g_hash_table_insert(reader.output.indexes, ".text", GUINT_TO_POINTER(reader.output.index + 1));
    if (file == 0 && !options->language)
        read_layout_comment(&reader);
    PrismSourceSetting hosted = *setting;
    hosted.host = (PrismSourceHost){evaluate, is_defined, is_directive, current_mode, &reader};
    reader.source = prism_source_new(&hosted, file, survey);

    manner_begin(assembly, &(Manner){assembly->placed_lines, reader.parser.assembler, PRISM_NO_LINE,
                                     PRISM_ANY_PROCESSOR, survey->taken_names});
    assembly->reader = &reader;
    const PrismLines *lines = assembly->lines;
    for (unsigned count = 1, work = 0, line;
         (line = prism_source_next(reader.source, &reader.parser.lexer)) != PRISM_NO_LINE;) {
        read_line(&reader, line);
        if (!assembly_fits_memory(assembly))
            give_up(&reader);
        count++;
        work += 1 + reader.parser.lexer.length / USUAL_LINE_LENGTH;
        if (work < LINES_BETWEEN_REPORTS)
            continue;
        work = 0;
        if (!assembly_go_on(assembly, 0.8 * count / lines->count))
            break;
    }
    finish(&reader);
    assembly->reader = NULL;
}
