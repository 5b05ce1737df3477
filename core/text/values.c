/* The user's own spelling of each value, lifted out of an instruction's text. */
#include "text/number.h"
#include "text/reading.h"

static uint32_t intern_anything(void *data, const PrismReference *reference)
{
    return 0;
}

/* A symbol is looked up only as a scale, and any scale will do here. */
static bool look_up_as_one(void *data, uint32_t symbol, PrismValue *value)
{
    value->number = 1;
    return true;
}

typedef struct {
    GString *text;
    PrismSyntax to;
    char sign; /* a + or - that waits for its term, which may turn out to be a register; or 0 */
} Spelling;

static bool is_within(PrismSpan outer, PrismSpan inner)
{
    return inner.start >= outer.start && prism_span_end(inner) <= prism_span_end(outer);
}

static PrismSpan scaled_index(const PrismOperandSpans *spans)
{
    if (!spans->scale.length)
        return spans->index;
    return prism_span_between(MIN(spans->index.start, spans->scale.start),
                              MAX(prism_span_end(spans->index), prism_span_end(spans->scale)));
}

/* Whether the token is no part of the value: a register, a scale or a keyword. */
static bool is_structure(const PrismLexer *lexer, const PrismOperandSpans *spans)
{
    PrismSpan span = lexer->token.span;
    if (is_within(spans->size, span) || is_within(spans->segment, span) || is_within(spans->base, span) ||
        is_within(scaled_index(spans), span) || lexer->token.kind == ':' || lexer->token.kind == ']')
        return true;
    if (lexer->token.kind != PRISM_TOKEN_NAME || lexer->syntax == PRISM_SYNTAX_ATT)
        return false;
    return prism_is_operand_keyword(lexer);
}

static void append_token(Spelling *spelling, const PrismLexer *lexer)
{
    GString *text = spelling->text;
    const PrismToken *token = &lexer->token;
    bool changes_dialect = prism_syntax_is_gnu(spelling->to) != prism_syntax_is_gnu(lexer->syntax);
    bool is_wordlike = token->kind >= PRISM_TOKEN_NAME && token->kind <= PRISM_TOKEN_SECTION_START;
    if (is_wordlike && text->len && !strchr("+-*/%&|^<>=~!(", text->str[text->len - 1]))
        g_string_append_c(text, ' ');

    const char *written = prism_lexer_text(lexer);
    if (token->kind == PRISM_TOKEN_HERE) {
        g_string_append_c(text, spelling->to == PRISM_SYNTAX_ATT ? '.' : '$');
    } else if (token->kind == PRISM_TOKEN_NUMBER && changes_dialect && (*written == '0' || *written == '$' || !g_ascii_isdigit(written[token->span.length - 1]))) {
        /* Only 0x and plain decimal mean the same everywhere. */
        char number[PRISM_NUMBER_ROOM];
        char *end = token->value < 8 ? prism_number_write_decimal(number, token->value) : prism_number_write_hex(number, token->value);
        g_string_append_len(text, number, end - number);
    } else {
        g_string_append_len(text, written, token->span.length);
    }
}

static char *spell_value(PrismLexer lexer, const PrismOperandSpans *spans, PrismSyntax to)
{
    Spelling spelling = {g_string_new(NULL), to};
    PrismSpan span = lexer.syntax == PRISM_SYNTAX_ATT ? spans->value : spans->whole;
    uint32_t end = spans->broadcast.length ? MIN(spans->broadcast.start, prism_span_end(span)) : prism_span_end(span);

    for (prism_lexer_seek(&lexer, span.start); lexer.token.kind && lexer.token.span.start < end; prism_lexer_next(&lexer)) {
        int kind = lexer.token.kind;
        if (kind == '+' || kind == '[') {
            spelling.sign = spelling.sign ? spelling.sign : '+';
        } else if (kind == '-') {
            spelling.sign = spelling.sign == '-' ? '+' : '-';
        } else if (!is_structure(&lexer, spans)) {
            if (spelling.sign == '-' || (spelling.sign && spelling.text->len))
                g_string_append_c(spelling.text, spelling.sign);
            spelling.sign = 0;
            append_token(&spelling, &lexer);
        }
    }
    return g_string_free(spelling.text, spelling.text->len == 0);
}

/* Registers in parentheses, as in [(rax+4)*2], leave no value that could be lifted out. */
static bool stands_alone(PrismParser parser, const char *value, int64_t constant, bool is_symbolic)
{
    PrismExpression expression;
    prism_lexer_init(&parser.lexer, value, strlen(value), parser.lexer.syntax);
    bool is_read = prism_parse_expression(&parser, &expression) && parser.lexer.token.kind == PRISM_TOKEN_END;
    prism_diagnostic_clear(&parser.error);
    return is_read && (is_symbolic || expression.count || expression.constant == constant);
}

void prism_value_texts(const char *text, size_t length, PrismSyntax from, PrismSyntax to, PrismMode mode,
                       char *values[PRISM_MAX_OPERANDS])
{
    g_autoptr(PrismExpressionPool) pool = prism_expression_pool_new(&(PrismSymbols){intern_anything, look_up_as_one});
    PrismSpans spans;
    PrismStatement statement;
    PrismParser parser = {.pool = pool, .mode = mode, .spans = &spans};
    memset(values, 0, PRISM_MAX_OPERANDS * sizeof *values);
    prism_lexer_init(&parser.lexer, text, length, from);
    if (prism_parse_instruction(&parser, &statement) != PRISM_PARSED) {
        prism_diagnostic_clear(&parser.error);
        return;
    }

    PrismLexer lexer = parser.lexer;
    parser.lexer.syntax = to;
    for (unsigned i = 0; i < statement.instruction.operand_count; i++) {
        const PrismOperand *operand = &statement.instruction.operands[i];
        const PrismOperandSpans *parts = &spans.operands[i];
        if (operand->kind == PRISM_OPERAND_REGISTER || !parts->value.length || is_within(spans.mnemonic, parts->value))
            continue;
        values[i] = spell_value(lexer, parts, to);
        if (values[i] && !stands_alone(parser, values[i], operand->value, statement.symbolic >> i & 1))
            g_clear_pointer(&values[i], g_free);
    }
}
