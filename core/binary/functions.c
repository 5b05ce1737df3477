/* The list of functions: from symbols, from the file's tables, and where those are silent, from the code. */
#include "binary/known.h"

static const PrismSection *code_section_at(const PrismBinary *binary, uint64_t address)
{
    const PrismSection *section = prism_object_section_at(binary->object, address);
    return section && section->executable && section->bytes ? section : NULL;
}

static bool is_plt(const PrismBinary *binary, const PrismSection *section)
{
    return binary->file->is_linked && (g_str_has_prefix(section->name, ".plt") || g_str_equal(section->name, ".iplt"));
}

static void add(const PrismBinary *binary, GArray *starts, FunctionStart start)
{
    const PrismSection *section = code_section_at(binary, start.address);
    if (section && !is_plt(binary, section))
        g_array_append_val(starts, start);
}

/* A label that is not exported is a function only if it is called. */
static void add_symbols(const PrismBinary *binary, GArray *starts)
{
    for (unsigned i = 0; i < binary->placed->len; i++) {
        const PrismName *symbol = g_array_index(binary->placed, PlacedSymbol, i).symbol;
        if (symbol->role != PRISM_NAMES_LABEL || symbol->global || symbol->size)
            add(binary, starts,
                (FunctionStart){symbol->value, symbol->size, symbol->name, symbol->role == PRISM_NAMES_RESOLVER});
    }
}

static void add_tables(PrismBinary *binary, GArray *starts)
{
    const PrismObject *object = binary->object;
    for (unsigned i = 0; i < object->sections->len; i++) {
        const PrismSection *section = prism_object_section(object, i);
        if (code_section_at(binary, section->address) == section && is_plt(binary, section))
            stubs_add(binary, (PrismExtent){section->address, section->size}, starts);
    }
    uint64_t stubs_end = 0;
    for (unsigned i = 0; binary->file->starts && i < binary->file->starts->len; i++) {
        PrismExtent extent = g_array_index(binary->file->starts, PrismExtent, i);
        if (binary->file->has_only_segments && extent.size && extent.address >= stubs_end &&
            code_section_at(binary, extent.address) && stubs_start_at(binary, extent.address)) {
            stubs_add(binary, extent, starts);
            stubs_end = extent.address + extent.size;
        } else {
            add(binary, starts, (FunctionStart){extent.address, extent.size});
        }
    }
    for (unsigned i = 0; i < object->fixups->len; i++) {
        const PrismFixup *fixup = &g_array_index(object->fixups, PrismFixup, i);
        if (fixup->type && fixup->type->kind == PRISM_PUTS_RESOLVED)
            add(binary, starts, (FunctionStart){fixup->addend, .is_resolver = true});
    }
}

static void add_unless_named(const PrismBinary *binary, GArray *starts, uint64_t address, const char *name)
{
    const PrismName *symbol = symbol_exactly_at(binary, address);
    add(binary, starts, (FunctionStart){address, .name = symbol ? symbol->name : name});
}

/* Sorts them, and joins those at one address, where what was added first counts most. A symbol's size takes in any
 * start within it; other sizes end there. */
static void settle(const PrismBinary *binary, GArray *starts)
{
    prism_sort_runs(starts, compare_starts);
    FunctionStart *all = (FunctionStart *)starts->data;
    unsigned kept = 0;
    bool is_firm = false;
    for (unsigned i = 0; i < starts->len; i++) {
        FunctionStart start = all[i];
        const PrismSection *section = prism_object_section_at(binary->object, start.address);
        start.size = MIN(start.size, section->size - (start.address - section->address));
        FunctionStart *last = kept ? &all[kept - 1] : NULL;
        if (last && last->address == start.address) {
            last->name = last->name ? last->name : start.name;
            last->size = last->size ? last->size : start.size;
            last->is_resolver |= start.is_resolver;
        } else if (!is_firm || start.address - last->address >= last->size) {
            if (last)
                last->size = MIN(last->size, start.address - last->address);
            is_firm = start.name && start.size;
            all[kept++] = start;
        }
    }
    g_array_set_size(starts, kept);
}

/* Padding is known only by decoding from the start. */
static uint32_t size_without_padding(const PrismBinary *binary, uint64_t address, uint64_t limit)
{
    CodeStep step;
    uint64_t end = address;
    while (end < limit && code_read(binary, end, &step)) {
        end = MIN(end + step.length, limit);
        if (code_goes_on(&step) && step.flow != PRISM_FLOW_CALL)
            continue;
        uint64_t next = code_skip_padding(binary, end, limit);
        if (next == limit)
            break;
        end = next;
    }
    return end - address;
}

static void add_function(PrismBinary *binary, FunctionStart start, uint64_t next)
{
    const PrismSection *section = prism_object_section_at(binary->object, start.address);
    const PrismName *symbol = symbol_exactly_at(binary, start.address);
    if (symbol && symbol->role == PRISM_NAMES_VARIABLE)
        return;
    if (!start.name && symbol)
        start.name = symbol->name;
    if (!start.name && (binary->file->format == PRISM_FORMAT_PE || binary->file->has_only_segments))
        stub_name(binary, &start);
    if (!start.size)
        start.size = size_without_padding(binary, start.address, MIN(next, section->address + section->size));

    PrismBinaryFunction function = {
        start.name, start.address,     start.size,    section->bytes + (start.address - section->address),
        section,    start.is_resolver, start.is_stub, !start.name};
    if (!start.name) {
        char name[sizeof "sub_" + 16];
        g_snprintf(name, sizeof name, "sub_%" G_GINT64_MODIFIER "x", start.address);
        function.name = g_string_chunk_insert(binary->made_names, name);
    }
    g_array_append_val(binary->functions, function);
}

void functions_find(PrismBinary *binary)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(FunctionStart));
    add_symbols(binary, starts);
    add_tables(binary, starts);
    if (binary->file->has_entry) {
        uint64_t main = start_up_main(binary);
        add_unless_named(binary, starts, binary->object->entry, "entry");
        if (main)
            add_unless_named(binary, starts, main, "main");
    }
    settle(binary, starts);
    flow_add_starts(binary, starts);
    prism_sort_runs(starts, compare_starts);

    const FunctionStart *all = (FunctionStart *)starts->data;
    for (unsigned i = 0; i < starts->len; i++)
        add_function(binary, all[i], i + 1 < starts->len ? all[i + 1].address : UINT64_MAX);
}

const PrismBinaryFunction *prism_binary_functions(const PrismBinary *binary, unsigned *count)
{
    *count = binary->functions->len;
    return (const PrismBinaryFunction *)binary->functions->data;
}

const PrismBinaryFunction *prism_binary_function_at(const PrismBinary *binary, uint64_t address)
{
    unsigned count = PRISM_COUNT_UP_TO(binary->functions, PrismBinaryFunction, address, address);
    const PrismBinaryFunction *function =
        count ? &g_array_index(binary->functions, PrismBinaryFunction, count - 1) : NULL;
    return function && address - function->address < function->size ? function : NULL;
}
