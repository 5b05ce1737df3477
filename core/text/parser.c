/* statement = {hint | prefix} mnemonic [operand {"," operand}] */
#include "text/parsing/reading.h"
#include "text/spelling.h"

#include <glib/gi18n-lib.h>

/* objdump writes VIA's instructions with a hyphen: xstore-rng, xcrypt-ecb. */
static inline uint32_t mnemonic_length(const PrismLexer *lexer)
{
    uint32_t end = prism_span_end(lexer->token.span);
    bool is_via = lexer->token.value == prism_word("xstore") || lexer->token.value == prism_word("xcrypt");
    return lexer->token.span.length + (is_via && end + 4 <= lexer->length && lexer->text[end] == '-' ? 4 : 0);
}

static inline PrismMnemonic current_mnemonic(const PrismLexer *lexer, PrismNameParts *parts)
{
    if (lexer->token.kind != PRISM_TOKEN_NAME)
        return PRISM_NO_MNEMONIC;
    return prism_read_mnemonic(prism_lexer_text(lexer), mnemonic_length(lexer), lexer->syntax, parts);
}

bool prism_parser_at_instruction(const PrismParser *parser)
{
    PrismNameParts parts;
    const PrismLexer *lexer = &parser->lexer;
    return current_mnemonic(lexer, &parts) || lexer->token.kind == '{' || prism_is_prefix_word(lexer);
}

static void extend_span(PrismSpan *span, PrismSpan part)
{
    *span = prism_span_between(span->length ? span->start : part.start, prism_span_end(part));
}

/* In GNU's `lock; incl (%rax)` the prefix is a statement of its own, but belongs to the next. */
static void join_next_statement(PrismLineParse *reading)
{
    PrismParser ahead = *reading->parser;
    if (ahead.lexer.token.kind == PRISM_TOKEN_END && prism_lexer_next_statement(&ahead.lexer) &&
        prism_parser_at_instruction(&ahead))
        *reading->lexer = ahead.lexer;
}

/* Stops at the mnemonic, or at the end if prefixes stand alone. */
static bool read_prefixes(PrismLineParse *reading)
{
    PrismLexer *lexer = reading->lexer;
    PrismSpans *spans = reading->spans;
    spans->hints = spans->prefixes = (PrismSpan){0};
    while (!(reading->instruction->mnemonic = current_mnemonic(lexer, &reading->name))) {
        uint32_t start = lexer->token.span.start;
        bool is_hint = lexer->token.kind == '{';
        if (lexer->token.kind == PRISM_TOKEN_END && !spans->hints.length)
            return true;
        if (!is_hint && !prism_is_prefix_word(lexer))
            return prism_parser_unknown_mnemonic(reading->parser);
        if (!(is_hint ? prism_read_hint(reading) : prism_read_prefix_word(reading)))
            return false;
        extend_span(is_hint ? &spans->hints : &spans->prefixes, prism_reading_since(reading, start));
        join_next_statement(reading);
    }
    return true;
}

/* objdump's jne,pt and jne,pn: the ds and cs prefixes as branch hints. */
static void read_branch_hint(PrismLineParse *reading)
{
    PrismLexer ahead = *reading->lexer;
    prism_lexer_next(&ahead);
    bool is_taken = prism_lexer_is(&ahead, "pt");
    if (is_taken || prism_lexer_is(&ahead, "pn")) {
        reading->instruction->segment = is_taken ? PRISM_DS : PRISM_CS;
        prism_lexer_next(&ahead);
        *reading->lexer = ahead;
    }
}

/* objdump's fneni(8087 only) and fnsetpm(287 only). */
static void skip_coprocessor_remark(PrismLexer *lexer)
{
    PrismLexer ahead = *lexer;
    prism_lexer_next(&ahead);
    if (prism_lexer_take(&ahead, PRISM_TOKEN_NUMBER) && prism_lexer_take_word(&ahead, "only") &&
        prism_lexer_take(&ahead, ')'))
        *lexer = ahead;
}

