/* The names of addresses, and of what fixups and branches point to. */
#include "binary/known.h"

enum {
    LONGEST_STRING = 1 << 16
};

static const PrismBinaryFunction *function_starting_at(const PrismBinary *binary, uint64_t address)
{
    const PrismBinaryFunction *function = prism_binary_function_at(binary, address);
    return function && function->address == address ? function : NULL;
}

/* The function that a symbol stands for, in this member or in another. */
static const PrismBinaryFunction *definition(const PrismBinary *binary, const PrismName *symbol)
{
    if (symbol->kind == PRISM_NAME_EXTERNAL)
        symbol = g_hash_table_lookup(binary->globals, symbol->name);
    return symbol && symbol->kind == PRISM_NAME_CODE ? prism_binary_function_at(binary, symbol->value) : NULL;
}

static PrismReferent name_import(const PrismBinary *binary, const PrismFixup *import, PrismReferentKind kind,
                                 uint64_t address)
{
    const PrismName *symbol = prism_object_symbol(binary->object, import->symbol);
    const PrismBinaryFunction *function =
        symbol ? definition(binary, symbol) : function_starting_at(binary, import->addend);
    const char *name = symbol ? symbol->name : function ? function->name : NULL;
    return (PrismReferent){name ? kind : PRISM_REFERS_TO_NOTHING, name, 0, address, function};
}

static PrismReferent name_in_function(const PrismBinary *binary, const PrismBinaryFunction *function, uint64_t address)
{
    const PrismFixup *import = function->is_stub && address == function->address ? stub_import(binary, address) : NULL;
    PrismReferent stub = import ? name_import(binary, import, PRISM_REFERS_TO_STUB, address) : (PrismReferent){0};
    if (stub.kind) {
        stub.function = stub.function ? stub.function : function;
        return stub;
    }
    const PrismName *label = address == function->address ? NULL : symbol_exactly_at(binary, address);
    if (label)
        return (PrismReferent){PRISM_REFERS_TO_LABEL, label->name, 0, address, function};
    return (PrismReferent){PRISM_REFERS_TO_FUNCTION, function->name, address - function->address, function->address,
                           function};
}

/* A slot that the loader fills by name, or one of the GOT that points to something in this file. */
static PrismReferent name_slot(const PrismBinary *binary, const PrismSection *section, uint64_t address)
{
    const PrismFixup *import = code_import_at(binary, address);
    if (import)
        return name_import(binary, import, PRISM_REFERS_TO_SLOT, address);
    if (!g_str_has_prefix(section->name, ".got"))
        return (PrismReferent){0};
    const PrismFixup *fixup = prism_object_fixup_in(binary->object, address, 1);
    if (fixup && fixup->type && fixup->type->kind != PRISM_PUTS_MOVED_ADDRESS)
        return (PrismReferent){0};
    uint64_t pointer = code_pointer_at(binary, address);
    const PrismBinaryFunction *function = pointer ? function_starting_at(binary, pointer) : NULL;
    const PrismName *symbol = pointer ? symbol_exactly_at(binary, pointer) : NULL;
    const char *name = function ? function->name : symbol ? symbol->name : NULL;
    return (PrismReferent){name ? PRISM_REFERS_TO_SLOT : PRISM_REFERS_TO_NOTHING, name, 0, address, function};
}

PrismReferent prism_binary_name_at(const PrismBinary *binary, uint64_t address)
{
    const PrismSection *section = prism_object_section_at(binary->object, address);
    if (!section)
        return (PrismReferent){0};
    const PrismBinaryFunction *function = prism_binary_function_at(binary, address);
    if (function)
        return name_in_function(binary, function, address);
    PrismReferent slot = name_slot(binary, section, address);
    if (slot.kind)
        return slot;

    /* An assembler's label has no size, and reaches to the next; what a linker adds only marks a place. */
    const PrismName *symbol = symbol_before(binary, address);
    uint64_t offset = symbol ? address - symbol->value : 0;
    if (symbol &&
        (offset == 0 || offset < symbol->size || (!symbol->size && !binary->file->is_linked && !section->executable)))
        return (PrismReferent){PRISM_REFERS_TO_DATA, symbol->name, offset, symbol->value};
    return (PrismReferent){PRISM_REFERS_TO_SECTION, section->name, address - section->address, section->address};
}

