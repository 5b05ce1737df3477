/* The leaves of an expression: numbers, character constants, symbols and `$`. */
#include "text/number.h"
#include "text/parsing/reading.h"
#include "text/steps.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

static PrismModifier find_modifier(const char *name, size_t length)
{
    static const struct {
        char name[10];
        uint8_t modifier;
    } modifiers[] = {
        {"plt", PRISM_MODIFIER_PLT},       {"gotpcrel", PRISM_MODIFIER_GOTPCREL}, {"got", PRISM_MODIFIER_GOT},
        {"gotoff", PRISM_MODIFIER_GOTOFF}, {"gotpc", PRISM_MODIFIER_GOTPC},       {"tpoff", PRISM_MODIFIER_THREAD},
        {"ntpoff", PRISM_MODIFIER_THREAD}, {"dtpoff", PRISM_MODIFIER_THREAD},     {"gottpoff", PRISM_MODIFIER_THREAD},
        {"tlsgd", PRISM_MODIFIER_THREAD},  {"gotntpoff", PRISM_MODIFIER_THREAD},  {"tlsld", PRISM_MODIFIER_THREAD},
        {"tlsldm", PRISM_MODIFIER_THREAD}, {"indntpoff", PRISM_MODIFIER_THREAD},  {"tlsdesc", PRISM_MODIFIER_THREAD},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++)
        if (strlen(modifiers[i].name) == length && g_ascii_strncasecmp(name, modifiers[i].name, length) == 0)
            return modifiers[i].modifier;
    return PRISM_MODIFIER_NONE;
}

/* name@PLT or name wrt ..plt. Any other '@' is part of the name, as in MASM's _exit@4. */
static bool read_modifier(PrismLineParse *reading, PrismReference *reference)
{
    PrismLexer *lexer = reading->lexer;
    const char *end = reference->name + reference->length;
    const char *at = memrchr(reference->name + 1, '@', reference->length - 1);
    if (at && (reference->modifier = find_modifier(at + 1, end - at - 1)))
        reference->length = at - reference->name;
    /* After a demangled or a quoted name, it is a token of its own. */
    if (lexer->token.kind == PRISM_TOKEN_NAME && lexer->token.span.start == prism_span_end(reference->span) &&
        *prism_lexer_text(lexer) == '@' &&
        (reference->modifier = find_modifier(prism_lexer_text(lexer) + 1, lexer->token.span.length - 1)))
        prism_lexer_next(lexer);
    if (!prism_lexer_take_word(lexer, "wrt"))
        return true;

    const char *text = prism_lexer_text(lexer);
    bool has_dots = lexer->token.span.length > 2 && text[0] == '.' && text[1] == '.';
    reference->modifier = has_dots ? find_modifier(text + 2, lexer->token.span.length - 2) : PRISM_MODIFIER_NONE;
    /* In 64-bit code, NASM makes this the slot's distance from rip. */
    if (reference->modifier == PRISM_MODIFIER_GOTPC && reading->parser->mode == PRISM_MODE_64 &&
        reading->open_brackets && !g_str_has_prefix(reference->name, "_GLOBAL_OFFSET_TABLE_"))
        reference->modifier = PRISM_MODIFIER_GOTPCREL;
    if (!reference->modifier && !prism_lexer_is(lexer, "..sym"))
        return prism_reading_expected(reading, _("expected ..plt, ..got, ..gotoff or ..gotpcrel after 'wrt'"));
    prism_lexer_next(lexer);
    return true;
}

/* A000h and 101b are numbers unless a label has that name. After a branch, only what has a digit and an h is: a
 * mistyped `jmp 1b` or `call each` must not turn into a jump to a number. */
static bool read_as_number(const PrismLineParse *reading, const PrismReference *reference, int64_t *number)
{
    const char *text = reference->name;
    size_t length = reference->span.length;
    PrismSyntax syntax = reading->lexer->syntax;
    if (syntax == PRISM_SYNTAX_ATT)
        return false;
    if (reference->kind == PRISM_REFERENCE_NAME) {
        if ((text[reference->length - 1] | 0x20) != 'h' || !g_ascii_isxdigit(*text) || length != reference->length)
            return false;
        size_t letters = 0;
        while (letters < length && g_ascii_isalpha(text[letters]))
            letters++;
        if (reading->is_branch && letters == length)
            return false;
    } else if (reference->kind == PRISM_REFERENCE_FORWARD || reading->is_branch) {
        return false;
    }
    uint64_t value[2];
    bool is_number = prism_number_read(text, length, syntax, value) == PRISM_NUMBER_OK;
    *number = value[0];
    return is_number;
}

