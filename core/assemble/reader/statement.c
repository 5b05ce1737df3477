/* One statement: its labels, and then an instruction or a directive. */
#include "assemble/reader/reader.h"

#include "text/typography.h"

void reader_set_kind(Reader *reader, PrismLineKind kind)
{
    /* Of a line's several statements, code counts before data, and data before directives. */
    if (reader_line(reader)->kind == PRISM_LINE_EMPTY || kind < reader_line(reader)->kind)
        reader_line(reader)->kind = kind;
}

static bool depends_on_address(const PrismInstruction *instruction)
{
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        if (operand->kind == PRISM_OPERAND_TARGET || operand->flags & PRISM_VALUE_IS_ADDRESS)
            return true;
    }
    return false;
}

bool reader_add_instruction(Reader *reader, PieceStatement *written)
{
    const PrismStatement *statement = &written->statement;
    PrismInstruction *instruction = &written->statement.instruction;
    if (reader->output.section->kind == PRISM_SECTION_UNLOADED)
        return reader_fail(reader, reader->statement.word, _("the section '%s' is not loaded, so it cannot hold code"),
                           reader->output.section->name);
    reader_note_contents(reader, true, 0);
    if (instruction->mnemonic == PRISM_RET && reader->scope.procedure != SCOPE_FILE &&
        reader->assembly->symbols.all[reader->scope.procedure].flags & SYMBOL_FAR) {
        instruction->mnemonic = PRISM_RETF;
        reader->statement.uses_names = true;
    }
    if (!instruction->mnemonic)
        return reader_append(reader, instruction->hints.prefixes, instruction->hints.prefix_count);

    /* A line that could not be parsed again on its own is kept as a piece, and so is one that is refused. */
    PrismEncoding encoding;
    const Manner *manner = manner_at(reader->assembly, reader->statement.line);
    bool is_certain = !statement->symbolic && !reader->statement.uses_names && !depends_on_address(instruction);
    uint8_t bytes[PRISM_QUICK_ROOM];
    unsigned size = is_certain && manner->line == PRISM_NO_LINE
                        ? prism_encode_quickly(manner->assembler, instruction, reader->parser.mode, bytes)
                        : 0;
    if (size)
        return reader_append(reader, bytes, size);
    if (is_certain &&
        prism_encode_like(manner->assembler, instruction, reader->parser.mode, 0, &encoding) == PRISM_OK &&
        manner_allows(manner, instruction, &encoding))
        return reader_append(reader, encoding.bytes, encoding.length);

    if (reader->output.section->kind >= PRISM_SECTION_BSS && !reader_check_bss(reader))
        return false;
    if (!reader_grow(reader, 1, 1))
        return false;
    if (!prism_syntax_is_gnu(statement->syntax))
        written->statement.syntax = reader->survey->bare_names;
    if (statement->syntax == PRISM_SYNTAX_NASM)
        written->statement.bare = 0;
    written->writing = reader_writing(reader, reader->statement.word.start);
    written->mode = reader->parser.mode;
    assembly_add_piece(reader->output.section, PIECE_INSTRUCTION, reader->statement.line,
                       assembly_pack_statement(reader->assembly, written), 0);
    if (reader_is_gnu(reader) && fragments_end_at(instruction))
        fragments_end(reader->output.section);
    return true;
}

static bool run_directive(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    bool is_data = directive->flags & DIRECTIVE_DATA;

    reader_set_kind(reader, is_data && reader->output.section->kind < PRISM_SECTION_UNLOADED ? PRISM_LINE_DATA
                                                                                             : PRISM_LINE_DIRECTIVE);
    if (!directive->read || (is_data && reader->output.section->kind == PRISM_SECTION_UNLOADED)) {
        reader_skip(reader);
        return true;
    }

    reader->statement.word = lexer->token.span;
    prism_lexer_next(lexer);
    if (!directive->read(reader, directive))
        return false;
    if (directive->flags & DIRECTIVE_FREE_TEXT)
        reader_skip(reader);
    return true;
}

/* Lexing is most of a line's cost, so these look at the characters after the current token instead. */
static uint32_t next_character_at(const PrismLexer *lexer)
{
    uint32_t at = prism_span_end(lexer->token.span);
    while (at < lexer->length && (lexer->text[at] == ' ' || lexer->text[at] == '\t'))
        at++;
    if (G_LIKELY(at == lexer->length || (uint8_t)lexer->text[at] < 0x80))
        return at;
    PrismLexer after = *lexer;
    prism_lexer_next(&after);
    return after.token.span.start;
}

