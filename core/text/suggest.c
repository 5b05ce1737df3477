/* Slips of the fingers, and what to say about a word that is no mnemonic. */
#include "text/suggest.h"

#include "text/parsing/reading.h"
#include "text/spelling.h"

#include <glib/gi18n-lib.h>

/* Insertions, deletions, replacements and swaps of neighbours. Both words are shorter than PRISM_NAME_ROOM. */
static unsigned edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[PRISM_NAME_ROOM][PRISM_NAME_ROOM];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            unsigned best = i + j;
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (unsigned)(a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

/* A bit for each character that the word has. One edit changes at most two bits, which rules out most names cheaply. */
static uint64_t character_set(const char *word)
{
    uint64_t set = 0;
    for (; *word; word++)
        set |= 1ULL << (*word & 63);
    return set;
}

static void copy_in_lower_case(char *to, const char *word)
{
    while ((*to++ = g_ascii_tolower(*word++))) {
    }
}

unsigned prism_typo_rank(const char *typed, const char *meant)
{
    size_t length = strlen(typed);
    size_t other = strlen(meant);
    unsigned farthest = length > 4 ? 2 : 1;
    if (other + farthest < length || length + farthest < other || MAX(length, other) >= PRISM_NAME_ROOM)
        return PRISM_NO_TYPO;
    char a[PRISM_NAME_ROOM];
    char b[PRISM_NAME_ROOM];
    copy_in_lower_case(a, typed);
    copy_in_lower_case(b, meant);
    unsigned differing = __builtin_popcountll(character_set(a) ^ character_set(b));
    unsigned distance = differing > 2 * farthest ? UINT_MAX : edit_distance(a, length, b, other);
    return distance > farthest ? PRISM_NO_TYPO : PRISM_RANK_OF_A_SLIP * distance + differing;
}

/* Among equally near ones, an everyday mnemonic wins, and then one with the same letters. */
static const char *nearest_mnemonic(const char *word)
{
    const char *nearest = NULL;
    unsigned best = PRISM_NO_TYPO;
    for (unsigned mnemonic = 1; mnemonic < PRISM_MNEMONIC_COUNT; mnemonic++) {
        const PrismMnemonicInfo *info = &prism_mnemonics[mnemonic];
        unsigned rank = prism_typo_rank(word, info->name);
        if (rank != PRISM_NO_TYPO && !(info->flags & PRISM_MNEMONIC_EVERYDAY))
            rank += PRISM_RANK_OF_A_SLIP / 2;
        if (rank < best) {
            best = rank;
            nearest = info->name;
        }
    }
    return nearest;
}

bool prism_parser_unknown_mnemonic(PrismParser *parser)
{
    const PrismLexer *lexer = &parser->lexer;
    PrismSpan span = lexer->token.span;
    if (lexer->token.kind != PRISM_TOKEN_NAME)
        return prism_lexer_expected(lexer, &parser->error, _("expected an instruction"));

    g_autofree char *word = g_ascii_strdown(prism_lexer_text(lexer), MIN(span.length, PRISM_NAME_ROOM));
    PrismNameParts parts;
    PrismMnemonic att = lexer->syntax == PRISM_SYNTAX_ATT
                            ? PRISM_NO_MNEMONIC
                            : prism_read_mnemonic(word, strlen(word), PRISM_SYNTAX_ATT, &parts);
    if (att)
        return prism_diagnostic_set(&parser->error, span, _("'%.*s' is AT&T syntax; in Intel syntax it is '%s'"),
                                    PRISM_QUOTE(lexer, span), prism_mnemonics[att].name);

    const char *nearest = nearest_mnemonic(word);
    if (!parser->error.message)
        parser->error.suggestion = nearest;
    if (nearest)
        return prism_diagnostic_set(&parser->error, span, _("unknown instruction '%.*s'; did you mean '%s'?"),
                                    PRISM_QUOTE(lexer, span), nearest);
    return prism_diagnostic_set(&parser->error, span, _("unknown instruction '%.*s'"), PRISM_QUOTE(lexer, span));
}
