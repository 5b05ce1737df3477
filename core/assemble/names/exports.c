/* What the object tells of symbols: their list, the entry, and the fixups that wait for the loader. */
#include "assemble/assembly.h"

#include <glib/gi18n-lib.h>

static int64_t evaluate_with(PrismAssembly *assembly, Symbol *symbol, int64_t address,
                             const PrismExpression *expression, PrismPlace place)
{
    PrismValue value = {0};
    symbol->value = address;
    uint32_t id;
    for (uint32_t cursor = 0; prism_expression_next_symbol(assembly->pool, expression, &cursor, &id, NULL);) {
        if (symbols_follow(&assembly->symbols, id)->kind == SYMBOL_FORMULA)
            values_refresh(assembly);
    }
    prism_expression_evaluate(assembly->pool, expression, place, &value, NULL);
    return value.number;
}

void exports_add_fixup(PrismAssembly *assembly, PrismFixup fixup, const PrismExpression *expression, PrismPlace place)
{
    enum {
        SOME_ADDRESS = 0x12345679
    };
    Symbol *symbol = &assembly->symbols.all[fixup.symbol];
    if (symbol->kind != SYMBOL_PLACEHOLDER) {
        PrismValue whole = {0}, own = {0};
        prism_expression_evaluate(assembly->pool, expression, place, &whole, NULL);
        values_look_up(assembly, fixup.symbol, &own);
        fixup.addend += (uint64_t)whole.number - own.number;
        g_array_append_val(assembly->object->fixups, fixup);
        return;
    }
    uint64_t moved = evaluate_with(assembly, symbol, SOME_ADDRESS, expression, place);
    uint64_t addend = evaluate_with(assembly, symbol, 0, expression, place);
    fixup.addend += addend;
    if (moved - addend == SOME_ADDRESS)
        g_array_append_val(assembly->object->fixups, fixup);
    else if (assembly->options.allow_unknown || assembly->problems.lacks_definitions)
        assembly->lines->all[fixup.line].flags |= PRISM_LINE_HAS_PLACEHOLDER;
    else
        prism_problems_say(&assembly->problems, fixup.line, PRISM_SEVERITY_ERROR,
                           _("'%s' is external, so only a number can be added to it or taken from it"), symbol->name);
}

static int64_t symbol_value(PrismAssembly *assembly, uint32_t id)
{
    PrismValue value = {0};
    values_look_up(assembly, id, &value);
    const Symbol *symbol = symbols_follow(&assembly->symbols, id);
    return value.number +
           (symbol->kind == SYMBOL_LABEL ? assembly_section(assembly, symbol->section)->segment.frame : 0);
}

static PrismName describe_symbol(PrismAssembly *assembly, uint32_t id)
{
    const Symbol *symbol = &assembly->symbols.all[id];
    PrismNameKind kind = symbol->flags & SYMBOL_DATA ? PRISM_NAME_DATA : PRISM_NAME_CODE;
    if (symbol->flags & SYMBOL_EXTERN || symbol->kind == SYMBOL_PLACEHOLDER)
        kind = PRISM_NAME_EXTERNAL;
    else if (symbol->kind != SYMBOL_LABEL)
        kind = PRISM_NAME_CONSTANT;
    unsigned line = kind == PRISM_NAME_EXTERNAL ? PRISM_NO_LINE : symbol->line;
    if (line != PRISM_NO_LINE && prism_lines_origin(assembly->lines, line).kind == PRISM_ORIGIN_REWRITE)
        line = prism_lines_origin(assembly->lines, line).caller;
    return (PrismName){symbol->name, kind, symbol_value(assembly, id), line, symbol->flags & SYMBOL_GLOBAL};
}

/* Returns the symbol's index in the object. `indexes` has them, plus 1. */
static unsigned export_symbol(PrismAssembly *assembly, uint32_t id, unsigned *indexes)
{
    if (!indexes[id]) {
        PrismName name = describe_symbol(assembly, id);
        indexes[id] = g_array_append_val(assembly->object->symbols, name)->len;
    }
    return indexes[id] - 1;
}

