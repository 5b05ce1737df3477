/* The user's own spelling of each value. Within a dialect it is lifted out of the text as it stands. For another
 * dialect, whose operators may bind otherwise, it is written anew from the expression's steps. */
#include "text/number.h"
#include "text/parsing/reading.h"
#include "text/steps.h"

typedef struct {
    PrismSyntax from;
    PrismSyntax to;
    PrismParser parser;
    GPtrArray *names; /* by symbol, as `to` writes them */
    bool is_parsed;
} Source;

static bool share_spellings(PrismSyntax a, PrismSyntax b)
{
    if (prism_syntax_is_gnu(a) || prism_syntax_is_gnu(b))
        return a == b || (prism_syntax_is_masm(a) && prism_syntax_is_masm(b));
    return a == b || b == PRISM_SYNTAX_INTEL;
}

static uint32_t intern(void *data, const PrismReference *reference)
{
    static const char *const modifiers[] = {"", "PLT", "GOT", "GOTOFF", "GOTPC", "GOTPCREL", "TPOFF"};
    Source *source = data;
    if (reference->may_be_number && reference->kind == PRISM_REFERENCE_NAME &&
        !share_spellings(source->from, source->to))
        return PRISM_NO_SYMBOL;

    GString *name = g_string_new_len(reference->name, reference->length + (reference->kind != PRISM_REFERENCE_NAME));
    if (reference->measure)
        g_string_prepend(g_string_prepend_c(name, ' '), prism_measure_name(reference->measure));
    if (reference->modifier && source->to == PRISM_SYNTAX_NASM) {
        g_autofree char *lower = g_ascii_strdown(modifiers[reference->modifier], -1);
        g_string_append_printf(name, " wrt ..%s", lower);
    } else if (reference->modifier) {
        g_string_append_printf(name, "@%s", modifiers[reference->modifier]);
    }
    g_ptr_array_add(source->names, g_string_free(name, FALSE));
    return source->names->len - 1;
}

/* While parsing, only scales are looked up, and any will do. Later each name has a made-up value of its own, by which
 * two spellings can be compared. */
static bool look_up(void *data, uint32_t symbol, PrismValue *value)
{
    const Source *source = data;
    value->number = source->is_parsed ? g_str_hash(source->names->pdata[symbol]) : 1;
    return true;
}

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

static bool is_part_of_value(const PrismLexer *lexer, const PrismOperandSpans *spans)
{
    PrismSpan span = lexer->token.span;
    if (is_within(spans->size, span) || is_within(spans->segment, span) || is_within(spans->base, span) ||
        is_within(scaled_index(spans), span) || is_within(spans->broadcast, span))
        return false;
    int kind = lexer->token.kind;
    return kind != ':' && kind != ']' && (lexer->syntax == PRISM_SYNTAX_ATT || !prism_is_operand_keyword(lexer));
}

/* The operand's tokens less its registers and keywords, and the signs that joined those. */
static GString *lift(PrismLexer lexer, const PrismOperandSpans *spans)
{
    GString *text = g_string_new(NULL);
    PrismSpan span = lexer.syntax == PRISM_SYNTAX_ATT ? spans->value : spans->whole;
    char sign = 0;
    for (prism_lexer_seek(&lexer, span.start); lexer.token.kind && is_within(span, lexer.token.span);
         prism_lexer_next(&lexer)) {
        int kind = lexer.token.kind;
        if (kind == '-') {
            sign = sign == '-' ? '+' : '-';
        } else if (kind == '+' || kind == '[') {
            sign = sign == '-' ? '-' : '+';
        } else if (is_part_of_value(&lexer, spans)) {
            bool is_word = kind >= PRISM_TOKEN_NAME && kind <= PRISM_TOKEN_SECTION_START;
            if (sign == '-' || (sign && text->len))
                g_string_append_c(text, sign);
            else if (is_word && text->len && !strchr("*/%&|^<>=~!(", text->str[text->len - 1]))
                g_string_append_c(text, ' ');
            g_string_append_len(text, prism_lexer_text(&lexer), lexer.token.span.length);
            sign = 0;
        }
    }
    return text;
}

/* A decimal or 0x number or one plain character, which every dialect writes alike. */
static bool is_universal(const char *text)
{
    const char *digits = text + (*text == '-');
    if (*text == '\'')
        return strlen(text) == 3 && text[2] == '\'' && text[1] != '\\';
    if (g_str_has_prefix(digits, "0x"))
        return digits[2 + strspn(digits + 2, "0123456789abcdefABCDEF")] == '\0';
    return digits[strspn(digits, "0123456789")] == '\0';
}

static bool has_same_value(Source *source, const char *text, const PrismExpression *original)
{
    PrismParser parser = {.pool = source->parser.pool, .mode = source->parser.mode};
    PrismPlace place = {0x12345, 0x10000};
    PrismExpression expression;
    PrismValue value;
    PrismValue wanted;
    prism_lexer_init(&parser.lexer, text, strlen(text), source->to);
    bool is_read = prism_parse_expression(&parser, &expression) && parser.lexer.token.kind == PRISM_TOKEN_END;
    prism_diagnostic_clear(&parser.error);
    return is_read && prism_expression_evaluate(parser.pool, &expression, place, &value, NULL) &&
           prism_expression_evaluate(parser.pool, original, place, &wanted, NULL) && value.number == wanted.number;
}

