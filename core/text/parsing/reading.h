/* What the parts of the parser share while they read one statement. Private to this folder. */
#pragma once

#include "text/parser.h"

/* What the words and punctuation of an operand said, beyond its registers and value. */
typedef enum {
    PRISM_MARK_MEMORY = 1 << 0, /* brackets or a segment */
    PRISM_MARK_SYMBOL = 1 << 1, /* its value names a symbol, not only `$` */
    PRISM_MARK_OFFSET = 1 << 2,
    PRISM_MARK_PTR = 1 << 3,
    PRISM_MARK_STRICT = 1 << 4,
    PRISM_MARK_SHORT = 1 << 5,
    PRISM_MARK_NEAR = 1 << 6,
    PRISM_MARK_FAR = 1 << 7,
    PRISM_MARK_REL = 1 << 8,
    PRISM_MARK_ABS = 1 << 9,
    PRISM_MARK_NOSPLIT = 1 << 10,
    PRISM_MARK_TO = 1 << 11,       /* NASM's "fadd to st1" */
    PRISM_MARK_STAR = 1 << 12,     /* AT&T's mark of an indirect branch */
    PRISM_MARK_MASKED = 1 << 13,   /* {k1} or {z} follows it */
    PRISM_MARK_SELECTOR = 1 << 14, /* a colon follows it */
    PRISM_MARK_BARE = 1 << 15,     /* see PrismStatement.bare */
} PrismMarks;

typedef struct {
    PrismOperand operand;
    uint32_t first_step;
    uint32_t step_count;
    uint16_t marks;    /* PrismMarks */
    uint8_t size_word; /* in bytes */
    PrismOperandSpans spans;
} PrismWrittenOperand;

/* A register met inside an Intel operand's brackets. */
typedef struct {
    unsigned reg;
    bool is_scaled;
    int64_t scale;
    PrismSpan span;
    PrismSpan scale_span;
} PrismAddressRegister;

/* What a mnemonic's spelling said, beyond the mnemonic. */
typedef struct {
    char suffix;         /* the size letter, with 'q' for x87's "ll"; or 0 */
    uint8_t source_size; /* movzbl's b */
    bool has_predicate;
    uint8_t predicate; /* cmpltps's last operand */
} PrismNameParts;

typedef struct {
    PrismParser *parser;
    PrismLexer *lexer;
    PrismInstruction *instruction;
    PrismSpans *spans; /* the operands' own are in `operands` until the end */
    PrismNameParts name;
    uint8_t immediate_size; /* from {imm8} and its kin */
    bool is_branch;         /* a bare value is a target */
    unsigned depth;

    unsigned count;
    PrismWrittenOperand operands[PRISM_MAX_OPERANDS];

    /* The Intel operand being read, whose value may hold registers, brackets and size words; otherwise NULL. */
    PrismWrittenOperand *current;
    unsigned open_brackets;
    unsigned register_count;
    PrismAddressRegister registers[2];
    bool adds_numbers; /* two of its terms are no registers, and their sum is not 0 */
} PrismLineParse;

/* Part of an expression: a constant, plus what the latest steps in the pool give, plus some address registers. */
typedef struct {
    int64_t constant;
    bool has_steps;
    uint8_t registers; /* a bit for each of PrismLineParse.registers */
    bool has_number;   /* beside those registers */
} PrismPartialSum;

/* Sets what every reading needs, and leaves the large arrays alone. */
static inline void prism_reading_init(PrismLineParse *reading, PrismParser *parser)
{
    reading->parser = parser;
    reading->lexer = &parser->lexer;
    reading->immediate_size = 0;
    reading->is_branch = false;
    reading->depth = 0;
    reading->count = 0;
    reading->current = NULL;
}

#define prism_reading_fail(reading, span, ...) prism_diagnostic_set(&(reading)->parser->error, span, __VA_ARGS__)

static inline bool prism_reading_expected(PrismLineParse *reading, const char *message)
{
    return prism_lexer_expected(reading->lexer, &reading->parser->error, message);
}

/* From `start` to the end of the last token taken. */
static inline PrismSpan prism_reading_since(const PrismLineParse *reading, uint32_t start)
{
    return prism_span_between(start, reading->lexer->previous_end);
}

static inline int prism_lexer_peek(const PrismLexer *lexer)
{
    PrismLexer ahead = *lexer;
    prism_lexer_next(&ahead);
    return ahead.token.kind;
}

