/* What a linker and MASM's `assume` make of DOS segments: groups, segment values, overrides and far branches. */
#include "assemble/assembly.h"

#include "object/segments.h"
#include "text/spelling.h"

#include <glib/gi18n-lib.h>

static bool is_segment_value(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_SEGMENT || (symbol->kind == SYMBOL_MEASURE && symbol->value == PRISM_MEASURE_SEGMENT);
}

/* A .com file has no room for fixups, so a program that uses a segment's value is an .exe even with `org 100h`. */
static void take_origin_of_com(PrismAssembly *assembly)
{
    for (uint32_t id = 0; !assembly->is_tiny && id < assembly->symbols.count; id++) {
        const Symbol *symbol = &assembly->symbols.all[id];
        if (is_segment_value(symbol) && symbol->flags & (SYMBOL_USED | SYMBOL_HIDDEN))
            return;
    }
    PrismObject *object = assembly->object;
    for (unsigned i = 0; !object->has_origin && i < assembly->sections->len; i++) {
        const Section *section = assembly_section(assembly, i);
        uint32_t origin = section->segment.origin;
        if (origin == PRISM_BOOT_ADDRESS ? section->has_code
                                         : origin == PRISM_COM_ADDRESS && (section->has_code || assembly->is_tiny)) {
            object->has_origin = true;
            object->origin = origin;
        }
    }
}

void segments_settle(PrismAssembly *assembly)
{
    PrismObject *object = assembly->object;
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < assembly->sections->len; i++) {
        Section *section = assembly_section(assembly, i);
        if (section->group && !g_hash_table_contains(groups, section->group))
            g_hash_table_insert(groups, section->group, GUINT_TO_POINTER(i));
        section->segment.group = section->group ? GPOINTER_TO_UINT(g_hash_table_lookup(groups, section->group)) : i;
        prism_object_section(object, i)->segment = section->segment;
        prism_object_section(object, i)->kind = section->kind;
    }
    if (g_hash_table_size(groups) > 0)
        take_origin_of_com(assembly);
    object->is_exe = g_hash_table_size(groups) > 0 && !object->has_origin && !assembly->is_tiny;
    object->is_com = object->has_origin ? object->origin == PRISM_COM_ADDRESS : assembly->is_tiny;
    object->load_segment = !object->is_exe ? PRISM_COM_SEGMENT : assembly->options.for_running ? PRISM_EXE_SEGMENT : 0;
}

uint16_t segments_value(const PrismAssembly *assembly, unsigned section)
{
    const Section *found = assembly_section(assembly, section);
    return found->is_fixed ? found->paragraph : prism_segments_value(assembly->object, found->segment.frame);
}

static const Assumption *assumption_at(const PrismAssembly *assembly, unsigned line)
{
    const Assumption *all = (const Assumption *)(void *)assembly->assumptions->data;
    unsigned low = 0;
    for (unsigned high = assembly->assumptions->len; low < high;) {
        unsigned middle = (low + high) / 2;
        if (all[middle].position <= line_position(assembly, line))
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &all[low - 1] : NULL;
}

/* The register through which MASM reaches a variable, or none if no `assume` says that one does. */
static PrismRegister find_register(const PrismAssembly *assembly, const Assumption *assumed, const Section *code,
                                   const PrismOperand *memory, unsigned group)
{
    const PrismRegister order[] = {prism_default_segment(memory), PRISM_DS, PRISM_SS, PRISM_ES, PRISM_FS, PRISM_GS};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        unsigned section = assumed->sections[order[i] - PRISM_ES];
        if (section != NO_SECTION && assembly_section(assembly, section)->segment.group == group)
            return order[i];
    }
    return code->segment.group == group ? PRISM_CS : PRISM_NO_REGISTER;
}

static void add_override(const PrismAssembly *assembly, const Section *code, unsigned line, PrismOperand *memory,
                         const Symbol *label)
{
    const Assumption *assumed = assumption_at(assembly, line);
    const Section *home = assembly_section(assembly, label->section);
    if (!assumed || !assumed->is_made || !home->group || label->kind != SYMBOL_LABEL)
        return;
    PrismRegister reg = find_register(assembly, assumed, code, memory, home->segment.group);
    if (reg != prism_default_segment(memory))
        memory->segment = reg;
}

static bool aim_branch(const PrismAssembly *assembly, const Section *section, PrismInstruction *branch,
                       const Symbol *label, PrismSpan span, PrismDiagnostic *error)
{
    bool is_known = label && label->kind == SYMBOL_LABEL;
    bool leaves = is_known && assembly_section(assembly, label->section)->segment.frame != section->segment.frame;
    bool is_far = label && label->flags & SYMBOL_FAR && !branch->operands[0].size &&
                  (branch->mnemonic == PRISM_CALL || (branch->mnemonic == PRISM_JMP && leaves));
    if (is_far) {
        branch->mnemonic = prism_far_branch(branch->mnemonic);
        branch->operands[1] = (PrismOperand){PRISM_OPERAND_IMMEDIATE, .flags = PRISM_VALUE_IS_SYMBOLIC,
                                             .value = branch->operands[0].value};
        branch->operands[0] =
            (PrismOperand){PRISM_OPERAND_SELECTOR, .value = is_known ? segments_value(assembly, label->section) : 0};
        branch->operand_count = 2;
        return true;
    }
    branch->operands[0].value = (uint64_t)branch->operands[0].value + section->segment.frame;
    return !leaves || prism_diagnostic_set(error, span,
                                           _("'%s' is in another segment, which only a jump or call with 'far ptr' "
                                             "reaches"),
                                           label->name);
}