static bool is_followed_by(const PrismLexer *lexer, char character)
{
    uint32_t next = next_character_at(lexer);
    return next < lexer->length && lexer->text[next] == character;
}

/* The directive, such as `db` or `equ`, that makes the current token a name although it has no colon. */
static const Directive *defining_directive(const Reader *reader, uint32_t start)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    const char *text = lexer->text;
    uint32_t end = start;
    while (end < lexer->length && (g_ascii_isalnum(text[end]) || text[end] == '_'))
        end++;
    if (end < lexer->length &&
        (text[end] == '.' || text[end] == ':' ||
         (text[end] == ',' && (end - start < 4 || g_ascii_strncasecmp(text + start, "pro", 3) != 0))))
        return NULL; /* but `proc` and `proto` may have a comma before their parameters */
    if (end == start && end < lexer->length && text[end] == '=')
        end++;
    const Directive *directive = end > start ? directive_find(&reader->vocabulary, text + start, end - start) : NULL;
    if (!directive || !(directive->flags & (DIRECTIVE_DATA | DIRECTIVE_NEEDS_NAME)))
        return NULL;
    return !prism_syntax_is_gnu(lexer->syntax) || text[start] == '=' ? directive : NULL;
}

/* After a size word, this shows a mistyped mnemonic: `mvo dword [rax], 1` is not MASM's `count dword 1`. */
static bool starts_operand(const Reader *reader, const PrismLexer *lexer)
{
    return lexer->token.kind == '[' || prism_lexer_is(lexer, "ptr") || reader_names_register(reader, lexer->token.span);
}

/* New extensions keep taking words that older texts use as names. Where such a word cannot be its instruction, it is
 * still a name. */
static bool is_rare(PrismMnemonic mnemonic)
{
    const PrismForm *form = &prism_forms[prism_mnemonics[mnemonic].first_form];
    return mnemonic && prism_form_needs(form, PRISM_MODE_64).level == PRISM_LEVEL_NONE;
}

static bool is_masm_word(const Directive *directive)
{
    return directive->dialect == PRISM_DIALECT_MASM &&
           !(directive->flags & (DIRECTIVE_IS_TYPE | DIRECTIVE_IN_ANY_TEXT));
}

/* `add proc` and `str db 0` define names, but `call proc`, `push dword 1` and `global label` do not. */
static bool defines_name(const Reader *reader, const Directive *directive)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    const Directive *first = reader_directive(reader);
    bool is_mnemonic = prism_parser_at_instruction(&reader->parser);
    PrismLexer after = *lexer;
    prism_lexer_next(&after);
    bool is_size = prism_lexer_size_word(&after);
    prism_lexer_next(&after);
    if (!first && !is_mnemonic)
        return !is_size || !starts_operand(reader, &after);
    bool may_name_memory = after.token.kind == PRISM_TOKEN_NAME && is_size && !prism_lexer_is(&after, "?") &&
                           reader->output.section->kind == PRISM_SECTION_TEXT;
    if (!first && !may_name_memory && !starts_operand(reader, &after) &&
        is_rare(prism_mnemonic_find(prism_lexer_text(lexer), lexer->token.span.length)))
        return true;
    /* `dw ends - start` and `push group` use somebody's label. */
    bool only_declares = !directive->read || directive->flags & DIRECTIVE_ONLY_DECLARES;
    if (is_masm_word(directive) && (is_mnemonic ? only_declares : first->flags & DIRECTIVE_DATA))
        return false;
    if (is_size || directive->flags & DIRECTIVE_MARKS_PLACE)
        return !is_mnemonic && !(first->flags & DIRECTIVE_TAKES_NAMES) && first->name[0] != '.';
    if (after.token.kind != PRISM_TOKEN_END && after.token.kind != ',')
        return true;
    PrismMnemonic mnemonic = prism_mnemonic_find(prism_lexer_text(lexer), lexer->token.span.length);
    return after.token.kind == PRISM_TOKEN_END && is_masm_word(directive) &&
           !(prism_mnemonics[mnemonic].flags & PRISM_MNEMONIC_BRANCH) &&
           !(first && first->flags & DIRECTIVE_TAKES_NAMES);
}

static bool is_colon(const PrismLexer *lexer, uint32_t at)
{
    if (at >= lexer->length)
        return false;
    if ((uint8_t)lexer->text[at] < 0x80)
        return lexer->text[at] == ':';
    return prism_plain_character(lexer->text + at, lexer->length - at, &(uint32_t){0}) == ':';
}