static PrismReference reference_at(const PrismLexer *lexer)
{
    PrismReference reference = {prism_lexer_text(lexer), lexer->token.span.length, lexer->token.span};
    if (lexer->token.kind == PRISM_TOKEN_NUMERIC_LABEL) {
        reference.length--;
        reference.kind = reference.name[reference.length] == 'b' ? PRISM_REFERENCE_BACKWARD : PRISM_REFERENCE_FORWARD;
    } else if (lexer->token.kind == PRISM_TOKEN_STRING) {
        reference.name++;
        reference.length -= 2;
    } else if (reference.name[0] == '$' && !prism_syntax_is_gnu(lexer->syntax)) {
        reference.name++; /* NASM's way to give a symbol a reserved name */
        reference.length--;
    }
    return reference;
}

static inline void widen_name(const PrismLineParse *reading)
{
    PrismLexer *lexer = reading->lexer;
    uint32_t end = prism_span_end(lexer->token.span);
    char next = end < lexer->length ? lexer->text[end] : '\0';
    bool has_tag = next == '[' && end + 1 < lexer->length && lexer->text[end + 1] == 'a';
    bool may_go_on =
        next == '(' || next == ':' || next == '<' || next == ' ' || has_tag || (next && reading->is_branch);
    if (may_go_on && lexer->token.kind == PRISM_TOKEN_NAME && lexer->syntax != PRISM_SYNTAX_NASM)
        prism_lexer_widen_name(lexer, reading->is_branch);
}

bool prism_read_symbol(PrismLineParse *reading, PrismMeasure measure, PrismPartialSum *term)
{
    PrismExpressionPool *pool = reading->parser->pool;
    widen_name(reading);
    PrismReference reference = reference_at(reading->lexer);
    reference.measure = measure;
    PrismStep step = {PRISM_STEP_SYMBOL, .symbol = PRISM_NO_SYMBOL, .span = reference.span};
    step.may_be_number = reference.may_be_number = !measure && read_as_number(reading, &reference, &step.left);
    prism_lexer_next(reading->lexer);
    if (!read_modifier(reading, &reference))
        return false;

    if (pool && pool->symbols.intern)
        step.symbol = pool->symbols.intern(pool->symbols.data, &reference);
    if (step.symbol == PRISM_NO_SYMBOL) {
        term->constant = step.left;
        return step.may_be_number || prism_reading_fail(reading, step.span, _("'%.*s' is not a register or a number"),
                                                        PRISM_QUOTE(reading->lexer, step.span));
    }
    prism_expression_pool_add(pool, &step);
    term->has_steps = true;
    if (reading->current && !measure)
        reading->current->marks |= PRISM_MARK_SYMBOL;
    return true;
}

static bool read_place(PrismLineParse *reading, PrismStepKind kind, PrismPartialSum *term)
{
    PrismStep step = {kind, .span = reading->lexer->token.span};
    if (!reading->parser->pool)
        return prism_reading_fail(reading, step.span, _("an address cannot be used here"));
    prism_expression_pool_add(reading->parser->pool, &step);
    term->has_steps = true;
    prism_lexer_next(reading->lexer);
    return true;
}

/* NASM makes the first character the lowest byte, and MASM the highest. */
static bool read_characters(PrismLineParse *reading, PrismPartialSum *term)
{
    PrismLexer *lexer = reading->lexer;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    if (!prism_lexer_string(lexer, reading->parser->charset, bytes, &reading->parser->error))
        return false;
    if (bytes->len > sizeof term->constant)
        return prism_reading_fail(reading, lexer->token.span, _("a character constant holds at most 8 bytes"));

    if (lexer->syntax == PRISM_SYNTAX_INTEL && bytes->len == 2 && bytes->data[0] == '\\' &&
        *prism_lexer_text(lexer) != '`')
        return prism_reading_fail(reading, lexer->token.span,
                                  _("%.*s is two characters here; an escape needs backquotes, as in `\\n`"),
                                  PRISM_QUOTE(lexer, lexer->token.span));

    uint64_t nasm = 0;
    uint64_t masm = 0;
    for (unsigned i = 0; i < bytes->len; i++) {
        nasm |= (uint64_t)bytes->data[i] << 8 * i;
        masm = masm << 8 | bytes->data[i];
    }
    if (nasm != masm && lexer->syntax == PRISM_SYNTAX_INTEL && *prism_lexer_text(lexer) != '`') {
        char as_nasm[PRISM_NUMBER_ROOM] = "";
        char as_masm[PRISM_NUMBER_ROOM] = "";
        prism_number_write_hex(as_nasm, nasm);
        prism_number_write_hex(as_masm, masm);
        return prism_reading_fail(reading, lexer->token.span,
                                  _("%.*s is %s in NASM but %s in MASM; write the number, or choose one syntax"),
                                  PRISM_QUOTE(lexer, lexer->token.span), as_nasm, as_masm);
    }
    term->constant = lexer->syntax == PRISM_SYNTAX_MASM ? masm : nasm;
    prism_lexer_next(lexer);
    return true;
}

