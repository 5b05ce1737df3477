/* Settles the names that no line defined: first within each file, and then between the files. */
#include "assemble/assembly.h"

#include "assemble/names/typos.h"
#include "isa/syscall.h"
#include "object/c-library.h"

#include <glib/gi18n-lib.h>

/* Each search looks at every symbol. */
#define MOST_TYPO_SEARCHES 32

typedef struct {
    PrismAssembly *assembly;
    const PrismSurvey *survey;
    uint32_t first;            /* of the file's symbols */
    GHashTable *by_loose_name; /* lower-case name to the symbol + 1, or to 0 if several have it */

} Linker;

/* A defined symbol whose name differs at most in case or scope, if there is just one. */
static uint32_t find_loosely(Linker *linker, const char *name)
{
    const SymbolTable *symbols = &linker->assembly->symbols;
    if (!linker->by_loose_name) {
        linker->by_loose_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (uint32_t id = linker->first; id < symbols->count; id++) {
            const Symbol *symbol = &symbols->all[id];
            if (symbol->kind < SYMBOL_LABEL || symbol->kind > SYMBOL_SEGMENT || symbol->flags & SYMBOL_HIDDEN ||
                symbol->line == PRISM_NO_LINE)
                continue;
            char *key = g_ascii_strdown(symbol->name, -1);
            bool is_taken = g_hash_table_contains(linker->by_loose_name, key);
            g_hash_table_insert(linker->by_loose_name, key, GUINT_TO_POINTER(is_taken ? 0 : id + 1));
        }
    }
    g_autofree char *key = g_ascii_strdown(name, -1);
    return GPOINTER_TO_UINT(g_hash_table_lookup(linker->by_loose_name, key)) - 1;
}

static bool make_alias(SymbolTable *symbols, uint32_t id, uint32_t of)
{
    if (of == PRISM_NO_SYMBOL)
        return false;
    symbols->all[of].flags |= symbols->all[id].flags & (SYMBOL_USED | SYMBOL_GLOBAL);
    symbols->all[id].kind = SYMBOL_ALIAS;
    symbols->all[id].of = of;
    return true;
}

static bool make_constant(Symbol *symbol, int64_t value)
{
    symbol->kind = SYMBOL_CONSTANT;
    symbol->value = value;
    symbol->line = PRISM_NO_LINE;
    return true;
}

static bool find_section_start(const PrismAssembly *assembly, Symbol *symbol)
{
    /* The latest of that name is this file's. */
    for (unsigned i = assembly->sections->len; g_str_has_prefix(symbol->name, "section.") && i-- > 0;) {
        const char *name = assembly_section(assembly, i)->name;
        const char *rest = symbol->name + strlen("section.");
        if (g_str_has_prefix(rest, name) && g_str_equal(rest + strlen(name), ".start")) {
            symbol->kind = SYMBOL_START;
            symbol->section = i;
            return true;
        }
    }
    return false;
}

static bool find_built_in(PrismAssembly *assembly, Symbol *symbol)
{
    if (symbol->flags & SYMBOL_EXTERN && !g_str_equal(symbol->name, "_GLOBAL_OFFSET_TABLE_") &&
        assembly->has_object_layout)
        return false;
    static const char *const segments[] = {"@data", "@code", "@stack", "dgroup"};
    for (size_t i = 0; i < G_N_ELEMENTS(segments); i++) {
        if (g_ascii_strcasecmp(symbol->name, segments[i]) == 0)
            return make_constant(symbol, PRISM_COM_SEGMENT);
    }
    if (find_section_start(assembly, symbol))
        return true;
    if (g_str_equal(symbol->name, "_GLOBAL_OFFSET_TABLE_")) {
        symbol->kind = SYMBOL_GOT_BASE;
        assembly->has_placeholders = true;
        return true;
    }
    if (symbol->flags & SYMBOL_EXTERN || g_ascii_strncasecmp(symbol->name, "SYS_", 4) != 0)
        return false;

    g_autofree char *call = g_ascii_strdown(symbol->name + 4, -1);
    int number;
    return prism_syscall_number(call, assembly->lines->all[symbol->line].mode, &number) == PRISM_OK &&
           make_constant(symbol, number);
}

/* NASM's ".loop" under `main` is also what a line defines as "main.loop". */
static uint32_t find_spelled_out(const SymbolTable *symbols, const Symbol *local)
{
    if (local->scope >= SCOPE_PLT)
        return PRISM_NO_SYMBOL;
    g_autofree char *name = g_strconcat(symbols->all[local->scope].name, local->name, NULL);
    uint32_t id = symbols_find(symbols, SCOPE_FILE, name, strlen(name));
    bool is_defined =
        id != PRISM_NO_SYMBOL && symbols->all[id].kind != SYMBOL_UNDEFINED && symbols->all[id].kind != SYMBOL_ALIAS;
    return is_defined ? id : PRISM_NO_SYMBOL;
}

