#include "builder/search.h"
#include "builder/fitting.h"

#include "effects/needs.h"

static bool exists_in(PrismMnemonic mnemonic, PrismMode mode, PrismLevel limit)
{
    if (!mode)
        return true;
    FOR_EACH_FORM (form, mnemonic, mode) {
        if (prism_form_needs(form, mode).level <= limit)
            return true;
    }
    return false;
}

enum {
    RANK_EXACT,
    RANK_EVERYDAY_START,
    RANK_START,
    RANK_EVERYDAY_SUMMARY,
    RANK_INSIDE,
    RANK_SUMMARY,
    RANK_FAMILY,
    RANK_NONE
};

static bool has_words(const char *text, char **words)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    while (*words && strstr(folded, *words))
        words++;
    return !*words;
}

static unsigned rank_in_search(PrismMnemonic mnemonic, const char *search, char **words)
{
    const PrismMnemonicInfo *info = &prism_mnemonics[mnemonic];
    bool is_everyday = info->flags & PRISM_MNEMONIC_EVERYDAY;
    const char *found = strstr(info->name, search);
    if (found == info->name)
        return g_str_equal(info->name, search) ? RANK_EXACT : is_everyday ? RANK_EVERYDAY_START : RANK_START;
    bool in_summary = has_words(prism_mnemonic_summary(mnemonic), words);
    return in_summary && is_everyday                           ? RANK_EVERYDAY_SUMMARY
           : found                                             ? RANK_INSIDE
           : in_summary                                        ? RANK_SUMMARY
           : has_words(prism_family_name(info->family), words) ? RANK_FAMILY
                                                               : RANK_NONE;
}

/* What first programs are made of, in the order in which a beginner comes to need it. */
static const uint16_t first_needs[] = {
    PRISM_MOV,  PRISM_ADD, PRISM_SUB, PRISM_CMP,  PRISM_JMP,  PRISM_JE,   PRISM_JNE,     PRISM_CALL, PRISM_RET,
    PRISM_PUSH, PRISM_POP, PRISM_INC, PRISM_DEC,  PRISM_IMUL, PRISM_IDIV, PRISM_LEA,     PRISM_JL,   PRISM_JG,
    PRISM_AND,  PRISM_OR,  PRISM_XOR, PRISM_TEST, PRISM_SHL,  PRISM_SHR,  PRISM_SYSCALL, PRISM_INT,
};

static int place_among_needs(PrismMnemonic mnemonic)
{
    unsigned place = 0;
    while (place < G_N_ELEMENTS(first_needs) && first_needs[place] != mnemonic)
        place++;
    return (int)place;
}

static unsigned rank_in_family(PrismMnemonic mnemonic, int family)
{
    const PrismMnemonicInfo *info = &prism_mnemonics[mnemonic];
    if (family == PRISM_FAMILY_EVERYDAY)
        return info->flags & PRISM_MNEMONIC_EVERYDAY || place_among_needs(mnemonic) < (int)G_N_ELEMENTS(first_needs)
                   ? RANK_EXACT
                   : RANK_NONE;
    return family == PRISM_FAMILY_ALL || family == info->family ? RANK_EXACT : RANK_NONE;
}

/* As the table introduces them, which is as a course would: mov first. */
static int by_place_in_table(const void *a, const void *b)
{
    const PrismMnemonicInfo *one = &prism_mnemonics[*(const uint16_t *)a];
    const PrismMnemonicInfo *other = &prism_mnemonics[*(const uint16_t *)b];
    return one->family != other->family ? one->family - other->family : one->first_form - other->first_form;
}

static int by_need(const void *a, const void *b)
{
    int order = place_among_needs(*(const uint16_t *)a) - place_among_needs(*(const uint16_t *)b);
    return order ? order : by_place_in_table(a, b);
}

GArray *prism_find_mnemonics(const char *search, int family, PrismMode mode, PrismLevel limit)
{
    g_autofree char *wanted = g_strstrip(g_utf8_casefold(search ? search : "", -1));
    g_auto(GStrv) words = g_strsplit(wanted, " ", 0);
    uint8_t ranks[PRISM_MNEMONIC_COUNT];
    for (unsigned m = 1; m < PRISM_MNEMONIC_COUNT; m++)
        ranks[m] = !exists_in(m, mode, limit) ? RANK_NONE
                   : *wanted                  ? rank_in_search(m, wanted, words)
                                              : rank_in_family(m, family);

    GArray *found = g_array_new(FALSE, FALSE, sizeof(uint16_t));
    for (unsigned rank = RANK_EXACT; rank < RANK_NONE; rank++)
        for (uint16_t m = 1; m < (uint16_t)PRISM_MNEMONIC_COUNT; m++)
            if (ranks[m] == rank)
                g_array_append_val(found, m);
    if (!*wanted && family != PRISM_FAMILY_ALL)
        g_array_sort(found, family == PRISM_FAMILY_EVERYDAY ? by_need : by_place_in_table);
    return found;
}