static bool is_segment_prefix(const PrismLexer *lexer)
{
    return lexer->token.span.length == 2 && lexer->syntax != PRISM_SYNTAX_ATT &&
           prism_registers[prism_register_find(prism_lexer_text(lexer), 2)].group == PRISM_CLASS_SEGMENT;
}

static void refuse_word(Reader *reader)
{
    PrismSpan span = reader->parser.lexer.token.span;
    g_autofree char *word = reader_quote(reader, span);
    PrismLexer after = reader->parser.lexer;
    prism_lexer_next(&after);
    /* An error that will not be listed is not worth the search for a likely mnemonic. */
    if (reader->assembly->problems.error_count + reader->scope.doubted->len > PRISM_MAX_LISTED_ERRORS)
        reader_expected(reader, _("expected an instruction or a directive"));
    else if (after.token.kind == PRISM_TOKEN_BAD && (uint8_t)*prism_lexer_text(&after) > 0x7f &&
             after.token.span.start == prism_span_end(span))
        prism_lexer_expected(&after, &reader->parser.error, "");
    else if (word[0] == '.' && reader_token(reader) == PRISM_TOKEN_NAME)
        reader_fail(reader, span, _("'%s' is not a directive here; a label needs a colon"), word);
    else
        prism_parser_unknown_mnemonic(&reader->parser);
}

/* Takes the current word for a label, but keeps the error for when nothing turns out to refer to it. */
static bool read_doubted_label(Reader *reader, bool suits_nasm)
{
    refuse_word(reader);
    if (!reader_define_label(reader, reader->parser.lexer.token.span, false))
        return false;

    prism_lexer_next(&reader->parser.lexer);
    DoubtedLabel doubted = {reader->scope.last_label, reader->parser.error, suits_nasm,
                            reader_token(reader) == PRISM_TOKEN_END};
    g_array_append_val(reader->scope.doubted, doubted);
    reader->parser.error = (PrismDiagnostic){0};
    return true;
}

static bool read_named(Reader *reader, const Directive *directive)
{
    /* `psuh dword 5` has the shape of MASM's `count dword 5`. */
    if (directive->flags & DIRECTIVE_IS_TYPE && reader->syntax != PRISM_SYNTAX_MASM &&
        reader->output.section->kind == PRISM_SECTION_TEXT)
        return read_doubted_label(reader, false) && run_directive(reader, directive);

    reader->statement.name = reader->parser.lexer.token.span;
    prism_lexer_next(&reader->parser.lexer);
    if (!(directive->flags & DIRECTIVE_NEEDS_NAME) && !reader_define_label(reader, reader->statement.name, false))
        return false;
    return run_directive(reader, directive);
}

/* `aor` alone, or `push2 ret`. The lexer is left on that word if it is a label. */
static bool is_label_after_all(Reader *reader, const PrismStatement *parsed, PrismParseResult result)
{
    const PrismInstruction *instruction = &parsed->instruction;
    if ((result == PRISM_PARSED && instruction->operand_count && !parsed->symbolic) ||
        prism_mnemonics[instruction->mnemonic].flags & PRISM_MNEMONIC_EVERYDAY || !is_rare(instruction->mnemonic) ||
        reader_is_gnu(reader) || reader_line(reader)->flags & PRISM_LINE_HAS_LABEL)
        return false;
    PrismParser at = reader->parser;
    prism_lexer_seek(&at.lexer, reader->statement.word.start);
    PrismLexer word = at.lexer;
    prism_lexer_next(&at.lexer);
    PrismEncoding encoding;
    if (prism_mnemonic_find(prism_lexer_text(&word), word.token.span.length) != instruction->mnemonic ||
        !(at.lexer.token.kind == PRISM_TOKEN_END
              ? prism_encode(instruction, at.mode, 0, &encoding) == PRISM_ERROR_UNSUPPORTED_FORM
              : at.lexer.token.kind != '{' && prism_parser_at_instruction(&at) &&
                    !reader_names_register(reader, at.lexer.token.span)))
        return false;
    reader->parser.lexer = word;
    prism_diagnostic_clear(&reader->parser.error);
    reader_fail(reader, word.token.span, _("these are not the operands of '%s'; a label of that name needs a colon"),
                prism_mnemonics[instruction->mnemonic].name);
    return true;
}