static void link_within_file(Linker *linker, uint32_t id)
{
    PrismAssembly *assembly = linker->assembly;
    SymbolTable *symbols = &assembly->symbols;
    Symbol *symbol = &symbols->all[id];
    const PrismSurvey *survey = linker->survey;
    if (!(symbol->flags & SYMBOL_EXTERN) && !prism_syntax_is_gnu(assembly->lines->all[symbol->line].syntax)) {
        if (make_alias(symbols, id, symbols_find_by_full_name(symbols, symbol->name, strlen(symbol->name))) ||
            make_alias(symbols, id, find_spelled_out(symbols, symbol)))
            return;
        /* MASM ignores case, and TASM and compilers' listings know no scopes. For NASM this is only a hint. */
        symbol->similar = find_loosely(linker, symbol->name);
        bool is_strict =
            survey->bare_names == PRISM_SYNTAX_NASM || (survey->is_gnu_style && symbol->similar != PRISM_NO_SYMBOL &&
                                                        !g_str_equal(symbols->all[symbol->similar].name, symbol->name));
        if (!is_strict && make_alias(symbols, id, symbol->similar))
            return;
    }
    if (!(symbol->flags & SYMBOL_MAY_BE_NUMBER) && !find_built_in(assembly, symbol) && survey->is_gnu_style &&
        symbol->name[0] != '.')
        symbol->flags |= SYMBOL_MAY_BE_EXTERN;
}

/* A name used inside a MASM procedure that has no such label is the file's. */
static void leave_procedure(SymbolTable *symbols, uint32_t id)
{
    Symbol symbol = symbols->all[id];
    uint32_t outer = symbols_intern(symbols, SCOPE_FILE, symbol.name, strlen(symbol.name), symbol.line);
    if (!(symbols->all[outer].flags & SYMBOL_USED))
        symbols->all[outer].flags |= symbol.flags & SYMBOL_MAY_BE_NUMBER;
    make_alias(symbols, id, outer);
}

/* Nothing is looked up by scope any more, so NASM's local labels can take the names that work anywhere. */
static void give_full_names(SymbolTable *symbols, uint32_t first)
{
    enum {
        LONGEST_NAME = 256
    };
    for (Symbol *symbol = symbols->all + first; symbol < symbols->all + symbols->count; symbol++) {
        char name[LONGEST_NAME];
        if (symbol->kind == SYMBOL_UNDEFINED || symbol->scope >= SCOPE_PLT || symbol->name[0] != '.')
            continue;
        const char *parent = symbols->all[symbol->scope].name;
        if (strnlen(parent, sizeof name) + strlen(symbol->name) < sizeof name) {
            stpcpy(stpcpy(name, parent), symbol->name);
            symbol->name = g_string_chunk_insert(symbols->names, name);
        }
    }
}

static bool is_wanted(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_UNDEFINED && symbol->flags & SYMBOL_USED && !(symbol->flags & SYMBOL_HIDDEN);
}

/* The text of a linked program says where its stubs and slots are, by defining name@plt and name@got. */
static void take_own_stub_or_slot(SymbolTable *symbols, uint32_t id)
{
    Symbol *symbol = &symbols->all[id];
    g_autofree char *name = g_strconcat(symbol->name, symbol->scope == SCOPE_PLT ? "@plt" : "@got", NULL);
    uint32_t own = symbols_find(symbols, SCOPE_FILE, name, strlen(name));
    if (own == PRISM_NO_SYMBOL || symbols->all[own].kind == SYMBOL_UNDEFINED)
        return;
    symbol->scope = SCOPE_FILE;
    make_alias(symbols, id, own);
}

void assembly_link_file(PrismAssembly *assembly, uint32_t first_symbol, const PrismSurvey *survey)
{
    Linker linker = {assembly, survey, first_symbol};
    SymbolTable *symbols = &assembly->symbols;
    for (uint32_t id = first_symbol; id < symbols->count; id++) {
        const Symbol *symbol = &symbols->all[id];
        if (symbol->kind == SYMBOL_UNDEFINED && symbol->scope < SCOPE_PLT && symbol->name[0] != '.')
            leave_procedure(symbols, id);
        else if (symbol->scope == SCOPE_PLT || symbol->scope == SCOPE_GOT)
            take_own_stub_or_slot(symbols, id);
    }
    for (uint32_t id = first_symbol; id < symbols->count; id++) {
        if (is_wanted(&symbols->all[id]))
            link_within_file(&linker, id);
    }
    g_clear_pointer(&linker.by_loose_name, g_hash_table_unref);
    give_full_names(symbols, first_symbol);
    symbols_forget_names(symbols);
}