bool segments_apply(const PrismAssembly *assembly, const Section *section, unsigned line, ResolvedPiece *resolved,
                    PrismDiagnostic *error)
{
    const PrismStatement *written = &resolved->written.statement;
    PrismInstruction *instruction = &resolved->instruction;
    for (unsigned i = 0; i < written->instruction.operand_count; i++) {
        PrismOperand *operand = &instruction->operands[i];
        PrismSpan span;
        const Symbol *label = variables_find(assembly, prism_statement_expression(written, i), &span);
        if (operand->kind == PRISM_OPERAND_TARGET)
            return aim_branch(assembly, section, instruction, label, span, error);
        if (!label || !(operand->flags & PRISM_VALUE_IS_SYMBOLIC))
            continue;
        if (operand->kind == PRISM_OPERAND_MEMORY && !operand->segment && instruction->mnemonic != PRISM_LEA)
            add_override(assembly, section, line, operand, label);
        /* The parser gave `call far ptr label` the segment of a .com program. */
        if (instruction->operands[0].kind == PRISM_OPERAND_SELECTOR && written->symbolic == 1 << 1 &&
            instruction->operands[0].value == PRISM_COM_SEGMENT && label->kind == SYMBOL_LABEL)
            instruction->operands[0].value = segments_value(assembly, label->section);
    }
    return true;
}

/* The segment that a field of two bytes holds, or that a far pointer of four holds in its upper half. */
static const Symbol *find_segment(const PrismAssembly *assembly, const PrismExpression *expression, unsigned width)
{
    PrismValue value;
    if (width == 4 && prism_expression_evaluate(assembly->pool, expression, (PrismPlace){0}, &value, NULL) &&
        value.addresses == 1) {
        const Symbol *label = variables_find(assembly, *expression, NULL);
        return label && label->kind == SYMBOL_LABEL ? label : NULL;
    }
    uint32_t id;
    for (uint32_t cursor = 0;
         width == 2 && prism_expression_next_symbol(assembly->pool, expression, &cursor, &id, NULL);) {
        const Symbol *symbol = symbols_follow(&assembly->symbols, id);
        if (is_segment_value(symbol))
            return symbol->kind == SYMBOL_MEASURE ? symbols_follow(&assembly->symbols, symbol->of) : symbol;
    }
    return NULL;
}

static void add_fixup(PrismAssembly *assembly, const Symbol *segment, uint64_t address)
{
    if (assembly->object->is_exe && segment && !assembly_section(assembly, segment->section)->is_fixed)
        g_array_append_val(assembly->object->segment_fixups, address);
}

void segments_emit_value(PrismAssembly *assembly, const Section *section, const Piece *piece, uint8_t *out)
{
    const Symbol *segment = find_segment(assembly, &piece_value(assembly, piece)->expression, piece->size);
    if (segment && piece->size == 4)
        store_number(out + 2, segments_value(assembly, segment->section), 2, (PrismSpan){0}, NULL);
    add_fixup(assembly, segment, section->address + piece_offset(piece) + piece->size - 2);
}

/* An immediate and a selector are both an instruction's last field. */
void segments_emit_instruction(PrismAssembly *assembly, const ResolvedPiece *resolved)
{
    const PrismStatement *written = &resolved->written.statement;
    unsigned last = MAX(written->instruction.operand_count, 1) - 1;
    PrismExpression expression = prism_statement_expression(written, last);
    uint64_t field = resolved->address + resolved->encoding.length - 2;
    if (resolved->instruction.operands[0].kind == PRISM_OPERAND_SELECTOR)
        add_fixup(assembly, find_segment(assembly, &expression, 4), field);
    else if (resolved->instruction.operands[last].kind == PRISM_OPERAND_IMMEDIATE)
        add_fixup(assembly, find_segment(assembly, &expression, 2), field);
}

void segments_check_sizes(PrismAssembly *assembly)
{
    for (unsigned i = 0; assembly->object->is_exe && !assembly->problems.error_count && i < assembly->sections->len;
         i++) {
        const Section *section = assembly_section(assembly, i);
        uint64_t start = section->segment.is_stack ? 0 : section_start(section);
        if (section->group && start + section_size(section) > PRISM_SEGMENT_SIZE)
            prism_problems_say(&assembly->problems, section->line, PRISM_SEVERITY_ERROR,
                               _("the segment '%s' is larger than the 64 KiB that an offset reaches"), section->name);
    }
}