/* `stos dword`: a size with no operand. */
static void read_lone_size(PrismLineParse *reading)
{
    PrismLexer ahead = *reading->lexer;
    unsigned size = prism_lexer_size_word(&ahead);
    prism_lexer_next(&ahead);
    prism_lexer_take_word(&ahead, "ptr");
    if (size && ahead.token.kind == PRISM_TOKEN_END) {
        reading->instruction->operand_size = size;
        *reading->lexer = ahead;
    }
}

static PrismWrittenOperand *next_operand(PrismLineParse *reading, PrismSpan span)
{
    if (reading->count == PRISM_MAX_OPERANDS) {
        prism_reading_fail(reading, span, _("no instruction has more than five operands"));
        return NULL;
    }
    PrismWrittenOperand *written = &reading->operands[reading->count];
    /* In two parts, since gcc clears anything larger with `rep stos`, which is slow to start. */
    memset(written, 0, offsetof(PrismWrittenOperand, spans));
    written->spans = (PrismOperandSpans){0};
    return written;
}

/* objdump's and gdb's `401136 <main+0x10>`: the name is a remark, and the address is hex with or without 0x. */
static bool read_listed_target(PrismLineParse *reading, PrismWrittenOperand *written)
{
    PrismLexer *lexer = reading->lexer;
    uint32_t end = prism_span_end(lexer->token.span);
    if (lexer->length - end < 4)
        return false;
    uint32_t open = end + (memcmp(lexer->text + end, "\u00a0", 2) == 0 ? 2 : lexer->text[end] == ' ');
    if (open == end || lexer->text[open] != '<' || strchr("<= ", lexer->text[open + 1]))
        return false;

    const char *close = memrchr(lexer->text + end, '>', lexer->length - end);
    g_autofree char *word = g_strndup(prism_lexer_text(lexer), lexer->token.span.length);
    guint64 address;
    if (!close ||
        !g_ascii_string_to_unsigned(word + (g_str_has_prefix(word, "0x") ? 2 : 0), 16, 0, UINT64_MAX, &address, NULL))
        return false;
    written->operand = (PrismOperand){PRISM_OPERAND_TARGET, .value = address};
    written->spans.value = lexer->token.span;
    lexer->previous_end = close + 1 - lexer->text;
    prism_lexer_seek(lexer, lexer->previous_end);
    return true;
}

static inline bool read_undecorated_operand(PrismLineParse *reading, PrismWrittenOperand *written)
{
    if (reading->is_branch && read_listed_target(reading, written))
        return true;
    bool is_att = reading->lexer->syntax == PRISM_SYNTAX_ATT;
    return is_att ? prism_read_att_operand(reading, written) : prism_read_intel_operand(reading, written);
}

static bool read_operand(PrismLineParse *reading)
{
    PrismLexer *lexer = reading->lexer;
    if (lexer->token.kind == '{')
        return prism_read_decoration(reading, NULL);

    uint32_t start = lexer->token.span.start;
    PrismWrittenOperand *written = next_operand(reading, lexer->token.span);
    if (!written || !read_undecorated_operand(reading, written))
        return false;
    written->spans.whole = prism_reading_since(reading, start);
    reading->count++;
    while (lexer->token.kind == '{')
        if (!prism_read_decoration(reading, written))
            return false;
    return true;
}

static bool refuse_after_operand(PrismLineParse *reading)
{
    const PrismLexer *lexer = reading->lexer;
    int kind = lexer->token.kind;
    if (reading->count == 0)
        return prism_reading_expected(reading, _("expected a comma or the end of the line"));

    const PrismWrittenOperand *last = &reading->operands[reading->count - 1];
    bool is_register = last->operand.kind == PRISM_OPERAND_REGISTER;
    if (is_register && (kind == '+' || kind == '-' || kind == '*') && lexer->syntax != PRISM_SYNTAX_ATT)
        return prism_reading_expected(reading, _("a register can be part of a sum only in an address, inside [ ]"));
    if (kind == '(' && lexer->syntax != PRISM_SYNTAX_ATT)
        return prism_reading_expected(reading, _("an address in parentheses is AT&T syntax; Intel writes [rax+8]"));
    if (last->marks & PRISM_MARK_BARE && prism_lexer_is(lexer, "ptr"))
        return prism_reading_fail(reading, last->spans.whole,
                                  _("'%.*s' is not a size such as byte, word, dword or qword"),
                                  PRISM_QUOTE(lexer, last->spans.whole));
    return prism_reading_expected(reading, _("expected a comma or the end of the line"));
}