/* The global symbols by name, as their index + 1. */
static GHashTable *list_globals(PrismAssembly *assembly)
{
    SymbolTable *symbols = &assembly->symbols;
    GHashTable *globals = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t id = 0; id < symbols->count; id++) {
        const Symbol *symbol = &symbols->all[id];
        if (!(symbol->flags & SYMBOL_GLOBAL) || symbol->kind < SYMBOL_LABEL || symbol->kind > SYMBOL_FORMULA)
            continue;
        uint32_t other = GPOINTER_TO_UINT(g_hash_table_lookup(globals, symbol->name)) - 1;
        if (other != PRISM_NO_SYMBOL && symbol->flags & SYMBOL_WEAK) {
            make_alias(symbols, id, other);
            continue;
        }
        if (other != PRISM_NO_SYMBOL && symbols->all[other].flags & SYMBOL_WEAK) {
            make_alias(symbols, other, id);
        } else if (other != PRISM_NO_SYMBOL) {
            g_autofree char *place = prism_lines_describe(assembly->lines, symbols->all[other].line, symbol->line);
            prism_problems_say(&assembly->problems, symbol->line, PRISM_SEVERITY_ERROR,
                               _("'%s' is already defined on %s"), symbol->name, place);
        }
        g_hash_table_insert(globals, (char *)symbol->name, GUINT_TO_POINTER(id + 1));
    }
    return globals;
}

/* What was probably meant by a name that the text does not declare, and the C library does not have. */
static const char *find_typo(PrismAssembly *assembly, Symbol *symbol, unsigned *searches)
{
    if (symbol->flags & SYMBOL_EXTERN || assembly->problems.lacks_definitions || ++*searches > MOST_TYPO_SEARCHES)
        return NULL;
    if (symbol->similar == PRISM_NO_SYMBOL)
        symbol->similar = typos_find_symbol(&assembly->symbols, symbol);
    const char *meant = values_meant_name(assembly, symbol);
    return meant && !c_library_find(symbol->name).exists ? meant : NULL;
}

static void make_placeholder(PrismAssembly *assembly, Symbol *symbol)
{
    symbol->kind = SYMBOL_PLACEHOLDER;
    symbol->value = 0;
    assembly->has_placeholders = true;
}

/* Returns whether no file defines the name, and it is left to the loader. */
static bool make_external(PrismAssembly *assembly, Symbol *symbol, unsigned *typo_searches)
{
    const PrismProgramOptions *options = &assembly->options;
    bool is_external = symbol->flags & (SYMBOL_EXTERN | SYMBOL_MAY_BE_EXTERN);
    const char *meant = find_typo(assembly, symbol, typo_searches);
    if ((meant && (options->for_running || !is_external)) ||
        !(is_external || options->allow_unknown || assembly->problems.lacks_definitions))
        return false;
    /* It may yet be right: GNU as leaves every unknown name to the linker. Two externals are often alike. */
    if (meant &&
        (symbol->similar == PRISM_NO_SYMBOL || !(assembly->symbols.all[symbol->similar].flags & SYMBOL_EXTERN)))
        prism_problems_say(&assembly->problems, symbol->line, PRISM_SEVERITY_WARNING,
                           _("'%s' is not defined, and is taken as external; did you mean '%s'?"), symbol->name, meant);
    make_placeholder(assembly, symbol);
    symbol->flags |= SYMBOL_EXTERN;
    symbol->line = PRISM_NO_LINE;
    return true;
}

void assembly_link_program(PrismAssembly *assembly)
{
    SymbolTable *symbols = &assembly->symbols;
    g_autoptr(GHashTable) known = list_globals(assembly);
    unsigned typo_searches = 0;
    for (uint32_t id = 0; id < symbols->count; id++) {
        Symbol *symbol = &symbols->all[id];
        if (!is_wanted(symbol) || (symbol->flags & SYMBOL_MAY_BE_NUMBER && !(symbol->flags & SYMBOL_EXTERN)))
            continue;
        bool reaches_out = symbol->flags & (SYMBOL_EXTERN | SYMBOL_MAY_BE_EXTERN);
        if (!(reaches_out && make_alias(symbols, id, GPOINTER_TO_UINT(g_hash_table_lookup(known, symbol->name)) - 1)) &&
            make_external(assembly, symbol, &typo_searches))
            g_hash_table_insert(known, (char *)symbol->name, GUINT_TO_POINTER(id + 1));
    }
    bool allows_unknown = assembly->options.allow_unknown || assembly->problems.lacks_definitions;
    for (uint32_t id = 0; id < symbols->count; id++) {
        Symbol *symbol = &symbols->all[id];
        if (symbol->kind != SYMBOL_UNDEFINED)
            continue;
        if (symbol->scope == SCOPE_GOT && symbols_follow(symbols, symbol->of)->kind == SYMBOL_UNDEFINED)
            make_alias(symbols, id, symbol->of);
        else if (symbol->scope == SCOPE_GOT || (symbol->scope == SCOPE_NUMERIC && allows_unknown))
            make_placeholder(assembly, symbol);
    }
}