/* The size that NASM's __float32__ or __?float64?__ names, or 0. */
static unsigned float_operator_size(const PrismLexer *lexer)
{
    if (*prism_lexer_text(lexer) != '_')
        return 0;
    if (prism_lexer_is(lexer, "__float32__") || prism_lexer_is(lexer, "__?float32?__"))
        return sizeof(float);
    return prism_lexer_is(lexer, "__float64__") || prism_lexer_is(lexer, "__?float64?__") ? sizeof(double) : 0;
}

/* float_bits = operator "(" ["-"] float ")" */
static bool read_float_bits(PrismLineParse *reading, unsigned size, PrismPartialSum *term)
{
    PrismLexer *lexer = reading->lexer;
    prism_lexer_next(lexer);
    bool has_parenthesis = prism_lexer_take(lexer, '(');
    uint64_t sign = (uint64_t)prism_lexer_take(lexer, '-') << (8 * size - 1);
    if (!has_parenthesis || lexer->token.kind != PRISM_TOKEN_FLOAT)
        return prism_reading_expected(reading, _("expected a fraction in parentheses, as in __float64__(1.5)"));

    g_autofree char *text = g_strndup(prism_lexer_text(lexer), lexer->token.span.length);
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    union {
        float number;
        uint32_t bits;
    } narrow = {strtof_l(text, NULL, plain)};
    union {
        double number;
        uint64_t bits;
    } wide = {strtod_l(text, NULL, plain)};
    freelocale(plain);
    term->constant = sign | (size == sizeof narrow ? narrow.bits : wide.bits);
    prism_lexer_next(lexer);
    return prism_lexer_take(lexer, ')') || prism_reading_expected(reading, _("expected ')'"));
}

static bool refuse(PrismLineParse *reading)
{
    const PrismLexer *lexer = reading->lexer;
    switch (lexer->token.kind) {
    case PRISM_TOKEN_WIDE_NUMBER: return prism_reading_expected(reading, _("this number does not fit in 64 bits"));
    case PRISM_TOKEN_FLOAT:
        return prism_reading_expected(reading,
                                      _("only whole numbers can stand here; put a fraction in data, and load it"));
    case PRISM_TOKEN_REGISTER: return prism_reading_expected(reading, _("a register cannot be part of a number"));
    case '%':
        if (prism_lexer_peek(lexer) == PRISM_TOKEN_NAME)
            return prism_reading_expected(reading,
                                          _("'%' before a register is AT&T syntax, but this is read as Intel"));
        break;
    case '[':
        if (lexer->syntax == PRISM_SYNTAX_ATT)
            return prism_reading_expected(reading, _("brackets are Intel syntax; AT&T writes 8(%rax,%rbx,4)"));
        break;
    default: break;
    }
    return prism_reading_expected(reading, reading->current ? _("expected a register, a number or a label")
                                                            : _("expected a number or a label"));
}

/* gcc may put any name in quotes. Without .intel_syntax, it is one only where characters make no sense. */
static bool is_quoted_name(const PrismLineParse *reading)
{
    const PrismLexer *lexer = reading->lexer;
    if (*prism_lexer_text(lexer) != '"' || lexer->token.span.length <= 2 || lexer->syntax == PRISM_SYNTAX_NASM)
        return false;
    return prism_syntax_is_gnu(lexer->syntax) || reading->is_branch ||
           (reading->current && (reading->current->marks & PRISM_MARK_OFFSET || prism_lexer_peek(lexer) == '['));
}

bool prism_read_atom(PrismLineParse *reading, PrismPartialSum *term)
{
    PrismLexer *lexer = reading->lexer;
    switch (lexer->token.kind) {
    case PRISM_TOKEN_NUMBER:
        term->constant = lexer->token.value;
        prism_lexer_next(lexer);
        return true;
    case PRISM_TOKEN_NAME:
        if (float_operator_size(lexer))
            return read_float_bits(reading, float_operator_size(lexer), term);
        if (prism_lexer_measure(lexer))
            return prism_read_measure(reading, prism_lexer_measure(lexer), term);
        return prism_read_symbol(reading, PRISM_MEASURE_NONE, term);
    case PRISM_TOKEN_NUMERIC_LABEL: return prism_read_symbol(reading, PRISM_MEASURE_NONE, term);
    case PRISM_TOKEN_HERE: return read_place(reading, PRISM_STEP_HERE, term);
    case PRISM_TOKEN_SECTION_START: return read_place(reading, PRISM_STEP_SECTION_START, term);
    case PRISM_TOKEN_STRING:
        return is_quoted_name(reading) ? prism_read_symbol(reading, PRISM_MEASURE_NONE, term)
                                       : read_characters(reading, term);
    default: return refuse(reading);
    }
}
