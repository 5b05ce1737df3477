/* What each symbol is worth at this moment. */
#include "assemble/assembly.h"

#include "assemble/names/typos.h"
#include "object/c-library.h"

#include <glib/gi18n-lib.h>

static Formula *symbol_formula(const PrismAssembly *assembly, const Symbol *symbol)
{
    return &g_array_index(assembly->formulas, Formula, symbol->formula);
}

static bool evaluate(PrismAssembly *assembly, const Formula *formula, PrismValue *value, PrismDiagnostic *error)
{
    const Section *section = assembly_section(assembly, assembly->symbols.all[formula->symbol].section);
    return prism_expression_evaluate(assembly->pool, &formula->expression, writing_place(section, &formula->writing),
                                     value, error);
}

static bool work_out(PrismAssembly *assembly, Formula *formula)
{
    if (formula->round == assembly->round)
        return formula->is_valid;
    if (formula->is_busy)
        return false;
    if (assembly->depth == PRISM_MAX_NESTING) {
        assembly->is_too_deep = true;
        return false;
    }
    formula->is_busy = true;
    assembly->depth++;
    formula->is_valid = evaluate(assembly, formula, &formula->value, NULL);
    formula->placeholder = values_find_placeholder(assembly, &formula->expression);
    formula->last_position = values_last_position(assembly, &formula->expression);
    formula->fragments = values_fragments(assembly, &formula->expression, formula->value.addresses % 2,
                                          assembly_section(assembly, assembly->symbols.all[formula->symbol].section),
                                          formula->writing.here);
    assembly->depth--;
    formula->is_busy = false;
    formula->round = assembly->round;
    return formula->is_valid;
}

static bool measure(const PrismAssembly *assembly, const Symbol *question, int64_t *answer)
{
    const Symbol *data = symbols_follow(&assembly->symbols, question->of);
    bool is_label = data->kind == SYMBOL_LABEL;
    unsigned type = data->data_size;
    if (question->value == PRISM_MEASURE_SEGMENT) {
        *answer = segments_value(assembly, data->section);
        return !assembly->reader && (is_label || data->kind == SYMBOL_SEGMENT || data->kind == SYMBOL_PLACEHOLDER);
    }
    if (!type || (question->value != PRISM_MEASURE_TYPE && !(is_label && data->data_bytes)))
        return false;
    int64_t length = data->dup_count == PRISM_NO_SYMBOL ? 1 : data->dup_count;
    switch (question->value) {
    case PRISM_MEASURE_SIZEOF: *answer = data->data_bytes; break;
    case PRISM_MEASURE_LENGTHOF: *answer = data->data_bytes / type; break;
    case PRISM_MEASURE_SIZE: *answer = length * type; break;
    case PRISM_MEASURE_LENGTH: *answer = length; break;
    default: *answer = type;
    }
    return true;
}

bool values_look_up(void *data, uint32_t id, PrismValue *value)
{
    PrismAssembly *assembly = data;
    const Symbol *symbol = symbols_follow(&assembly->symbols, id);
    if (symbol->kind == SYMBOL_MEASURE) {
        value->moves = symbol->value == PRISM_MEASURE_SEGMENT;
        return measure(assembly, symbol, &value->number);
    }
    if (assembly->reader && !assembly->is_estimating && symbol->kind != SYMBOL_CONSTANT) {
        assembly->lacked_value = true;
        return false;
    }

    switch (symbol->kind) {
    case SYMBOL_CONSTANT: *value = (PrismValue){symbol->value, .data_size = symbol->data_size}; return true;
    case SYMBOL_START:
        *value = (PrismValue){assembly_section(assembly, symbol->section)->address, 1, true};
        return true;
    case SYMBOL_SEGMENT: *value = (PrismValue){segments_value(assembly, symbol->section), .moves = true}; return true;
    case SYMBOL_LABEL: {
        const Section *section = assembly_section(assembly, symbol->section);
        *value = (PrismValue){section_start(section) + mark_offset(section, symbol->mark), 1, true, symbol->data_size};
        return true;
    }
    case SYMBOL_FORMULA:
        if (!work_out(assembly, symbol_formula(assembly, symbol)))
            return false;
        *value = symbol_formula(assembly, symbol)->value;
        value->data_size = symbol->data_size ? symbol->data_size : value->data_size;
        return true;
    case SYMBOL_PLACEHOLDER:
    case SYMBOL_GOT_BASE: *value = (PrismValue){symbol->value, 1, true, symbol->data_size}; return true;
    default: return false;
    }
}