static bool read_operands(PrismLineParse *reading)
{
    PrismLexer *lexer = reading->lexer;
    if (reading->is_branch && lexer->token.kind == ',')
        read_branch_hint(reading);
    else if (prism_first_form(reading->instruction->mnemonic)->flags & (PRISM_FORM_REP | PRISM_FORM_REPE))
        read_lone_size(reading);
    else if (lexer->token.kind == '(')
        skip_coprocessor_remark(lexer);
    else if (lexer->token.kind == '{' && prism_has_default_flags(reading->instruction->mnemonic) &&
             !prism_read_default_flags(reading))
        return false;
    if (lexer->token.kind == PRISM_TOKEN_END)
        return true;

    for (;;) {
        if (!read_operand(reading))
            return false;
        if (lexer->token.kind == PRISM_TOKEN_END)
            return true;
        bool is_selector = reading->count == 1 && reading->operands[0].marks & PRISM_MARK_SELECTOR;
        if (!prism_lexer_take(lexer, is_selector ? ':' : ','))
            return refuse_after_operand(reading);
        if (lexer->token.kind == PRISM_TOKEN_END && lexer->syntax == PRISM_SYNTAX_NASM && !is_selector &&
            reading->count > 1)
            return true; /* NASM lets a comma trail */
    }
}

static bool add_predicate(PrismLineParse *reading)
{
    PrismWrittenOperand *written = next_operand(reading, reading->spans->mnemonic);
    if (!written)
        return false;
    written->operand = (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = reading->name.predicate};
    written->spans.whole = written->spans.value = reading->spans->mnemonic;
    reading->count++;
    return true;
}

static bool apply_immediate_hint(PrismLineParse *reading)
{
    for (unsigned i = 0; i < reading->count; i++) {
        PrismWrittenOperand *written = &reading->operands[i];
        if (written->operand.kind == PRISM_OPERAND_IMMEDIATE) {
            written->operand.size = reading->immediate_size;
            return true;
        }
    }
    return prism_reading_fail(reading, reading->spans->hints,
                              _("this hint sizes an immediate, but there is none here"));
}

static bool finish_operands(PrismLineParse *reading)
{
    bool is_att = reading->lexer->syntax == PRISM_SYNTAX_ATT;
    if (!is_att && reading->name.suffix)
        reading->instruction->operand_size = prism_suffix_size(reading->name.suffix);
    if (!(is_att ? prism_finish_att(reading) : prism_finish_intel(reading)))
        return false;
    if (reading->name.has_predicate && !add_predicate(reading))
        return false;
    prism_replace_synonyms(reading);
    return !reading->immediate_size || apply_immediate_hint(reading);
}

static void note_symbolic(const PrismLineParse *reading, unsigned i, PrismStatement *statement)
{
    const PrismWrittenOperand *written = &reading->operands[i];
    const PrismOperand *operand = &written->operand;
    statement->symbolic |= 1 << i;
    statement->steps[i].first = written->first_step;
    statement->steps[i].count = written->step_count;
    if (written->marks & PRISM_MARK_BARE)
        statement->bare |= 1 << i;

    bool is_direct =
        !operand->reg && !operand->index && operand->segment < PRISM_FS && !(written->marks & PRISM_MARK_ABS);
    if (reading->parser->default_rel && reading->parser->mode == PRISM_MODE_64 && is_direct &&
        statement->instruction.mnemonic != PRISM_MOVABS)
        statement->default_rel |= 1 << i;
}

