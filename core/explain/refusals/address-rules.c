#include "explain/refusals/rules.h"

#include "explain/specimen.h"

static bool wants_vector_index(const PrismInstruction *instruction)
{
    return prism_forms[prism_mnemonics[instruction->mnemonic].first_form].vector_index != PRISM_NO_REGISTER;
}

static char *name_register_rule(const PrismInstruction *instruction, const PrismOperand *memory, PrismMode mode)
{
    const PrismRegisterInfo *base = &prism_registers[memory->reg], *index = &prism_registers[memory->index];
    const char *mnemonic = prism_mnemonics[instruction->mnemonic].name;
    if (base->group == PRISM_CLASS_POINTER && memory->index)
        return g_strdup_printf(
            _("An address based on %s cannot have an index: it is a special case of ModRM, with no SIB byte."),
            base->name);
    if (memory->reg && base->group != PRISM_CLASS_POINTER && (base->group != PRISM_CLASS_GENERAL || base->size == 1))
        return g_strdup_printf(_("%s cannot hold an address: a base is a general register of at least 16 bits."),
                               base->name);
    if (prism_forms[prism_mnemonics[instruction->mnemonic].first_form].slots[0].flags & PRISM_SLOT_ONLY_RIP)
        return g_strdup_printf(_("%s takes only a rip-relative address: with any other, the same opcode is a nop."),
                               mnemonic);
    if (wants_vector_index(instruction))
        return g_strdup_printf(
            _("%s needs a vector register as index, with one element for each address, and a base of 32 or 64 bits."),
            mnemonic);
    if (index->group == PRISM_CLASS_VECTOR)
        return g_strdup_printf(_("Only gathers and scatters take a vector register such as %s as index."), index->name);
    if (memory->index && index->group != PRISM_CLASS_NO_INDEX &&
        (index->group != PRISM_CLASS_GENERAL || index->size == 1))
        return g_strdup_printf(_("%s cannot be an index: that is a general register of at least 16 bits."),
                               index->name);
    if (memory->reg && memory->index && base->size != index->size)
        return g_strdup_printf(_("%s and %s differ in size, but an instruction has one address size for both."),
                               base->name, index->name);
    if ((base->size == 2 || index->size == 2) && mode == PRISM_MODE_64)
        return g_strdup(_("64-bit mode has no 16-bit addresses: there, 67 selects 32 bits."));
    if (base->size == 2 || index->size == 2)
        return g_strdup(
            _("A 16-bit address is bx or bp, si or di, or one of each pair: r/m has room for only those eight."));
    if (memory->index && index->number == 4)
        return g_strdup_printf(_("%s cannot be an index: its number, 100, means “no index” in the SIB byte."),
                               index->name);
    if (base->group == PRISM_CLASS_POINTER)
        return g_strdup_printf(_("%s cannot take an address based on %s."), mnemonic, base->name);
    return g_strdup_printf(
        _("No bits name this address: the opcode of %s fixes which registers it uses, and they have one size."),
        mnemonic);
}

char *name_address_rule(const PrismInstruction *instruction, const PrismOperand *memory, PrismMode mode,
                        PrismStatus status)
{
    unsigned size = prism_registers[memory->reg ? memory->reg : memory->index].size;
    switch (status) {
    case PRISM_ERROR_BAD_SCALE:
        if (size == 2)
            return g_strdup(_("A 16-bit address has no SIB byte, and so no scale."));
        if (!memory->index)
            return g_strdup(_("A scale needs an index register to multiply."));
        return g_strdup_printf(_("The scale cannot be %u: its two bits give only 1, 2, 4 or 8."), memory->scale);
    case PRISM_ERROR_DISPLACEMENT_RANGE:
        if (size == 2 || (size == 0 && mode == PRISM_MODE_16))
            return g_strdup(_("The displacement does not fit the 16 bits that a 16-bit address has."));
        if (size == 0 && mode == PRISM_MODE_64)
            return g_strdup(_("A plain address has 32 bits, sign-extended. Only mov to or from al, ax, eax or rax "
                              "takes a 64-bit one; "
                              "otherwise, put the address into a register first."));
        return g_strdup(_("The displacement is too large: it has at most 32 bits, which the processor sign-extends."));
    default: return name_register_rule(instruction, memory, mode);
    }
}
