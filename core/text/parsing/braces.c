/* What stands in braces: encoding hints and {nf} before the mnemonic, default flags after it, and masks, broadcast and
 * rounding among the operands. */
#include "text/parsing/reading.h"
#include "text/spelling.h"

#include <glib/gi18n-lib.h>

typedef struct {
    char text[80]; /* in lower case, without the braces and the spaces next to them */
    PrismSpan span;
} Braces;

static bool take_braces(PrismLineParse *reading, Braces *braces)
{
    PrismLexer *lexer = reading->lexer;
    const char *open = prism_lexer_text(lexer);
    uint32_t start = lexer->token.span.start;
    const char *close = memchr(open, '}', MIN(lexer->length - start, sizeof braces->text));
    if (!close)
        return prism_reading_expected(reading, _("this '{' is not closed"));

    size_t length = close - open - 1;
    for (size_t i = 0; i < length; i++)
        braces->text[i] = g_ascii_tolower(open[i + 1]);
    braces->text[length] = '\0';
    g_strstrip(braces->text);
    braces->span = (PrismSpan){start, length + 2};
    lexer->previous_end = prism_span_end(braces->span);
    prism_lexer_seek(lexer, lexer->previous_end);
    return true;
}

/* Hex bytes with spaces between. Returns their number, or -1. */
static int read_bytes(const char *text, uint8_t *bytes, int most)
{
    for (int count = 0;; count++) {
        text += strspn(text, " \t,");
        if (!*text)
            return count;
        char *end;
        guint64 value = g_ascii_strtoull(text, &end, 16);
        if (!g_ascii_isxdigit(*text) || value > UINT8_MAX || count == most)
            return -1;
        bytes[count] = value;
        text = end;
    }
}

/* What follows that word, or NULL if the text starts otherwise. */
static const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && !g_ascii_isalnum(text[length]) ? text + length : NULL;
}

/* The 32 of "disp32" as a size in bytes, or 0. */
static unsigned width_after(const char *text, const char *word, unsigned widest)
{
    static const char widths[][3] = {"8", "16", "32", "64"};
    for (unsigned i = 0; 1U << i <= widest && g_str_has_prefix(text, word); i++)
        if (strcmp(text + strlen(word), widths[i]) == 0)
            return 1U << i;
    return 0;
}

static bool read_hint_with_bytes(PrismLineParse *reading, const Braces *braces)
{
    PrismHints *hints = &reading->instruction->hints;
    const char *opcode = after_word(braces->text, "opcode");
    const char *digit = after_word(braces->text, "digit");
    const char *prefixes = after_word(braces->text, "prefixes");
    if (opcode) {
        hints->flags |= PRISM_HINT_OPCODE;
        uint8_t bytes[2] = {0};
        int count = read_bytes(opcode, bytes, 2);
        hints->opcode_prefix = count == 2 ? bytes[0] : 0;
        hints->opcode = bytes[count == 2];
        return count == 1 || (count == 2 && bytes[0] && strchr("\x66\xf2\xf3", (char)bytes[0])) ||
               prism_reading_fail(reading, braces->span, _("this hint takes one hex byte, as in {opcode 82}"));
    }
    if (digit) {
        hints->flags |= PRISM_HINT_DIGIT;
        return (read_bytes(digit, &hints->digit, 1) == 1 && hints->digit < 8) ||
               prism_reading_fail(reading, braces->span, _("this hint takes a digit from 0 to 7, as in {digit 1}"));
    }
    if (prefixes) {
        int count = read_bytes(prefixes, hints->prefixes, sizeof hints->prefixes);
        hints->flags |= PRISM_HINT_PREFIXES;
        hints->prefix_count = MAX(count, 0);
        return count >= 0 || prism_reading_fail(reading, braces->span,
                                                _("this hint takes up to 14 hex bytes, as in {prefixes 66 2e}"));
    }
    return prism_reading_fail(reading, braces->span,
                              _("unknown hint %.*s; some hints are {load}, {disp32}, {imm32}, {sib}, {rex} and {evex}"),
                              PRISM_QUOTE(reading->lexer, braces->span));
}

