/* Prefixes written as words before the mnemonic. */
#include "text/parsing/reading.h"
#include "text/spelling.h"

#include <glib/gi18n-lib.h>

typedef enum {
    NO_PREFIX,
    FLAG, /* one of PrismPrefixes */
    SEGMENT,
    OPERAND_SIZE,
    ADDRESS_SIZE,
    IDLE_66,
    REX,
} PrefixWordKind;

typedef struct {
    char name[8];
    uint8_t kind; /* PrefixKind */
    uint8_t value;
} PrefixWord;

static const PrefixWord other_words[] = {
    {"repe", FLAG, PRISM_PREFIX_REP},
    {"repz", FLAG, PRISM_PREFIX_REP},
    {"repnz", FLAG, PRISM_PREFIX_REPNE},
    {"o16", OPERAND_SIZE, 2},
    {"o32", OPERAND_SIZE, 4},
    {"o64", OPERAND_SIZE, 8},
    {"a16", ADDRESS_SIZE, 2},
    {"a32", ADDRESS_SIZE, 4},
    {"a64", ADDRESS_SIZE, 8},
    {"addr16", ADDRESS_SIZE, 2},
    {"addr32", ADDRESS_SIZE, 4},
    {"data16", IDLE_66, 2},
    {"data32", IDLE_66, 4},
    {"rex", REX, 0x40},
    {"rex64", REX, 0x48},
};

/* objdump's rex.WRXB, with any of the letters in that order. */
static unsigned rex_of(uint64_t word)
{
    if ((uint32_t)word != prism_word("rex.") || word >> 32 == 0)
        return 0;
    unsigned rex = 0x40;
    word >>= 32;
    for (unsigned i = 0; i < 4; i++) {
        if ((char)word == "wrxb"[i]) {
            rex |= 8 >> i;
            word >>= 8;
        }
    }
    return word ? 0 : rex;
}

static PrefixWord find_word(const PrismLexer *lexer)
{
    const PrismToken *token = &lexer->token;
    if (token->kind != PRISM_TOKEN_NAME)
        return (PrefixWord){0};
    for (unsigned i = 0; i < G_N_ELEMENTS(prism_prefix_words); i++)
        if (prism_token_is_keyword(token, prism_prefix_words[i].name))
            return (PrefixWord){"", FLAG, 1 << i};
    for (unsigned i = 0; i < G_N_ELEMENTS(other_words); i++)
        if (prism_token_is_keyword(token, other_words[i].name))
            return other_words[i];
    if (rex_of(token->value))
        return (PrefixWord){"", REX, rex_of(token->value)};
    unsigned reg = prism_lexer_register(lexer);
    return (PrefixWord){"", prism_registers[reg].group == PRISM_CLASS_SEGMENT ? SEGMENT : NO_PREFIX, reg};
}

bool prism_is_prefix_word(const PrismLexer *lexer)
{
    return find_word(lexer).kind != NO_PREFIX;
}

static bool set_once(uint8_t *member, unsigned value)
{
    bool was_unset = *member == 0;
    *member = value;
    return was_unset;
}

bool prism_read_prefix_word(PrismLineParse *reading)
{
    PrismInstruction *instruction = reading->instruction;
    PrismSpan span = reading->lexer->token.span;
    PrefixWord word = find_word(reading->lexer);
    bool is_new = true;
    prism_lexer_next(reading->lexer);

    switch (word.kind) {
    case FLAG:
        is_new = !(instruction->prefixes & word.value);
        instruction->prefixes |= word.value;
        break;
    case SEGMENT:
        is_new = set_once(&instruction->segment, word.value);
        prism_lexer_take(reading->lexer, ':');
        break;
    case OPERAND_SIZE: is_new = set_once(&instruction->operand_size, word.value); break;
    case ADDRESS_SIZE: is_new = set_once(&instruction->address_size, word.value); break;
    case IDLE_66:
        if (word.value == prism_default_operand_size(reading->parser->mode))
            return prism_reading_fail(reading, span, _("'%.*s' is this mode's own operand size, which has no prefix"),
                                      PRISM_QUOTE(reading->lexer, span));
        is_new = ++instruction->hints.idle_66 < PRISM_MAX_LENGTH;
        break;
    default: instruction->hints.rex |= word.value; break;
    }
    return is_new || prism_reading_fail(reading, span,
                                        _("a prefix of this kind is here already; to repeat one, list "
                                          "the bytes, as in {prefixes 2e 2e}"));
}

static void add_byte(PrismHints *hints, bool wanted, uint8_t byte)
{
    if (wanted && hints->prefix_count < sizeof hints->prefixes)
        hints->prefixes[hints->prefix_count++] = byte;
}

void prism_finish_lone_prefixes(PrismLineParse *reading)
{
    static const uint8_t segment_bytes[] = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0, 0};
    PrismInstruction *instruction = reading->instruction;
    PrismHints *hints = &instruction->hints;
    PrismMode mode = reading->parser->mode;
    unsigned size = instruction->operand_size;
    unsigned rex = hints->rex | (size == 8 ? 0x48 : 0);

    add_byte(hints, instruction->segment, segment_bytes[instruction->segment & 7]);
    add_byte(hints, instruction->address_size && 8 * instruction->address_size != mode, 0x67);
    add_byte(hints, size && size != 8 && size != prism_default_operand_size(mode), 0x66);
    for (unsigned i = 0; i < hints->idle_66; i++)
        add_byte(hints, true, 0x66);
    for (unsigned i = 0; i < G_N_ELEMENTS(prism_prefix_words); i++)
        add_byte(hints, instruction->prefixes >> i & 1, prism_prefix_words[i].byte);
    add_byte(hints, rex, rex);
}
