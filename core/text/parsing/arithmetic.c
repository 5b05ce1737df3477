/* The grammar of expressions. Constants are worked out at once; only what depends on symbols leaves steps. */
#include "text/parsing/reading.h"
#include "text/steps.h"

#include <glib/gi18n-lib.h>

/* Precedences, loosest first. GNU as binds its shifts like * and its bit operators tighter than +. */
enum {
    NONE,
    EITHER,
    BOTH,
    COMPARE,
    OR,
    XOR,
    AND,
    WORD_COMPARE,
    SHIFT,
    SUM,
    GNU_BITS,
    PRODUCT
};

typedef struct {
    uint8_t step; /* PrismStepKind */
    uint8_t precedence;
    uint8_t gnu_precedence;
} Operator;

static const Operator operators[256] = {
    ['+'] = {PRISM_STEP_ADD, SUM, SUM},
    ['['] = {PRISM_STEP_ADD, SUM, SUM}, /* message[si] */
    ['-'] = {PRISM_STEP_SUBTRACT, SUM, SUM},
    ['*'] = {PRISM_STEP_MULTIPLY, PRODUCT, PRODUCT},
    ['/'] = {PRISM_STEP_DIVIDE, PRODUCT, PRODUCT},
    ['%'] = {PRISM_STEP_MODULO, PRODUCT, PRODUCT},
    ['&'] = {PRISM_STEP_AND, AND, GNU_BITS},
    ['|'] = {PRISM_STEP_OR, OR, GNU_BITS},
    ['^'] = {PRISM_STEP_XOR, XOR, GNU_BITS},
    ['!'] = {PRISM_STEP_OR, NONE, GNU_BITS}, /* with the right side's complement; twice, it is ^ */
    ['<'] = {PRISM_STEP_LESS, COMPARE, COMPARE},
    ['>'] = {PRISM_STEP_GREATER, COMPARE, COMPARE},
    [PRISM_TOKEN_DIVIDE_SIGNED] = {PRISM_STEP_DIVIDE, PRODUCT, PRODUCT},
    [PRISM_TOKEN_MODULO_SIGNED] = {PRISM_STEP_MODULO, PRODUCT, PRODUCT},
    [PRISM_TOKEN_SHIFT_LEFT] = {PRISM_STEP_SHIFT_LEFT, SHIFT, PRODUCT},
    [PRISM_TOKEN_SHIFT_RIGHT] = {PRISM_STEP_SHIFT_RIGHT, SHIFT, PRODUCT},
    [PRISM_TOKEN_SHIFT_SIGNED] = {PRISM_STEP_SHIFT_SIGNED, SHIFT, PRODUCT},
    [PRISM_TOKEN_EQUAL] = {PRISM_STEP_EQUAL, COMPARE, COMPARE},
    [PRISM_TOKEN_NOT_EQUAL] = {PRISM_STEP_NOT_EQUAL, COMPARE, COMPARE},
    [PRISM_TOKEN_LESS_EQUAL] = {PRISM_STEP_LESS_EQUAL, COMPARE, COMPARE},
    [PRISM_TOKEN_GREATER_EQUAL] = {PRISM_STEP_GREATER_EQUAL, COMPARE, COMPARE},
    [PRISM_TOKEN_BOTH] = {PRISM_STEP_BOTH, BOTH, BOTH},
    [PRISM_TOKEN_EITHER] = {PRISM_STEP_EITHER, EITHER, EITHER},
};

static const struct {
    char word[8];
    Operator meaning;
} masm_operators[] = {
    {"mod", {PRISM_STEP_MODULO, PRODUCT, PRODUCT}},
    {"shl", {PRISM_STEP_SHIFT_LEFT, PRODUCT, PRODUCT}},
    {"shr", {PRISM_STEP_SHIFT_RIGHT, PRODUCT, PRODUCT}},
    {"and", {PRISM_STEP_AND, AND, GNU_BITS}},
    {"or", {PRISM_STEP_OR, OR, GNU_BITS}},
    {"xor", {PRISM_STEP_XOR, OR, GNU_BITS}},
    {"eq", {PRISM_STEP_EQUAL, WORD_COMPARE, COMPARE}},
    {"ne", {PRISM_STEP_NOT_EQUAL, WORD_COMPARE, COMPARE}},
    {"lt", {PRISM_STEP_LESS, WORD_COMPARE, COMPARE}},
    {"le", {PRISM_STEP_LESS_EQUAL, WORD_COMPARE, COMPARE}},
    {"gt", {PRISM_STEP_GREATER, WORD_COMPARE, COMPARE}},
    {"ge", {PRISM_STEP_GREATER_EQUAL, WORD_COMPARE, COMPARE}},
};

