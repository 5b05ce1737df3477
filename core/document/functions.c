#include "document/functions.h"

#include "codec/decode.h"
#include "document/explain.h"
#include "document/machine.h"
#include "isa/meaning.h"

enum {
    IS_CALLED = 1 << 0,
    IS_JUMPED_TO = 1 << 1,
    IS_RUN_INTO = 1 << 2,
};

static void note_way(GHashTable *ways, uint64_t address, unsigned way)
{
    gpointer key = GSIZE_TO_POINTER(address);
    g_hash_table_insert(ways, key, GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(ways, key)) | way));
}

/* How each label of code is reached, by its address. */
static GHashTable *find_ways(const PrismProgram *program)
{
    GHashTable *ways = g_hash_table_new(NULL, NULL);
    const PrismMachine *machine = prism_machine_of(program);
    uint64_t runs_into = UINT64_MAX;
    PRISM_FOR_EACH_STATEMENT (line, program) {
        const PrismLine *record = &program->lines[line];
        const uint8_t *bytes = prism_program_line_bytes(program, line);
        uint64_t address = prism_program_line_address(program, line);
        PrismInstruction instruction;
        PrismEncoding encoding;
        uint64_t target;
        if (record->flags & PRISM_LINE_HAS_LABEL && address == runs_into)
            note_way(ways, address, IS_RUN_INTO);
        if (!bytes || record->kind != PRISM_LINE_INSTRUCTION)
            continue;
        if (!machine->has_forms) {
            g_autoptr(GPtrArray) read = prism_document_explain(program, line, program->syntax, 1);
            bool calls = read->len && g_str_has_prefix(((PrismExplanation *)read->pdata[0])->text, "call");
            if (machine->find_target(program, line, &target))
                note_way(ways, target, calls ? IS_CALLED : IS_JUMPED_TO);
            continue;
        }
        if (prism_decode(bytes, record->size, record->mode, address, &instruction, &encoding) != PRISM_OK)
            continue;
        PrismFlow flow = prism_form_meaning(encoding.form)->flow;
        if (instruction.operands[0].kind == PRISM_OPERAND_TARGET && !(record->flags & PRISM_LINE_HAS_PLACEHOLDER))
            note_way(ways, instruction.operands[0].value, flow == PRISM_FLOW_CALL ? IS_CALLED : IS_JUMPED_TO);
        runs_into = flow == PRISM_FLOW_NEXT || flow == PRISM_FLOW_BRANCH ? address + record->size : UINT64_MAX;
    }
    return ways;
}

static unsigned position_of(const PrismProgram *program, const PrismName *name)
{
    return program->lines[name->line].position;
}

static bool labels_code(const PrismName *name)
{
    return name->kind == PRISM_NAME_CODE && name->line != PRISM_NO_LINE;
}

static int by_position(gconstpointer a, gconstpointer b, gpointer program)
{
    return (int)position_of(program, a) - (int)position_of(program, b);
}

GArray *prism_source_functions(const PrismProgram *program)
{
    GArray *functions = g_array_new(FALSE, FALSE, sizeof(PrismName));
    g_autoptr(GHashTable) ways = find_ways(program);
    for (unsigned i = 0; i < program->object->symbols->len; i++) {
        const PrismName *name = &g_array_index(program->object->symbols, PrismName, i);
        unsigned way = GPOINTER_TO_UINT(g_hash_table_lookup(ways, GSIZE_TO_POINTER(name->value)));
        bool is_local = strchr(name->name, '.') || name->name[0] == '@';
        if (labels_code(name) && (name->global || (!is_local && (way & IS_CALLED || !way))))
            g_array_append_vals(functions, name, 1);
    }
    g_array_sort_with_data(functions, by_position, (gpointer)program);
    return functions;
}

bool prism_source_function_extent(const PrismProgram *program, const char *label, PrismName *name, unsigned *end)
{
    if (!prism_program_find_name(program, label, name) || !labels_code(name))
        return false;
    g_autoptr(GArray) functions = prism_source_functions(program);
    *end = program->source->sequence_length;
    for (unsigned i = functions->len; i-- > 0;) {
        const PrismName *next = &g_array_index(functions, PrismName, i);
        if (position_of(program, next) > position_of(program, name) && next->value != name->value)
            *end = position_of(program, next);
    }
    return true;
}
