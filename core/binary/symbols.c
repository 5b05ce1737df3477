/* Symbols by address. */
#include "binary/known.h"

bool symbol_is_placed(const PrismName *symbol)
{
    return (symbol->kind == PRISM_NAME_CODE || symbol->kind == PRISM_NAME_DATA) && symbol->name[0] &&
           symbol->role != PRISM_NAMES_SECTION;
}

static unsigned rank(const PrismName *symbol)
{
    return (symbol->role != PRISM_NAMES_LABEL) << 2 | symbol->global << 1 | (symbol->global && !symbol->weak);
}

/* Of several names for one place, the one that objdump and debuggers show comes first. */
static int compare_placed(const void *first, const void *second)
{
    const PlacedSymbol *a = first;
    const PlacedSymbol *b = second;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    if (rank(a->symbol) != rank(b->symbol))
        return rank(a->symbol) > rank(b->symbol) ? -1 : 1;
    if (a->symbol->size != b->symbol->size)
        return a->symbol->size > b->symbol->size ? -1 : 1;
    if ((a->symbol->name[0] == '.') != (b->symbol->name[0] == '.'))
        return a->symbol->name[0] == '.' ? 1 : -1;
    return strcmp(a->symbol->name, b->symbol->name);
}

void symbols_index(PrismBinary *binary)
{
    GArray *placed = binary->placed;
    for (unsigned i = 0; i < binary->object->symbols->len; i++) {
        const PrismName *symbol = prism_object_symbol(binary->object, i);
        if (!symbol_is_placed(symbol))
            continue;
        g_array_append_vals(placed, &(PlacedSymbol){symbol->value, symbol}, 1);
        if (binary->file->is_archive && symbol->global && !g_hash_table_contains(binary->globals, symbol->name))
            g_hash_table_insert(binary->globals, (char *)symbol->name, (void *)symbol);
    }
    g_array_sort(placed, compare_placed);

    PlacedSymbol *all = (PlacedSymbol *)placed->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < placed->len; i++) {
        if (kept == 0 || all[i].address != all[kept - 1].address)
            all[kept++] = all[i];
    }
    g_array_set_size(placed, kept);
}

const PrismName *symbol_before(const PrismBinary *binary, uint64_t address)
{
    const PrismSection *section = prism_object_section_at(binary->object, address);
    unsigned count = section ? PRISM_COUNT_UP_TO(binary->placed, PlacedSymbol, address, address) : 0;
    const PlacedSymbol *placed = count ? &g_array_index(binary->placed, PlacedSymbol, count - 1) : NULL;
    return placed && placed->address >= section->address ? placed->symbol : NULL;
}

const PrismName *symbol_exactly_at(const PrismBinary *binary, uint64_t address)
{
    const PrismName *symbol = symbol_before(binary, address);
    return symbol && (uint64_t)symbol->value == address ? symbol : NULL;
}