static bool read_binary(PrismLineParse *reading, unsigned loosest, PrismPartialSum *term);

static bool has_masm_words(PrismSyntax syntax)
{
    return syntax == PRISM_SYNTAX_INTEL || prism_syntax_is_masm(syntax);
}

static Operator word_operator(const PrismLexer *lexer)
{
    for (size_t i = 0; has_masm_words(lexer->syntax) && i < G_N_ELEMENTS(masm_operators); i++)
        if (prism_token_is_keyword(&lexer->token, masm_operators[i].word))
            return masm_operators[i].meaning;
    return (Operator){0};
}

static inline Operator current_operator(const PrismLineParse *reading)
{
    int kind = reading->lexer->token.kind;
    if (kind == PRISM_TOKEN_NAME)
        return word_operator(reading->lexer);
    if (kind == '=' && reading->lexer->syntax == PRISM_SYNTAX_NASM)
        kind = PRISM_TOKEN_EQUAL;
    return operators[kind == '[' && !reading->current ? 0 : kind];
}

bool prism_lexer_precedes_operand(const PrismLexer *lexer)
{
    PrismLexer after = *lexer;
    prism_lexer_next(&after);
    if (after.token.kind != PRISM_TOKEN_NAME)
        return after.token.kind == PRISM_TOKEN_NUMBER || after.token.kind == '(';
    /* In `times size db 0`, the count ends before `db`. */
    if (lexer->syntax == PRISM_SYNTAX_NASM)
        return prism_lexer_is(lexer, "seg");
    return !word_operator(&after).precedence && !prism_lexer_is(&after, "dup");
}

static uint32_t step_count(const PrismLineParse *reading)
{
    return reading->parser->pool ? reading->parser->pool->count : 0;
}

/* A scale decides the encoding, so its symbols are looked up now. Its steps are the pool's last, and are given back. */
static bool settle_scale(PrismLineParse *reading, PrismPartialSum *factor, uint32_t first_step, PrismSpan span)
{
    if (!factor->has_steps)
        return true;
    PrismExpressionPool *pool = reading->parser->pool;
    PrismExpression expression = {factor->constant, first_step, pool->count - first_step};
    PrismValue value;
    if (!prism_expression_evaluate(pool, &expression, (PrismPlace){0}, &value, NULL) || value.moves)
        return prism_reading_fail(reading, span, _("a scale must be a constant that is defined before this line"));
    if (pool->count == first_step + expression.count)
        pool->count = first_step;
    *factor = (PrismPartialSum){value.number};
    return true;
}

static void scale_registers(PrismLineParse *reading, PrismPartialSum *term, PrismPartialSum factor, PrismSpan span)
{
    for (unsigned i = 0; i < reading->register_count; i++) {
        PrismAddressRegister *scaled = &reading->registers[i];
        if (term->registers >> i & 1) {
            scaled->scale = (uint64_t)scaled->scale * factor.constant;
            scaled->is_scaled = true;
            scaled->scale_span = span;
        }
    }
}

/* Leaves in `left` the result of an operator. */
static inline bool combine(PrismLineParse *reading, PrismStepKind kind, PrismSpan span, PrismPartialSum *left,
                           PrismPartialSum right)
{
    if (kind == PRISM_STEP_ADD && !(left->has_steps && right.has_steps)) {
        left->constant = (uint64_t)left->constant + right.constant;
        left->has_steps |= right.has_steps;
        left->registers |= right.registers;
        return true;
    }
    if (kind == PRISM_STEP_SUBTRACT && !right.has_steps && !right.registers) {
        left->constant = (uint64_t)left->constant - right.constant;
        return true;
    }

    bool moves_registers = kind == PRISM_STEP_SUBTRACT ? right.registers : left->registers || right.registers;
    if (moves_registers && kind != PRISM_STEP_ADD &&
        (kind != PRISM_STEP_MULTIPLY || (left->registers && right.registers)))
        return prism_reading_fail(reading, span, _("an address can only add a register, or scale it by a number"));

    PrismStep step = {kind,         left->has_steps,        right.has_steps,
                      .span = span, .left = left->constant, .right = right.constant};
    left->registers |= right.registers;
    if (!left->has_steps && !right.has_steps)
        return prism_step_apply(&step, step.left, step.right, &left->constant, &reading->parser->error);
    prism_expression_pool_add(reading->parser->pool, &step);
    left->constant = 0;
    left->has_steps = true;
    return true;
}

