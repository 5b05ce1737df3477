/* Stubs: the entries of a PLT, and the jumps through a PE file's import table. Each linker shapes them in its own way,
 * but all jump through a slot, whose fixup names the import. */
#include "binary/known.h"

enum {
    STUB_ALIGNMENT = 8,
    MOST_BEFORE_JUMP = 2, /* endbr64, and mold's `mov r11d, index` */
};

const PrismFixup *stub_import(const PrismBinary *binary, uint64_t address)
{
    CodeStep step;
    for (unsigned i = 0; i <= MOST_BEFORE_JUMP && code_read(binary, address, &step); i++, address += step.length) {
        if (step.flow == PRISM_FLOW_JUMP) {
            CodeAim aim = code_aim(binary, &step, 0, PRISM_EBX);
            return aim.kind == AIM_ADDRESS && aim.is_memory ? code_import_at(binary, aim.address) : NULL;
        }
        bool sets_index = step.instruction.mnemonic == PRISM_MOV && step.instruction.operands[0].reg == PRISM_R11D;
        if (!code_is_landing(&step) && !sets_index)
            break;
    }
    return NULL;
}

const char *stub_import_name(const PrismBinary *binary, const PrismFixup *import)
{
    const PrismName *symbol = prism_object_symbol(binary->object, import->symbol);
    symbol = symbol ? symbol : symbol_exactly_at(binary, import->addend);
    return symbol ? symbol->name : NULL;
}

void stub_name(PrismBinary *binary, FunctionStart *start)
{
    const PrismFixup *import = stub_import(binary, start->address);
    if (!import)
        return;
    const char *name = stub_import_name(binary, import);
    const char *suffix = binary->file->format == PRISM_FORMAT_ELF ? "@plt" : "";
    g_autofree char *made = name ? g_strconcat(name, suffix, NULL)
                                 : g_strdup_printf("sub_%" G_GINT64_MODIFIER "x%s", import->addend, suffix);
    start->name = g_string_chunk_insert(binary->made_names, made);
    start->is_stub = true;
}

/* A PLT for lazy binding starts by pushing the GOT's second slot. */
bool stubs_start_at(const PrismBinary *binary, uint64_t address)
{
    CodeStep step;
    if (stub_import(binary, address))
        return true;
    return code_read(binary, address, &step) && step.instruction.mnemonic == PRISM_PUSH &&
           code_aim(binary, &step, 0, PRISM_EBX).address == binary->file->got + binary->mode / 8;
}

void stubs_add(PrismBinary *binary, PrismExtent table, GArray *starts)
{
    const PrismSection *section = prism_object_section_at(binary->object, table.address);
    uint64_t end = table.address + MIN(table.size, section->address + section->size - table.address);
    FunctionStart start = {table.address, .name = section->name, .is_stub = true};
    stub_name(binary, &start);
    CodeStep step;
    for (uint64_t address = table.address; address < end && code_read(binary, address, &step);) {
        address += step.length;
        if (step.flow != PRISM_FLOW_JUMP)
            continue;
        address = code_skip_padding(binary, MIN(address, end), end);
        FunctionStart next = {address};
        if (address < end && address % STUB_ALIGNMENT == 0)
            stub_name(binary, &next);
        if (next.is_stub) {
            start.size = address - start.address;
            g_array_append_val(starts, start);
            start = next;
        }
    }
    start.size = end - start.address;
    g_array_append_val(starts, start);
}
