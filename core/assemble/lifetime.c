/* Makes an assembly, and connects its expressions to its symbols. */
#include "assemble/reader/reader.h"

static void section_free(void *data)
{
    Section *section = data;
    g_free(section->name);
    g_free(section->group);
    g_string_free(section->fixed, TRUE);
    g_array_unref(section->pieces);
    g_array_unref(section->fragment_ends);
    g_free(section);
}

static const char *symbol_name(void *assembly, uint32_t id)
{
    return ((PrismAssembly *)assembly)->symbols.all[id].name;
}

PrismAssembly *assembly_new(PrismLines *lines, const PrismProgramOptions *options)
{
    PrismAssembly *assembly = g_new(PrismAssembly, 1);
    PrismSymbols callbacks = {reader_intern, values_look_up, values_describe_undefined, assembly, symbol_name};
    *assembly = (PrismAssembly){
        .options = *options,
        .lines = lines,
        .object = prism_object_new(),
        .pool = prism_expression_pool_new(&callbacks),
        .sections = g_ptr_array_new_with_free_func(section_free),
        .packed = g_string_new(NULL),
        .values = g_array_new(FALSE, FALSE, sizeof(PieceValue)),
        .formulas = g_array_new(FALSE, FALSE, sizeof(Formula)),
        .manners = g_array_new(FALSE, FALSE, sizeof(Manner)),
        .estimates = g_array_new(FALSE, FALSE, sizeof(Estimate)),
        .assumptions = g_array_new(FALSE, FALSE, sizeof(Assumption)),
        .entry = PRISM_NO_SYMBOL,
        .first_code = PRISM_NO_SYMBOL,
    };
    prism_problems_init(&assembly->problems, lines);
    symbols_init(&assembly->symbols);

    return assembly;
}

void assembly_free(PrismAssembly *assembly)
{
    symbols_clear(&assembly->symbols);
    prism_expression_pool_free(assembly->pool);

    g_ptr_array_unref(assembly->sections);
    g_string_free(assembly->packed, TRUE);
    g_array_unref(assembly->values);
    g_array_unref(assembly->formulas);
    g_array_unref(assembly->estimates);
    g_array_unref(assembly->manners);
    g_array_unref(assembly->assumptions);
    prism_problems_clear(&assembly->problems);
    g_free(assembly);
}
