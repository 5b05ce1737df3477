#include "assemble/names/typos.h"

#include "text/suggest.h"

/* Any two short names are near each other. */
#define SHORTEST_TYPO 3

static bool may_be_meant(const Symbol *symbol, const Symbol *undefined)
{
    bool is_defined = symbol->kind >= SYMBOL_LABEL && symbol->kind <= SYMBOL_SEGMENT;
    bool is_declared = symbol->flags & SYMBOL_EXTERN;
    return (is_defined || is_declared) && !(symbol->flags & SYMBOL_HIDDEN) && symbol != undefined &&
           (symbol->scope == SCOPE_FILE || symbol->scope == undefined->scope || symbol->name[0] != '.');
}

uint32_t typos_find_symbol(const SymbolTable *symbols, const Symbol *undefined)
{
    uint32_t nearest = PRISM_NO_SYMBOL;
    unsigned best = PRISM_NO_TYPO;
    for (uint32_t id = 0; id < symbols->count; id++) {
        const Symbol *symbol = &symbols->all[id];
        if (!may_be_meant(symbol, undefined) || MAX(strlen(symbol->name), strlen(undefined->name)) < SHORTEST_TYPO)
            continue;
        unsigned rank = prism_typo_rank(undefined->name, symbol->name);
        if (rank < best && !g_str_equal(undefined->name, symbol->name)) {
            best = rank;
            nearest = id;
        }
    }
    return nearest;
}

/* Everyday names such as max, val and str are one slip from a register, so more is asked here: the same letters, or a
 * wide register's length and first letter. */
const char *typos_find_register(const char *name, PrismMode mode)
{
    const char *nearest = NULL;
    unsigned best = 2 * PRISM_RANK_OF_A_SLIP;
    if (strlen(name) < SHORTEST_TYPO)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(prism_registers); i++) {
        const PrismRegisterInfo *info = &prism_registers[i];
        if ((info->group != PRISM_CLASS_GENERAL && info->group != PRISM_CLASS_VECTOR) ||
            (info->only_64 && mode != PRISM_MODE_64))
            continue;
        unsigned rank = prism_typo_rank(name, info->name);
        bool starts_alike =
            info->size >= 4 && g_ascii_tolower(name[0]) == info->name[0] && strlen(name) == strlen(info->name);
        if (rank < best && (rank == PRISM_RANK_OF_A_SLIP || starts_alike)) {
            best = rank;
            nearest = info->name;
        }
    }
    return nearest;
}