/* Each unary operator is a binary one with a fixed left side: 0 - x, -1 ^ x, 0 == x. */
static bool combine_unary(PrismLineParse *reading, int sign, PrismSpan span, PrismPartialSum *term)
{
    PrismPartialSum operand = *term;
    PrismStepKind kind = sign == '-' ? PRISM_STEP_SUBTRACT : sign == '~' ? PRISM_STEP_XOR : PRISM_STEP_EQUAL;
    *term = (PrismPartialSum){sign == '~' ? -1 : 0};
    return combine(reading, kind, span, term, operand);
}

static bool read_unary(PrismLineParse *reading, PrismPartialSum *term);

/* MASM's `low` and `high`: the lowest byte of a value, and the one above it. */
static bool read_byte_of(PrismLineParse *reading, PrismToken word, PrismPartialSum *term)
{
    PrismPartialSum shift = {word.value == prism_word("high") ? 8 : 0};
    return read_unary(reading, term) && combine(reading, PRISM_STEP_SHIFT_RIGHT, word.span, term, shift) &&
           combine(reading, PRISM_STEP_AND, word.span, term, (PrismPartialSum){UINT8_MAX});
}

/* nested = ("+" | "-" | "~" | "!" | "low" | "high") unary | "not" binary | "(" binary ")" | "[" binary "]" */
static bool read_nested(PrismLineParse *reading, PrismPartialSum *term)
{
    PrismLexer *lexer = reading->lexer;
    PrismToken opening = lexer->token;
    prism_lexer_next(lexer);

    switch (opening.kind) {
    case '(':
        return read_binary(reading, EITHER, term) &&
               (prism_lexer_take(lexer, ')') || prism_reading_expected(reading, _("expected ')'")));
    case '[':
        reading->current->marks |= PRISM_MARK_MEMORY;
        reading->open_brackets++;
        if (!read_binary(reading, EITHER, term))
            return false;
        reading->open_brackets--;
        return prism_lexer_take(lexer, ']') || prism_reading_expected(reading, _("expected '+', '-' or ']'"));
    case '+': return read_unary(reading, term);
    case PRISM_TOKEN_NAME:
        if (opening.value != prism_word("not"))
            return read_byte_of(reading, opening, term);
        return read_binary(reading, prism_syntax_is_gnu(lexer->syntax) ? PRODUCT + 1 : WORD_COMPARE, term) &&
               combine_unary(reading, '~', opening.span, term);
    default: return read_unary(reading, term) && combine_unary(reading, opening.kind, opening.span, term);
    }
}

/* What can follow a label called `not`, but not the operator. */
static bool ends_symbol(int kind)
{
    return kind == PRISM_TOKEN_END || kind == ',' || kind == '[' || kind == ']';
}

static inline bool opens_nesting(const PrismLineParse *reading)
{
    const PrismLexer *lexer = reading->lexer;
    switch (lexer->token.kind) {
    case '(':
    case '+':
    case '-':
    case '~':
    case '!': return true;
    case '[': return reading->current;
    default:
        if (prism_lexer_is(lexer, "low") || prism_lexer_is(lexer, "high"))
            return !prism_syntax_is_gnu(lexer->syntax) && prism_lexer_precedes_operand(lexer);
        return prism_lexer_is(lexer, "not") && has_masm_words(lexer->syntax) && !ends_symbol(prism_lexer_peek(lexer));
    }
}

/* unary = {word} (register | nested | atom) */
static bool read_unary(PrismLineParse *reading, PrismPartialSum *term)
{
    PrismLexer *lexer = reading->lexer;
    *term = (PrismPartialSum){0};
    if (lexer->token.kind == PRISM_TOKEN_NUMBER) {
        term->constant = lexer->token.value;
        prism_lexer_next(lexer);
        return true;
    }
    if (lexer->token.kind == PRISM_TOKEN_NAME || lexer->token.kind == PRISM_TOKEN_REGISTER) {
        if (!prism_read_intel_words(reading, term))
            return false;
        if (term->registers)
            return true;
    }
    if (!opens_nesting(reading))
        return prism_read_atom(reading, term);

    if (++reading->depth > PRISM_MAX_NESTING)
        return prism_reading_fail(reading, lexer->token.span, _("this expression is nested more than %d deep"),
                                  PRISM_MAX_NESTING);
    bool read = read_nested(reading, term);
    reading->depth--;
    return read;
}

static PrismStepKind step_in_syntax(PrismStepKind kind, const PrismLexer *lexer)
{
    if (lexer->syntax != PRISM_SYNTAX_NASM)
        return kind;
    return lexer->token.kind == '/'   ? PRISM_STEP_DIVIDE_UNSIGNED
           : lexer->token.kind == '%' ? PRISM_STEP_MODULO_UNSIGNED
                                      : kind;
}

/* Where a term's text and its steps begin. */
typedef struct {
    uint32_t offset;
    uint32_t step;
} Start;