const char *values_meant_name(const PrismAssembly *assembly, const Symbol *symbol)
{
    return symbol->similar != PRISM_NO_SYMBOL
               ? assembly->symbols.all[symbol->similar].name
               : typos_find_register(symbol->name, assembly->lines->all[symbol->line].mode);
}

static char *describe_missing(const PrismAssembly *assembly, const Symbol *symbol)
{
    const char *name = symbol->name;
    if (symbol->scope == SCOPE_NUMERIC)
        return g_strdup_printf(_("there is no label '%s:' in that direction"), name);
    if (prism_register_find(name, strlen(name)))
        return g_strdup_printf(_("'%s' is a register, but a number is needed here; to name a register, use %%define"),
                               name);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (g_strv_contains((const char *const[]){"ip", "flags", "eflags", "rflags", NULL}, lower))
        return g_strdup_printf(_("'%s' is not defined, and the register of that name cannot be an operand"), name);
    if (assembly->problems.error_count >= PRISM_MAX_LISTED_ERRORS)
        return g_strdup_printf(_("'%s' is not defined"), name);

    const char *meant = values_meant_name(assembly, symbol);
    if (c_library_find(name).exists)
        return meant ? g_strdup_printf(_("'%1$s' is not defined; did you mean '%2$s'? If it comes from the C library, "
                                         "write 'extern %1$s'"),
                                       name, meant)
                     : g_strdup_printf(_("'%1$s' is not defined; if it comes from the C library, write 'extern %1$s'"),
                                       name);
    const Symbol *similar = symbol->similar == PRISM_NO_SYMBOL ? NULL : &assembly->symbols.all[symbol->similar];
    if (similar && similar->line != PRISM_NO_LINE && !(similar->flags & SYMBOL_EXTERN)) {
        g_autofree char *place = prism_lines_describe(assembly->lines, similar->line, symbol->line);
        return g_strdup_printf(_("'%s' is not defined; %s has '%s'"), name, place, meant);
    }
    if (meant)
        return g_strdup_printf(_("'%s' is not defined; did you mean '%s'?"), name, meant);
    if (g_ascii_strncasecmp(name, "SYS_", 4) == 0)
        return g_strdup_printf(_("'%s' is not defined, and Linux has no such system call in this mode"), name);
    return g_strdup_printf(_("'%s' is not defined"), name);
}

char *values_describe_undefined(void *data, uint32_t id)
{
    const PrismAssembly *assembly = data;
    const Symbol *symbol = symbols_follow(&assembly->symbols, id);
    if (symbol->kind == SYMBOL_MEASURE) {
        const char *word = prism_measure_name(symbol->value);
        symbol = symbols_follow(&assembly->symbols, symbol->of);
        if (symbol->kind != SYMBOL_UNDEFINED)
            return g_strdup_printf(_("'%s' needs the name of data whose size is known, and '%s' is not one"), word,
                                   symbol->name);
    }
    if (assembly->reader)
        return g_strdup_printf(_("'%s' must be a constant that an earlier line defines"), symbol->name);
    if (symbol->kind != SYMBOL_FORMULA)
        return describe_missing(assembly, symbol);
    if (assembly->is_too_deep)
        return g_strdup_printf(_("'%s' has no value: definitions are nested more than %d deep"), symbol->name,
                               PRISM_MAX_NESTING);
    g_autofree char *place = prism_lines_describe(assembly->lines, symbol->line, 0);
    return g_strdup_printf(_("'%s' has no value: its definition on %s has an error, or depends on itself"),
                           symbol->name, place);
}

uint32_t values_find_placeholder(const PrismAssembly *assembly, const PrismExpression *expression)
{
    uint32_t id;
    for (uint32_t cursor = 0;
         assembly->has_placeholders && prism_expression_next_symbol(assembly->pool, expression, &cursor, &id, NULL);) {
        const Symbol *symbol = symbols_follow(&assembly->symbols, id);
        if (symbol->kind == SYMBOL_PLACEHOLDER && !(symbol->flags & SYMBOL_BOUND))
            return symbol - assembly->symbols.all;
        if (symbol->kind == SYMBOL_FORMULA && symbol_formula(assembly, symbol)->round &&
            symbol_formula(assembly, symbol)->placeholder != PRISM_NO_SYMBOL)
            return symbol_formula(assembly, symbol)->placeholder;
    }
    return PRISM_NO_SYMBOL;
}