/* The register that the current token names in an Intel syntax, or PRISM_NO_REGISTER. */
static inline unsigned prism_lexer_register(const PrismLexer *lexer)
{
    if (lexer->token.kind == PRISM_TOKEN_NAME)
        return prism_register_find(prism_lexer_text(lexer), lexer->token.span.length);
    return lexer->token.kind == PRISM_TOKEN_REGISTER ? lexer->token.value : PRISM_NO_REGISTER;
}

/* The same, unless the text has taken it as a name. */
static inline unsigned prism_reading_register(const PrismLineParse *reading)
{
    unsigned reg = prism_lexer_register(reading->lexer);
    PrismTakenNames taken = reading->parser->taken_names;
    return taken && taken & prism_taken_name(reg) && reading->lexer->token.kind == PRISM_TOKEN_NAME ? PRISM_NO_REGISTER
                                                                                                    : reg;
}

/* Keywords are kept in tables as 8 bytes padded with zeros, to be compared with a name token's value. */
static inline bool prism_token_is_keyword(const PrismToken *token, const char keyword[8])
{
    uint64_t packed;
    memcpy(&packed, keyword, sizeof packed);
    return token->value == GUINT64_FROM_LE(packed);
}

/* For printing a span with "%.*s", cut to a length that suits a message. */
#define PRISM_QUOTE(lexer, span) (int)MIN((span).length, 80), (lexer)->text + (span).start

/* arithmetic.c */
bool prism_read_value(PrismLineParse *reading, PrismWrittenOperand *written);
bool prism_read_scale(PrismLineParse *reading, int64_t *scale);
/* Whether a value follows the current word, which makes `size` or `low` an operator and not somebody's label. */
bool prism_lexer_precedes_operand(const PrismLexer *lexer);

/* atom.c: a number, character constant, symbol or `$` */
bool prism_read_atom(PrismLineParse *reading, PrismPartialSum *term);
bool prism_read_symbol(PrismLineParse *reading, PrismMeasure measure, PrismPartialSum *term);

/* measures.c */
PrismMeasure prism_lexer_measure(const PrismLexer *lexer);
bool prism_read_measure(PrismLineParse *reading, PrismMeasure measure, PrismPartialSum *term);

/* intel-words.c: the keywords, segments and registers at the start of a term. Sets term->registers if it ends there.
 * At the start of an operand `term` is NULL, and it stops before a register, which it notes in the operand. */
bool prism_read_intel_words(PrismLineParse *reading, PrismPartialSum *term);
bool prism_is_operand_keyword(const PrismLexer *lexer);

/* address.c */
bool prism_read_register(PrismLineParse *reading, unsigned reg, PrismWrittenOperand *written);
bool prism_arrange_address(PrismLineParse *reading, PrismWrittenOperand *written);
bool prism_set_scale(PrismLineParse *reading, PrismWrittenOperand *written, int64_t scale);
/* Turns a branch with two values into ljmp or lcall with a selector and an offset. */
void prism_make_far_pointer(PrismLineParse *reading);

/* intel.c and att.c: one operand; and, once all are read, what they mean together */
bool prism_read_intel_operand(PrismLineParse *reading, PrismWrittenOperand *written);
bool prism_finish_intel(PrismLineParse *reading);
bool prism_read_att_operand(PrismLineParse *reading, PrismWrittenOperand *written);
bool prism_finish_att(PrismLineParse *reading);

/* nasm-forms.c */
void prism_complete_like_nasm(PrismLineParse *reading);

/* synonyms.c */
void prism_replace_synonyms(PrismLineParse *reading);

/* braces.c: at a '{'. `written` is the operand that it follows, or NULL. */
bool prism_read_hint(PrismLineParse *reading);
bool prism_read_default_flags(PrismLineParse *reading);
bool prism_read_decoration(PrismLineParse *reading, PrismWrittenOperand *written);

/* prefix.c */
bool prism_is_prefix_word(const PrismLexer *lexer);
bool prism_read_prefix_word(PrismLineParse *reading);
void prism_finish_lone_prefixes(PrismLineParse *reading);

/* mnemonic.c: PRISM_NO_MNEMONIC if the name is none in that syntax. */
PrismMnemonic prism_read_mnemonic(const char *name, size_t length, PrismSyntax syntax, PrismNameParts *parts);