/* NASM takes any unknown word for a label, and so would take `rett`. */
static bool read_unknown_word(Reader *reader)
{
    if (reader->assembly->problems.lacks_definitions && reader_token(reader) == PRISM_TOKEN_NAME) {
        reader_skip(reader);
        return true;
    }
    PrismParser after = reader->parser;
    prism_lexer_next(&after.lexer);
    if (reader_token(reader) == PRISM_TOKEN_NAME && !reader_is_gnu(reader) &&
        !(reader_line(reader)->flags & PRISM_LINE_HAS_LABEL) &&
        (after.lexer.token.kind == PRISM_TOKEN_END || prism_parser_at_instruction(&after)))
        return read_doubted_label(reader, reader->survey->dialect == PRISM_DIALECT_NASM) && reader_statement(reader);
    refuse_word(reader);
    return false;
}

/* To NASM, `.exit`, `end` or `stack` is a label that lacks its colon, alone or before an instruction. */
static bool is_nasm_label(const Reader *reader, const Directive *directive)
{
    PrismParser after = reader->parser;
    prism_lexer_next(&after.lexer);
    return reader->syntax == PRISM_SYNTAX_NASM &&
           (after.lexer.token.kind == PRISM_TOKEN_END || prism_parser_at_instruction(&after)) &&
           (directive->name[0] == '.' || g_str_equal(directive->name, "end") || is_masm_word(directive)) &&
           !(directive->flags & DIRECTIVE_IN_ANY_TEXT);
}

static bool read_directive(Reader *reader)
{
    PrismLexer *lexer = &reader->parser.lexer;
    bool in_brackets = !reader_is_gnu(reader) && reader_take(reader, '[');
    const Directive *directive = NULL;
    if (reader_token(reader) == PRISM_TOKEN_NAME) {
        directive = reader_directive(reader);
    } else if (reader_token(reader) == PRISM_TOKEN_HERE && reader_is_gnu(reader) && is_followed_by(lexer, '=')) {
        prism_lexer_next(lexer);
        directive = directive_find(&reader->vocabulary, ".org", strlen(".org"));
    }
    if (!directive || is_nasm_label(reader, directive))
        return read_unknown_word(reader);
    if (directive->flags & DIRECTIVE_NEEDS_NAME && !(directive->flags & DIRECTIVE_MAY_LACK_NAME))
        return reader_fail(reader, lexer->token.span, _("'%s' needs a name before it"), directive->name);
    reader->statement.name = (PrismSpan){0};
    if (!run_directive(reader, directive))
        return false;
    return !in_brackets || reader_token(reader) == PRISM_TOKEN_END || reader_take(reader, ']');
}

/* Reads a label with its colon. NASM allows the colon before `equ` too. */
static bool read_colon_label(Reader *reader, bool *is_finished)
{
    PrismLexer *lexer = &reader->parser.lexer;
    if (!reader_name(reader, &reader->statement.name))
        return false;
    reader_take(reader, ':');
    reader_take(reader, ':'); /* MASM's label:: */
    *is_finished = prism_lexer_is(lexer, "equ");
    if (*is_finished)
        return run_directive(reader, directive_find(&reader->vocabulary, "equ", 3));
    return reader_define_label(reader, reader->statement.name, true);
}

/* statement: {label ":"} (name directive | instruction | directive | nothing) */
bool reader_statement(Reader *reader)
{
    PrismLexer *lexer = &reader->parser.lexer;
    while (reader_token(reader) != PRISM_TOKEN_END) {
        if (lexer->token.span.start == 0)
            prism_label_is_compilers(lexer);
        reader->statement.word = lexer->token.span;
        uint32_t next = next_character_at(lexer);
        if (is_colon(lexer, next) && !is_segment_prefix(lexer)) {
            bool is_finished = false;
            if (!read_colon_label(reader, &is_finished))
                return false;
            if (is_finished)
                return true;
            continue;
        }

        bool is_read = false;
        if (reader->language->read_statement && !reader->language->read_statement(reader, &is_read))
            return false;
        if (is_read)
            return true;
        const Directive *defining = defining_directive(reader, next);
        if (defining && reader_token(reader) == PRISM_TOKEN_NAME && !reader->repetition.depth &&
            defines_name(reader, defining))
            return read_named(reader, defining);

        PieceStatement written;
        reader->statement.uses_names = false;
        PrismParseResult result = prism_parse_instruction(&reader->parser, &written.statement);
        if (result == PRISM_PARSE_NOT_INSTRUCTION)
            return read_directive(reader);
        if (is_label_after_all(reader, &written.statement, result))
            return read_doubted_label(reader, false) && reader_statement(reader);
        reader_set_kind(reader, PRISM_LINE_INSTRUCTION);
        return result == PRISM_PARSED && reader_add_instruction(reader, &written);
    }
    return true;
}
