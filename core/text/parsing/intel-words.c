/* The words inside an Intel operand: sizes, ptr, offset, segments, registers and their kin. */
#include "text/parsing/reading.h"

#include <glib/gi18n-lib.h>

typedef enum {
    SIZE,
    MARK,         /* anywhere */
    INNER_MARK,   /* inside brackets */
    ADDRESS_SIZE, /* inside brackets */
} WordKind;

typedef struct {
    char name[8];
    uint8_t kind; /* WordKind */
    uint16_t value;
} Word;

/* The commonest first. */
static const Word words[] = {
    {"qword", SIZE, 8},
    {"dword", SIZE, 4},
    {"byte", SIZE, 1},
    {"word", SIZE, 2},
    {"xmmword", SIZE, 16},
    {"ymmword", SIZE, 32},
    {"zmmword", SIZE, 64},
    {"oword", SIZE, 16},
    {"yword", SIZE, 32},
    {"zword", SIZE, 64},
    {"tword", SIZE, 10},
    {"tbyte", SIZE, 10},
    {"pword", SIZE, 10},
    {"xword", SIZE, 10},
    {"fword", SIZE, 6},
    {"mmword", SIZE, 8},
    {"sbyte", SIZE, 1},
    {"sword", SIZE, 2},
    {"sdword", SIZE, 4},
    {"sqword", SIZE, 8},
    {"real4", SIZE, 4},
    {"real8", SIZE, 8},
    {"real10", SIZE, 10},
    {"offset", MARK, PRISM_MARK_OFFSET},
    {"short", MARK, PRISM_MARK_SHORT},
    {"near", MARK, PRISM_MARK_NEAR},
    {"far", MARK, PRISM_MARK_FAR},
    {"strict", MARK, PRISM_MARK_STRICT},
    {"to", MARK, PRISM_MARK_TO},
    {"ptr", MARK, PRISM_MARK_PTR},
    {"rel", INNER_MARK, PRISM_MARK_REL},
    {"abs", INNER_MARK, PRISM_MARK_ABS},
    {"nosplit", INNER_MARK, PRISM_MARK_NOSPLIT},
    {"a16", ADDRESS_SIZE, 2},
    {"a32", ADDRESS_SIZE, 4},
    {"a64", ADDRESS_SIZE, 8},
};

static const Word *find_word(const PrismToken *token)
{
    if (token->kind != PRISM_TOKEN_NAME || (uint8_t)token->value < 'a')
        return NULL;
    for (const Word *word = words; word < words + G_N_ELEMENTS(words); word++)
        if (prism_token_is_keyword(token, word->name))
            return word;
    return NULL;
}

unsigned prism_lexer_size_word(const PrismLexer *lexer)
{
    const Word *word = find_word(&lexer->token);
    return word && word->kind == SIZE ? word->value : 0;
}

/* Compilers write a C variable called sp or si as it is. Where no register could stand, it is that variable. */
static bool names_variable(const PrismLineParse *reading)
{
    const PrismLexer *lexer = reading->lexer;
    if (lexer->syntax != PRISM_SYNTAX_GNU_INTEL || lexer->token.kind != PRISM_TOKEN_NAME)
        return false;
    if (reading->open_brackets)
        return reading->register_count == 1 && reading->registers[0].reg == PRISM_RIP;
    return reading->current->marks & PRISM_MARK_OFFSET || prism_lexer_peek(lexer) == '[';
}

/* Compilers name symbols `abs`, `offset` or `byte`, so a word is a keyword only where a value follows it. */
static bool acts_as_keyword(const Word *word, const PrismLexer *after)
{
    bool is_gnu = prism_syntax_is_gnu(after->syntax);
    switch (after->token.kind) {
    case PRISM_TOKEN_NAME:
    case PRISM_TOKEN_NUMBER:
    case PRISM_TOKEN_NUMERIC_LABEL:
    case PRISM_TOKEN_REGISTER:
    case PRISM_TOKEN_STRING:
    case PRISM_TOKEN_HERE:
    case PRISM_TOKEN_SECTION_START:
    case '(':
    case '!':
    case '~': return true;
    case '[':
        if (is_gnu) {
            PrismLexer inside = *after;
            prism_lexer_next(&inside);
            return word->kind == SIZE && !prism_lexer_is(&inside, "rip");
        }
        return word->kind == SIZE || (word->kind == MARK && word->value != PRISM_MARK_TO);
    case '+':
    case '-':
        return !is_gnu &&
               (word->kind == SIZE || (word->kind == INNER_MARK && after->token.span.start > after->previous_end));
    default: return false;
    }
}

static bool fits_here(const PrismLineParse *reading, const Word *word)
{
    if (reading->current && word->kind == SIZE && reading->current->marks & PRISM_MARK_PTR && !reading->open_brackets)
        return false; /* in BYTE PTR byte[rax], the second is a label */
    if (!reading->current)
        return word->kind == MARK && word->value == PRISM_MARK_OFFSET;
    return reading->open_brackets || (word->kind != INNER_MARK && word->kind != ADDRESS_SIZE);
}