static inline Start start_here(const PrismLineParse *reading)
{
    return (Start){reading->lexer->token.span.start, step_count(reading)};
}

static void note_sum(PrismLineParse *reading, PrismStepKind kind, PrismPartialSum *left, const PrismPartialSum *right)
{
    bool in_left = !left->registers || left->has_number, in_right = !right->registers || right->has_number;
    uint64_t sum = (uint64_t)left->constant + (kind == PRISM_STEP_ADD ? 1 : -1) * (uint64_t)right->constant;
    bool is_zero = sum == 0 && !left->has_steps && !right->has_steps;
    reading->adds_numbers |= in_left && in_right && !is_zero;
    left->has_number = in_left && in_right ? !is_zero : in_left || in_right;
}

/* One operator and its right side. `start` is the left side's. */
static bool read_operation(PrismLineParse *reading, Operator found, unsigned precedence, Start start,
                           PrismPartialSum *left)
{
    PrismLexer *lexer = reading->lexer;
    PrismToken token = lexer->token;
    PrismStepKind kind = step_in_syntax(found.step, lexer);
    PrismSpan left_span = prism_reading_since(reading, start.offset);
    if (token.kind != '[')
        prism_lexer_next(lexer);
    if (token.kind == '!' && prism_lexer_take(lexer, '!'))
        kind = PRISM_STEP_XOR;

    Start right_start = start_here(reading);
    PrismPartialSum right;
    if (!read_binary(reading, precedence + 1, &right))
        return false;

    if (token.kind == '!' && kind == PRISM_STEP_OR && !combine_unary(reading, '~', token.span, &right))
        return false;
    if (kind == PRISM_STEP_MULTIPLY && left->registers && !right.registers) {
        PrismSpan span = prism_reading_since(reading, right_start.offset);
        if (!settle_scale(reading, &right, right_start.step, span))
            return false;
        scale_registers(reading, left, right, span);
    } else if (kind == PRISM_STEP_MULTIPLY && right.registers && !left->registers) {
        if (!right.has_steps && !settle_scale(reading, left, start.step, left_span))
            return false;
        if (left->has_steps)
            return prism_reading_fail(reading, left_span, _("write a named scale after its register"));
        scale_registers(reading, &right, *left, left_span);
    }
    if (reading->parser->assembler == PRISM_ASSEMBLER_NASM && reading->current &&
        (kind == PRISM_STEP_ADD || kind == PRISM_STEP_SUBTRACT))
        note_sum(reading, kind, left, &right);
    if (!combine(reading, kind, token.span, left, right))
        return false;

    /* True is 1 in NASM, and -1 in MASM and GNU as. */
    bool is_masm_style = token.kind == PRISM_TOKEN_NAME || lexer->syntax >= PRISM_SYNTAX_MASM;
    return kind < PRISM_STEP_EQUAL || !is_masm_style || combine_unary(reading, '-', token.span, left);
}

/* binary = unary {operator binary}, with operators no looser than `loosest` */
static bool read_binary(PrismLineParse *reading, unsigned loosest, PrismPartialSum *term)
{
    Start start = start_here(reading);
    if (!read_unary(reading, term))
        return false;
    for (;;) {
        Operator found = current_operator(reading);
        unsigned precedence = prism_syntax_is_gnu(reading->lexer->syntax) ? found.gnu_precedence : found.precedence;
        if (precedence < loosest)
            return true;
        if (!read_operation(reading, found, precedence, start, term))
            return false;
    }
}

static bool read_expression(PrismLineParse *reading, PrismExpression *expression)
{
    uint32_t first = step_count(reading);
    PrismPartialSum term;
    if (!read_binary(reading, EITHER, &term))
        return false;
    *expression = (PrismExpression){term.constant, first, term.has_steps ? step_count(reading) - first : 0};
    return true;
}

bool prism_parse_expression(PrismParser *parser, PrismExpression *expression)
{
    PrismLineParse reading;
    prism_reading_init(&reading, parser);
    return read_expression(&reading, expression);
}

bool prism_read_value(PrismLineParse *reading, PrismWrittenOperand *written)
{
    uint32_t start = reading->lexer->token.span.start;
    PrismExpression expression;
    if (!read_expression(reading, &expression))
        return false;
    written->operand.value = expression.constant;
    written->first_step = expression.first;
    written->step_count = expression.count;
    written->spans.value = prism_reading_since(reading, start);
    return true;
}

bool prism_read_scale(PrismLineParse *reading, int64_t *scale)
{
    Start start = start_here(reading);
    PrismPartialSum term;
    if (!read_binary(reading, EITHER, &term) ||
        !settle_scale(reading, &term, start.step, prism_reading_since(reading, start.offset)))
        return false;
    *scale = term.constant;
    return true;
}