PrismReferent prism_binary_name_of_fixup(const PrismBinary *binary, const PrismFixup *fixup, unsigned to_end)
{
    const PrismName *symbol = prism_object_symbol(binary->object, fixup->symbol);
    int64_t offset = (uint64_t)fixup->addend + (fixup->is_relative ? to_end : 0);
    if (!symbol)
        return prism_binary_name_at(binary, offset);
    if (symbol->kind == PRISM_NAME_EXTERNAL || symbol->kind == PRISM_NAME_CONSTANT)
        return (PrismReferent){PRISM_REFERS_TO_EXTERNAL, symbol->name, offset, 0, definition(binary, symbol)};

    uint64_t address = (uint64_t)symbol->value + offset;
    if (symbol->role == PRISM_NAMES_SECTION) {
        const PrismSection *section = prism_object_section_at(binary->object, symbol->value);
        if (section && section == prism_object_section_at(binary->object, address))
            return prism_binary_name_at(binary, address);
        return (PrismReferent){PRISM_REFERS_TO_SECTION, symbol->name, offset, symbol->value};
    }
    const PrismBinaryFunction *function = definition(binary, symbol);
    PrismReferentKind kind = !function                                      ? PRISM_REFERS_TO_DATA
                             : function->address == (uint64_t)symbol->value ? PRISM_REFERS_TO_FUNCTION
                                                                            : PRISM_REFERS_TO_LABEL;
    return (PrismReferent){kind, symbol->name, offset, symbol->value, function};
}

PrismReferent prism_binary_destination(const PrismBinary *binary, uint64_t address)
{
    CodeStep step;
    if (!code_read(binary, address, &step) || !code_is_branch(&step))
        return (PrismReferent){0};
    const PrismBinaryFunction *from = prism_binary_function_at(binary, address);
    CodeAim aim = code_aim(binary, &step, 0, from && from->is_stub ? PRISM_EBX : PRISM_NO_REGISTER);
    PrismReferent referent = {0};
    if (aim.fixup) {
        uint64_t field = prism_object_section(binary->object, aim.fixup->section)->address + aim.fixup->offset;
        referent = prism_binary_name_of_fixup(binary, aim.fixup, address + step.length - field);
    } else if (aim.kind == AIM_ADDRESS) {
        referent = prism_binary_name_at(binary, aim.address);
    }
    bool is_known = !aim.is_memory || referent.kind == PRISM_REFERS_TO_SLOT ||
                    (referent.kind == PRISM_REFERS_TO_EXTERNAL && g_str_has_prefix(referent.name, "__imp_"));
    return is_known ? referent : (PrismReferent){0};
}

const char *prism_binary_string_at(const PrismBinary *binary, uint64_t address)
{
    size_t count;
    const char *text = (const char *)prism_object_bytes_at(binary->object, address, &count);
    const char *end = text ? memchr(text, 0, MIN(count, LONGEST_STRING)) : NULL;
    if (!end || end == text || !g_utf8_validate(text, end - text, NULL) || prism_binary_function_at(binary, address) ||
        prism_object_fixup_in(binary->object, address, end - text))
        return NULL;
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        if (!g_unichar_isprint(g_utf8_get_char(at)) && !strchr("\t\n\r\033", *at))
            return NULL;
    }
    /* A small number looks like one or two characters. Compilers keep strings apart from what can be written. */
    const PrismName *symbol = symbol_exactly_at(binary, address);
    bool may_be_number =
        prism_object_section_at(binary->object, address)->writable || (symbol && symbol->size > end - text + 1);
    return end - text <= 2 && may_be_number ? NULL : text;
}
