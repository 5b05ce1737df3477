/* The layout of an object file, which "; layout: object" asks for. Each section stands where the text says, and until
 * the program is run, each field that a linker would fill stays open. */
#include "assemble/assembly.h"

#include "habits/comment.h"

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

/* An i386 or COFF object keeps the addend in the field. It counts from the symbol or from its section, as the compiler
 * chose, so the operand alone does not tell it. */
uint64_t unlinked_held(const PrismAssembly *assembly, unsigned line)
{
    enum {
        MOST_HELD = 8
    }; /* so that a long line is not read again for each of its items */
    const GArray *fixups = assembly->object->fixups;
    unsigned index = 0;
    while (index < fixups->len && g_array_index(fixups, PrismFixup, fixups->len - 1 - index).line == line) {
        if (++index == MOST_HELD)
            return 0;
    }
    PrismLineParts parts = prism_lines_parts(assembly->lines, line);
    g_autofree char *comment = prism_comment_copy(prism_lines_origin(assembly->lines, line).text + parts.comment_start,
                                                  parts.comment_end - parts.comment_start);
    const char *values = prism_comment_after(comment, PRISM_LAYOUT_HOLDS);
    if (!values)
        return 0;
    char *rest;
    uint64_t held = g_ascii_strtoull(values, &rest, 0);
    for (; index > 0; index--)
        held = *rest == ',' ? g_ascii_strtoull(rest + 1, &rest, 0) : 0;
    return held;
}

/* The first stands at 0 unless it says otherwise, and any other without a place follows those that have one. */
static uint64_t place_of(const PrismAssembly *assembly, unsigned index)
{
    const Section *section = assembly_section(assembly, index);
    return section->has_place || index == 0 ? section->place : UINT64_MAX;
}

static int compare_places(const void *first, const void *second, void *assembly)
{
    uint64_t a = place_of(assembly, *(const unsigned *)first), b = place_of(assembly, *(const unsigned *)second);
    return (a > b) - (a < b);
}

/* For a run, each section moves to pages of its own, and its parts move together. One that has grown pushes the next
 * away. */
bool unlinked_place(PrismAssembly *assembly)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned i = 0; i < assembly->sections->len; i++) {
        if (assembly_section(assembly, i)->kind != PRISM_SECTION_ABSOLUTE)
            g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, compare_places, assembly);

    const PrismLoader *loader = assembly->loader;
    const Section *before = NULL;
    uint64_t end = loader->first_address, shift = 0, lowest = UINT64_MAX;
    for (unsigned i = 0; i < order->len; i++) {
        unsigned index = g_array_index(order, unsigned, i);
        const Section *section = assembly_section(assembly, index);
        PrismSection *placed = prism_object_section(assembly->object, index);
        uint64_t place = place_of(assembly, index), page = loader->least_alignment;
        if (assembly->options.for_running && !(before && unlinked_is_same_section(before, section))) {
            end += -end % page;
            shift = end - (place - place % page);
        }
        placed->address = place == UINT64_MAX ? end + -end % MAX(section->alignment, 4) : MAX(end, place + shift);
        end = placed->address + placed->size;
        lowest = MIN(lowest, placed->size ? placed->address : UINT64_MAX);
        before = section;
    }
    PrismSection *first = prism_object_section(assembly->object, 0);
    if (!first->size && lowest < end)
        first->address = lowest;
    return end - MIN(lowest, end) <= PRISM_MAX_PROGRAM_SIZE;
}