/* Numeric labels, and those that are a macro's own, mean nothing elsewhere. */
static bool is_listed(const Symbol *symbol)
{
    bool is_defined = symbol->kind != SYMBOL_UNDEFINED && symbol->kind != SYMBOL_ALIAS &&
                      (symbol->kind != SYMBOL_SEGMENT || symbol->flags & SYMBOL_USED);
    return !(symbol->flags & SYMBOL_HIDDEN) && strncmp(symbol->name, "..@", 3) != 0 &&
           (is_defined || (symbol->flags & SYMBOL_EXTERN && symbol->kind != SYMBOL_ALIAS));
}

static uint32_t find_entry(const PrismAssembly *assembly)
{
    /* Many programs use `start` for a loop, so it counts only if it is global. */
    static const struct {
        const char *name;
        SymbolFlags needs;
    } usual[] = {{"..start"},  {"_start"},    {"main"},
                 {"_START"},   {"MAIN"},      {"_main"},
                 {"asm_main"}, {"_asm_main"}, {"start", SYMBOL_GLOBAL}};
    if (assembly->entry != PRISM_NO_SYMBOL)
        return assembly->entry;
    uint32_t entry = assembly->first_code;
    size_t best = G_N_ELEMENTS(usual);
    for (uint32_t id = 0; id < assembly->symbols.count; id++) {
        const Symbol *symbol = &assembly->symbols.all[id];
        if (symbol->kind != SYMBOL_LABEL || symbol->scope != SCOPE_FILE || !strchr("._amsM", symbol->name[0]) ||
            !assembly_section(assembly, symbol->section)->has_code)
            continue;
        for (size_t i = 0; i < best; i++) {
            if (g_str_equal(symbol->name, usual[i].name) && (symbol->flags & usual[i].needs) == usual[i].needs) {
                entry = id;
                best = i;
            }
        }
    }
    return entry;
}

/* Views ask for a line's instructions with the addresses that the loader gave. */
static void take_answer(PrismAssembly *assembly, const PrismFixup *fixup, Symbol *symbol)
{
    if (fixup->state == PRISM_FIXUP_OPEN) {
        assembly->lines->all[fixup->line].flags |= PRISM_LINE_HAS_PLACEHOLDER;
        return;
    }
    symbol->value = fixup->target;
    symbol->flags |= SYMBOL_BOUND;
    if (fixup->state == PRISM_FIXUP_OUT_OF_REACH && !assembly->problems.lacks_definitions)
        prism_problems_say(&assembly->problems, fixup->line, PRISM_SEVERITY_ERROR,
                           _("the address of '%s' does not fit in this field"), symbol->name);
}

void exports_finish(PrismAssembly *assembly)
{
    SymbolTable *symbols = &assembly->symbols;
    PrismObject *object = assembly->object;
    g_autofree unsigned *indexes = g_new0(unsigned, symbols->count);
    for (uint32_t id = 0; id < symbols->count; id++) {
        if (is_listed(&symbols->all[id]))
            export_symbol(assembly, id, indexes);
    }
    uint32_t entry = find_entry(assembly);
    object->entry =
        entry == PRISM_NO_SYMBOL ? assembly_section(assembly, 0)->address : (uint64_t)symbol_value(assembly, entry);
    if (entry != assembly->first_code)
        object->entry_name = symbols_follow(symbols, entry)->name;

    g_autofree Symbol **waiting = g_new(Symbol *, object->fixups->len);
    for (unsigned i = 0; i < object->fixups->len; i++) {
        PrismFixup *fixup = &g_array_index(object->fixups, PrismFixup, i);
        waiting[i] = &symbols->all[fixup->symbol];
        fixup->is_through_got = waiting[i]->scope == SCOPE_GOT;
        const Symbol *symbol = fixup->is_through_got ? symbols_follow(symbols, waiting[i]->of) : waiting[i];
        fixup->symbol = export_symbol(assembly, symbol - symbols->all, indexes);
    }
    if (!assembly->is_unlinked)
        prism_loader_bind(assembly->loader, object, assembly->mode);
    for (unsigned i = 0; i < object->fixups->len; i++)
        take_answer(assembly, &g_array_index(object->fixups, PrismFixup, i), waiting[i]);
    values_refresh(assembly);
}