unsigned values_last_position(const PrismAssembly *assembly, const PrismExpression *expression)
{
    unsigned last = 0;
    uint32_t id;
    for (uint32_t cursor = 0; prism_expression_next_symbol(assembly->pool, expression, &cursor, &id, NULL);) {
        const Symbol *symbol = symbols_follow(&assembly->symbols, id);
        last = MAX(last, symbol->line == PRISM_NO_LINE ? 0 : line_position(assembly, symbol->line));
        last = MAX(last, symbol->kind == SYMBOL_FORMULA ? symbol_formula(assembly, symbol)->last_position : 0);
    }
    return last;
}

uint64_t values_fragments(const PrismAssembly *assembly, const PrismExpression *expression, bool is_address,
                          const Section *section, Mark here)
{
    uint64_t tags = 0;
    uint32_t id;
    for (uint32_t cursor = 0; prism_expression_next_symbol(assembly->pool, expression, &cursor, &id, NULL);) {
        const Symbol *symbol = symbols_follow(&assembly->symbols, id);
        if (symbol->kind == SYMBOL_LABEL)
            tags ^= fragments_tag(assembly_section(assembly, symbol->section), symbol->mark);
        else if (symbol->kind == SYMBOL_FORMULA)
            tags ^= symbol_formula(assembly, symbol)->fragments;
    }
    /* Labels that make a number come in pairs, so one that lacks its partner is taken from `.`. */
    return tags % 2 == is_address ? tags : tags ^ fragments_tag(section, here);
}

/* In the order of their lines, so that a long chain of them never nests. */
void values_refresh(PrismAssembly *assembly)
{
    assembly->round++;
    for (unsigned i = 0; i < assembly->formulas->len; i++)
        work_out(assembly, &g_array_index(assembly->formulas, Formula, i));
}

static bool evaluate_estimate(const PrismAssembly *assembly, const Estimate *estimate, PrismValue *value)
{
    PrismPlace place = writing_place(assembly_section(assembly, estimate->section), &estimate->value.writing);
    return prism_expression_evaluate(assembly->pool, &estimate->value.expression, place, value, NULL);
}

bool values_estimate(PrismAssembly *assembly, Estimate *estimate)
{
    PrismValue value;
    assembly->round++;
    assembly->is_estimating = true;
    bool is_number = evaluate_estimate(assembly, estimate, &value) && value.addresses == 0;
    assembly->is_estimating = false;
    if (is_number) {
        unsigned index = assembly->estimates->len;
        bool is_answered = assembly->answers && index < assembly->answers->len;
        estimate->number = is_answered ? g_array_index(assembly->answers, Estimate, index).number : value.number;
        g_array_append_val(assembly->estimates, *estimate);
    }
    return is_number;
}

void values_reset(PrismAssembly *assembly)
{
    assembly->round = 0;
    for (unsigned i = 0; i < assembly->formulas->len; i++)
        g_array_index(assembly->formulas, Formula, i).round = 0;
}

static void check_estimates(PrismAssembly *assembly)
{
    for (unsigned i = 0; i < assembly->estimates->len; i++) {
        Estimate *estimate = &g_array_index(assembly->estimates, Estimate, i);
        PrismValue value;
        if (!evaluate_estimate(assembly, estimate, &value) || value.number == estimate->number)
            continue;
        if (!assembly->has_wrong_estimate)
            prism_problems_say(&assembly->problems, estimate->line, PRISM_SEVERITY_ERROR, "%s",
                               _("this value never settles, because it depends on labels that it moves"));
        assembly->has_wrong_estimate = true;
        estimate->number = value.number;
    }
}

void values_report(PrismAssembly *assembly)
{
    check_estimates(assembly);
    for (unsigned i = 0; i < assembly->formulas->len; i++) {
        const Formula *formula = &g_array_index(assembly->formulas, Formula, i);
        const Symbol *symbol = &assembly->symbols.all[formula->symbol];
        PrismDiagnostic error = {0};
        PrismValue value;
        if (formula->is_valid)
            continue;
        if (evaluate(assembly, formula, &value, &error)) {
            g_autofree char *message = values_describe_undefined(assembly, formula->symbol);
            prism_diagnostic_set(&error, formula->writing.span, "%s", message);
        }
        prism_problems_add(&assembly->problems, symbol->line, &error);
    }
}