typedef struct {
    GString *text; /* NULL for a plain constant */
    bool is_compound;
} SpelledValue;

/* Each operator's operands get parentheses, unless they are single words. */
static SpelledValue add_constant(SpelledValue piece, int64_t constant, bool is_operand)
{
    if (constant || !piece.text) {
        char number[PRISM_NUMBER_ROOM];
        if (piece.is_compound)
            g_string_append_c(g_string_prepend_c(piece.text, '('), ')');
        piece.is_compound = piece.text || constant < 0;
        piece.text = piece.text ? g_string_append(piece.text, constant > 0 ? "+" : "") : g_string_new(NULL);
        g_string_append_len(piece.text, number, prism_number_write(number, constant) - number);
    }
    if (piece.is_compound && is_operand)
        g_string_append_c(g_string_prepend_c(piece.text, '('), ')');
    return piece;
}

static SpelledValue write_step(const Source *source, const PrismStep *step, SpelledValue left, SpelledValue right)
{
    static const char operators[][4] = {"+", "-", "*",  "/",  "%",  "/",  "%", "<<", ">>", ">>>", "&",
                                        "|", "^", "&&", "||", "==", "!=", "<", "<=", ">",  ">="};
    if (step->kind == PRISM_STEP_SYMBOL)
        return (SpelledValue){g_string_new(source->names->pdata[step->symbol])};
    if (step->kind < PRISM_STEP_ADD)
        return (SpelledValue){g_string_new(step->kind == PRISM_STEP_SECTION_START ? "$$"
                                           : source->to == PRISM_SYNTAX_ATT       ? "."
                                                                                  : "$")};

    const char *sign = operators[step->kind - PRISM_STEP_ADD];
    bool is_doubled =
        source->to == PRISM_SYNTAX_NASM && (step->kind == PRISM_STEP_DIVIDE || step->kind == PRISM_STEP_MODULO);
    GString *text = add_constant(left, step->left, true).text;
    g_autoptr(GString) operand = add_constant(right, step->right, true).text;
    g_string_append_printf(text, *sign == '%' ? " %s%s %s" : "%s%s%s", sign, is_doubled ? sign : "", operand->str);
    return (SpelledValue){text, true};
}

static GString *write_steps(const Source *source, const PrismExpression *expression)
{
    g_autofree SpelledValue *stack = g_new0(SpelledValue, expression->count + 1);
    SpelledValue *top = stack;
    for (uint32_t i = 0; i < expression->count; i++) {
        const PrismStep *step = &source->parser.pool->steps[expression->first + i];
        SpelledValue right = step->pops_right ? *top-- : (SpelledValue){0};
        SpelledValue left = step->pops_left ? *top-- : (SpelledValue){0};
        *++top = write_step(source, step, left, right);
    }
    return add_constant(*top, expression->constant, false).text;
}

static char *spell_value(Source *source, const PrismExpression *expression, const PrismOperandSpans *spans)
{
    GString *text = lift(source->parser.lexer, spans);
    if ((share_spellings(source->from, source->to) || is_universal(text->str)) &&
        has_same_value(source, text->str, expression))
        return g_string_free(text, FALSE);
    g_string_free(text, TRUE);

    /* Past this many steps, the parentheses would nest too deep to be read back. */
    if (expression->count == 0 || expression->count > PRISM_MAX_NESTING / 2)
        return NULL;
    char *written = g_string_free(write_steps(source, expression), FALSE);
    if (!has_same_value(source, written, expression))
        g_clear_pointer(&written, g_free);
    return written;
}

void prism_value_texts(const char *text, size_t length, PrismSyntax from, PrismSyntax to, PrismMode mode,
                       PrismTakenNames taken_names, char *values[PRISM_MAX_OPERANDS])
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    PrismSpans spans;
    PrismStatement statement;
    Source source = {from, to, {.mode = mode, .taken_names = taken_names, .spans = &spans}, names};
    g_autoptr(PrismExpressionPool) pool = prism_expression_pool_new(&(PrismSymbols){intern, look_up, .data = &source});
    source.parser.pool = pool;
    memset(values, 0, PRISM_MAX_OPERANDS * sizeof *values);
    prism_lexer_init(&source.parser.lexer, text, length, from);
    source.is_parsed = prism_parse_instruction(&source.parser, &statement) == PRISM_PARSED;
    prism_diagnostic_clear(&source.parser.error);

    for (unsigned i = 0; source.is_parsed && i < statement.instruction.operand_count; i++) {
        PrismExpression expression = prism_statement_expression(&statement, i);
        const PrismOperandSpans *parts = &spans.operands[i];
        if (parts->value.length && !is_within(spans.mnemonic, parts->value))
            values[i] = spell_value(&source, &expression, parts);
    }
}
