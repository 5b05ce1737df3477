/* The layout of an object file, which "; layout: object" asks for. Until the program is run, each section stands where
 * the text says, and each field that a linker would fill stays open. */
#include "assemble/assembly.h"

/* Parts of one section keep their distances, so they share its name. */
bool unlinked_is_same_section(const Section *a, const Section *b)
{
    return a == b || g_str_equal(a->name, b->name);
}

uint32_t unlinked_find_open(const PrismAssembly *assembly, const Section *section, const PrismExpression *expression,
                            bool is_relative, bool is_address)
{
    uint32_t id = values_find_placeholder(assembly, expression);
    if (id != PRISM_NO_SYMBOL || !assembly->is_unlinked)
        return id;
    for (uint32_t cursor = 0; prism_expression_next_symbol(assembly->pool, expression, &cursor, &id, NULL);) {
        const Symbol *symbol = symbols_follow(&assembly->symbols, id);
        /* Another file's definition may take the place of a global one. */
        bool may_be_replaced = symbol->flags & SYMBOL_GLOBAL || assembly->symbols.all[id].scope == SCOPE_PLT;
        if (symbol->kind == SYMBOL_GOT_BASE ||
            (symbol->kind == SYMBOL_LABEL &&
             ((is_relative ? may_be_replaced : is_address) ||
              !unlinked_is_same_section(section, assembly_section(assembly, symbol->section)))))
            return symbol - assembly->symbols.all;
    }
    return PRISM_NO_SYMBOL;
}

bool unlinked_place(PrismAssembly *assembly)
{
    uint64_t lowest = UINT64_MAX, end = 0;
    for (unsigned i = 0; i < assembly->sections->len; i++) {
        const Section *section = assembly_section(assembly, i);
        PrismSection *placed = prism_object_section(assembly->object, i);
        if (section->kind == PRISM_SECTION_ABSOLUTE)
            continue;
        placed->address = section->has_place ? section->place : end + (-end & (MAX(section->alignment, 4) - 1));
        end = MAX(end, placed->address + placed->size);
        lowest = MIN(lowest, placed->size ? placed->address : UINT64_MAX);
    }
    PrismSection *first = prism_object_section(assembly->object, 0);
    if (!first->size && lowest < end)
        first->address = lowest;
    return end - MIN(lowest, end) <= PRISM_MAX_PROGRAM_SIZE;
}