/* Inside brackets and without ptr, a size is the displacement's: [byte si+3]. To TASM it is the data's. */
static bool take_size(PrismLineParse *reading, unsigned size, uint32_t start)
{
    PrismWrittenOperand *written = reading->current;
    bool is_broadcast = prism_lexer_take_word(reading->lexer, "bcst");
    bool has_ptr = is_broadcast || prism_lexer_take_word(reading->lexer, "ptr");
    PrismSpan span = prism_reading_since(reading, start);

    if (reading->open_brackets && !has_ptr && reading->lexer->syntax != PRISM_SYNTAX_MASM) {
        if (size > 8 || size == 6)
            return prism_reading_fail(reading, span, _("a displacement is a byte, a word, a dword or a qword"));
        reading->instruction->hints.displacement_size = size;
        return true;
    }
    if (written->size_word && written->size_word != size)
        return prism_reading_fail(reading, span, _("this operand has two sizes"));
    written->size_word = size;
    written->spans.size = span;
    written->marks |= has_ptr ? PRISM_MARK_PTR : 0;
    written->operand.broadcast = is_broadcast ? PRISM_BROADCAST_ANY : 0;
    return true;
}

static bool take_word(PrismLineParse *reading, const Word *word, PrismSpan span)
{
    PrismWrittenOperand *written = reading->current;
    if (!written)
        return true; /* `offset` in data, where a label is its address anyway */
    if (word->kind == SIZE)
        return take_size(reading, word->value, span.start);

    if (word->kind == ADDRESS_SIZE)
        reading->instruction->address_size = word->value;
    else if (word->value != PRISM_MARK_OFFSET || !reading->open_brackets)
        written->marks |= word->value;
    if (word->kind == INNER_MARK && word->value == PRISM_MARK_REL)
        written->spans.base = span;
    if (word->value == PRISM_MARK_NEAR || word->value == PRISM_MARK_FAR)
        prism_lexer_take_word(reading->lexer, "ptr");
    return true;
}

static bool take_segment(PrismLineParse *reading, unsigned reg, PrismSpan span)
{
    PrismWrittenOperand *written = reading->current;
    if (prism_registers[reg].group != PRISM_CLASS_SEGMENT)
        return prism_reading_fail(reading, span, _("only cs, ds, es, fs, gs or ss can stand before a colon"));
    if (written->operand.segment && written->operand.segment != reg)
        return prism_reading_fail(reading, span, _("this address has two segments"));
    written->operand.segment = reg;
    written->spans.segment = span;
    written->marks |= PRISM_MARK_MEMORY;
    return true;
}

static bool take_address_register(PrismLineParse *reading, unsigned reg, PrismSpan span, PrismPartialSum *term)
{
    if (!reading->open_brackets)
        return prism_reading_fail(reading, span, _("a register can be part of a sum only in an address, inside [ ]"));
    if (reading->register_count == G_N_ELEMENTS(reading->registers))
        return prism_reading_fail(reading, span, _("an address has at most two registers, a base and an index"));
    term->registers = 1 << reading->register_count;
    reading->registers[reading->register_count++] = (PrismAddressRegister){reg, false, 1, span};
    return true;
}

bool prism_read_intel_words(PrismLineParse *reading, PrismPartialSum *term)
{
    PrismLexer *lexer = reading->lexer;
    while (lexer->syntax != PRISM_SYNTAX_ATT) {
        PrismSpan span = lexer->token.span;
        unsigned reg = reading->current ? prism_reading_register(reading) : PRISM_NO_REGISTER;
        if (reg && !names_variable(reading)) {
            /* The caller takes a register that is the whole operand, as in `push dword esp`. */
            if (!term && (prism_registers[reg].group != PRISM_CLASS_SEGMENT || prism_lexer_peek(lexer) != ':')) {
                reading->current->operand.reg = reg;
                return true;
            }
            prism_lexer_next(lexer);
            if (!prism_lexer_take(lexer, ':'))
                return take_address_register(reading, reg, span, term);
            if (!take_segment(reading, reg, span))
                return false;
            continue;
        }

        const Word *word = find_word(&lexer->token);
        bool is_flat = prism_lexer_is(lexer, "flat");
        if (!word && !is_flat)
            break;
        PrismLexer before = *lexer;
        prism_lexer_next(lexer);
        if (is_flat && prism_lexer_take(lexer, ':'))
            continue;
        if (!word || !fits_here(reading, word) || !acts_as_keyword(word, lexer)) {
            *lexer = before;
            break;
        }
        if (!take_word(reading, word, span))
            return false;
    }
    return true;
}

bool prism_is_operand_keyword(const PrismLexer *lexer)
{
    const Word *word = find_word(&lexer->token);
    PrismLexer after = *lexer;
    prism_lexer_next(&after);
    if (word)
        return prism_lexer_is(lexer, "ptr") || acts_as_keyword(word, &after);
    return prism_lexer_is(lexer, "flat") && after.token.kind == ':';
}