bool prism_read_hint(PrismLineParse *reading)
{
    PrismHints *hints = &reading->instruction->hints;
    Braces braces;
    if (!take_braces(reading, &braces))
        return false;

    for (unsigned i = 0; i < G_N_ELEMENTS(prism_hint_names); i++) {
        if (strcmp(braces.text, prism_hint_names[i]) == 0) {
            hints->flags |= 1 << i;
            return true;
        }
    }
    if (strcmp(braces.text, "nf") == 0) {
        reading->instruction->no_flags = true;
        reading->spans->flags = braces.span;
        return true;
    }
    if (strcmp(braces.text, "vex2") == 0)
        hints->flags |= PRISM_HINT_VEX;
    else if (strcmp(braces.text, "rex2") == 0)
        hints->flags |= PRISM_HINT_REX2;
    else if (strcmp(braces.text, "rex") == 0)
        hints->rex |= 0x40;
    else if (width_after(braces.text, "disp", 4))
        hints->displacement_size = width_after(braces.text, "disp", 4);
    else if (width_after(braces.text, "imm", 8))
        reading->immediate_size = width_after(braces.text, "imm", 8);
    else if (strcmp(braces.text, "nooptimize") != 0) /* GNU as's; nothing here optimizes */
        return read_hint_with_bytes(reading, &braces);
    return true;
}

static unsigned default_flag_named(const char *name)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(prism_default_flag_names); i++)
        if (strcmp(name, prism_default_flag_names[i]) == 0)
            return 1 << i;
    return 0;
}

/* "{dfv=" [flag {"," flag}] "}" */
bool prism_read_default_flags(PrismLineParse *reading)
{
    Braces braces;
    if (!take_braces(reading, &braces))
        return false;
    reading->spans->flags = braces.span;
    g_auto(GStrv) words = g_strsplit_set(braces.text, "=,", 0);
    bool is_right = strchr(braces.text, '=') && strcmp(g_strstrip(words[0]), "dfv") == 0;
    for (unsigned i = 1; is_right && words[i]; i++) {
        unsigned flag = default_flag_named(g_strstrip(words[i]));
        is_right = flag || !*words[i];
        reading->instruction->default_flags |= flag;
    }
    prism_lexer_take(reading->lexer, ',');
    return is_right || prism_reading_fail(reading, braces.span,
                                          _("the default flags are any of of, sf, zf and cf, as in {dfv=zf,cf}"));
}

static bool read_broadcast(PrismLineParse *reading, const Braces *braces, PrismWrittenOperand *written)
{
    guint64 count;
    if (!g_ascii_string_to_unsigned(braces->text + strlen("1to"), 10, 2, 32, &count, NULL) || count & (count - 1))
        return prism_reading_fail(reading, braces->span,
                                  _("a broadcast is {1to2}, {1to4}, {1to8}, {1to16} or {1to32}"));
    if (!written || written->operand.kind != PRISM_OPERAND_MEMORY)
        return prism_reading_fail(reading, braces->span, _("only a memory operand can be broadcast"));
    written->operand.broadcast = count;
    written->spans.broadcast = braces->span;
    written->spans.whole = prism_span_between(written->spans.whole.start, prism_span_end(braces->span));
    return true;
}

bool prism_read_decoration(PrismLineParse *reading, PrismWrittenOperand *written)
{
    PrismInstruction *instruction = reading->instruction;
    Braces braces;
    if (!take_braces(reading, &braces))
        return false;
    if (after_word(braces.text, "dfv"))
        return prism_reading_fail(reading, braces.span,
                                  _("only ccmp and ctest have default flags, right after the mnemonic"));
    if (g_str_has_prefix(braces.text, "1to"))
        return read_broadcast(reading, &braces, written);

    for (unsigned rounding = PRISM_ROUND_NEAREST; rounding <= PRISM_ROUND_SAE; rounding++) {
        if (strcmp(braces.text, prism_rounding_names[rounding]) != 0)
            continue;
        if (instruction->rounding)
            return prism_reading_fail(reading, braces.span, _("an instruction has only one rounding mode"));
        instruction->rounding = rounding;
        reading->spans->rounding = braces.span;
        return true;
    }

    const char *name = braces.text + (braces.text[0] == '%');
    unsigned mask = prism_register_find(name, strlen(name));
    if (written && strcmp(braces.text, "z") == 0) {
        instruction->zeroing = true;
        reading->spans->zeroing = braces.span;
    } else if (written && prism_registers[mask].group == PRISM_CLASS_MASK && !instruction->mask) {
        instruction->mask = mask;
        reading->spans->mask = braces.span;
    } else {
        return prism_reading_fail(reading, braces.span,
                                  _("expected one mask such as {k1}, or {z}, {1to16}, {sae} or {rn-sae}"));
    }
    written->marks |= PRISM_MARK_MASKED;
    return true;
}