static bool fill_statement(PrismLineParse *reading, PrismStatement *statement)
{
    statement->instruction.operand_count = reading->count;
    for (unsigned i = 0; i < reading->count; i++) {
        const PrismWrittenOperand *written = &reading->operands[i];
        if (written->marks & PRISM_MARK_MASKED && i > 0)
            return prism_reading_fail(reading, written->spans.whole, _("a mask and {z} go after the destination"));
        statement->instruction.operands[i] = written->operand;
        if (written->step_count)
            note_symbolic(reading, i, statement);
        if (reading->parser->spans)
            reading->spans->operands[i] = written->spans;
    }
    return true;
}

static bool read_statement(PrismLineParse *reading, PrismStatement *statement)
{
    PrismLexer *lexer = reading->lexer;
    PrismInstruction *instruction = reading->instruction;
    if (!instruction->mnemonic && !read_prefixes(reading))
        return false;
    if (!instruction->mnemonic) {
        prism_finish_lone_prefixes(reading);
        return true;
    }

    lexer->token.span.length = mnemonic_length(lexer);
    reading->spans->mnemonic = lexer->token.span;
    reading->is_branch = prism_mnemonics[instruction->mnemonic].flags & PRISM_MNEMONIC_BRANCH ||
                         prism_is_far_branch(instruction->mnemonic);
    prism_lexer_next(lexer);
    return read_operands(reading) && finish_operands(reading) && fill_statement(reading, statement);
}

PrismParseResult prism_parse_instruction(PrismParser *parser, PrismStatement *statement)
{
    PrismLexer *lexer = &parser->lexer;
    PrismLineParse reading;
    PrismMnemonic mnemonic = current_mnemonic(lexer, &reading.name);
    if (!mnemonic && lexer->token.kind != '{' && !prism_is_prefix_word(lexer))
        return PRISM_PARSE_NOT_INSTRUCTION;

    PrismSpans unwanted;
    prism_reading_init(&reading, parser);
    reading.instruction = &statement->instruction;
    reading.spans = parser->spans ? parser->spans : &unwanted;
    if (parser->spans)
        *parser->spans = (PrismSpans){0};
    memset(&statement->instruction, 0, offsetof(PrismInstruction, operands));
    memset(statement->instruction.operands, 0, sizeof statement->instruction.operands);
    statement->instruction.mnemonic = mnemonic;
    statement->syntax = lexer->syntax;
    statement->mode = parser->mode;
    statement->symbolic = statement->bare = statement->default_rel = 0;

    uint32_t start = lexer->token.span.start;
    if (!read_statement(&reading, statement))
        return PRISM_PARSE_FAILED;
    reading.spans->whole = prism_reading_since(&reading, start);
    return PRISM_PARSED;
}

bool prism_parse_text(const char *text, PrismSyntax syntax, PrismMode mode, uint64_t address,
                      PrismInstruction *instruction, PrismSpans *spans, PrismDiagnostic *error)
{
    g_autoptr(PrismExpressionPool) pool = prism_expression_pool_new(&(PrismSymbols){0});
    PrismParser parser = {.pool = pool, .mode = mode, .spans = spans};
    PrismStatement statement;
    prism_lexer_init(&parser.lexer, text, strlen(text), syntax);

    PrismParseResult result = prism_parse_instruction(&parser, &statement);
    if (result == PRISM_PARSE_NOT_INSTRUCTION || (result == PRISM_PARSED && !statement.instruction.mnemonic))
        prism_parser_unknown_mnemonic(&parser);
    else if (result == PRISM_PARSED)
        prism_statement_resolve(&statement, pool, (PrismPlace){address, address}, instruction, &parser.error);

    bool parsed = !parser.error.message;
    if (error && !parsed)
        *error = parser.error;
    else
        prism_diagnostic_clear(&parser.error);
    return parsed;
}
