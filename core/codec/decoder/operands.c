/* Takes each operand from where its form keeps it. */
#include "codec/decoder/decoding.h"

/* The register's number, with all the bits that the prefix has for its role. */
static unsigned whole_number(const Decoding *decoding, PrismRole role)
{
    switch (role) {
    case PRISM_ROLE_REG: return decoding->reg + decoding->reg_high;
    case PRISM_ROLE_RM: return decoding->rm + decoding->rm_high;
    case PRISM_ROLE_OPCODE: return decoding->opcode % 8 + decoding->rm_high;
    default: return decoding->mode == PRISM_MODE_64 ? decoding->vvvv : decoding->vvvv % 8;
    }
}

/* Some classes ignore bits that they have no use for. The others fault on a number that they lack. */
static unsigned register_number(const Decoding *decoding, const PrismSlot *slot)
{
    unsigned number = whole_number(decoding, slot->role);
    switch (prism_registers[slot->reg].group) {
    case PRISM_CLASS_VECTOR:
        if (decoding->space != PRISM_SPACE_EVEX)
            return number % 16;
        /* In r/m, a vector's fifth bit is not B4 but X, which is idle without an index. */
        return slot->role == PRISM_ROLE_RM ? number % 16 + (decoding->index_high & 8 ? 16 : 0) : number;
    case PRISM_CLASS_MASK: return slot->role == PRISM_ROLE_RM ? number % 8 : number;
    case PRISM_CLASS_SEGMENT:
    case PRISM_CLASS_MMX:
    case PRISM_CLASS_X87: return number % 8;
    default: return number;
    }
}

static PrismStatus read_register(Decoding *decoding, const PrismSlot *slot, bool is_destination, PrismOperand *operand)
{
    unsigned number = register_number(decoding, slot);
    unsigned reg = slot->reg + number;
    bool exists =
        prism_registers[reg].group == prism_registers[slot->reg].group && prism_registers[reg].number == number;
    if (!exists || !is_usable_register(reg, decoding->encoding->form, is_destination)) {
        bool is_in_prefix = slot->role == PRISM_ROLE_VVVV || number >= 8;
        unsigned offset = is_in_prefix ? decoding->encoding->prefix_count : prism_modrm_offset(decoding->encoding);
        return reject(decoding, offset, PRISM_ERROR_BAD_REGISTER);
    }
    /* Without REX, REX2 or EVEX, byte registers 4 to 7 are ah, ch, dh and bh. */
    if (prism_register_needs_bare_rex(reg) && !decoding->encoding->extension_size)
        reg = PRISM_AH + number - 4;
    *operand = (PrismOperand){PRISM_OPERAND_REGISTER, .reg = reg};
    return PRISM_OK;
}

/* SIB and the displacement stand before the immediates, whichever operand they belong to. */
static void read_memory(Decoding *decoding, PrismOperand *operands)
{
    const PrismForm *form = decoding->encoding->form;
    unsigned at = form->operand_in[PRISM_ROLE_RM];
    if (at != PRISM_ANY && decoding->mod != MOD_REGISTER && !(form->flags & PRISM_FORM_IGNORES_MOD)) {
        operands[at] = (PrismOperand){PRISM_OPERAND_MEMORY, form->slots[at].size};
        read_address(decoding, form->vector_index, &operands[at]);
    } else if (form->operand_in[PRISM_ROLE_MOFFS] != PRISM_ANY) {
        at = form->operand_in[PRISM_ROLE_MOFFS];
        operands[at] = (PrismOperand){PRISM_OPERAND_MEMORY, form->slots[at].size};
        read_moffs(decoding, &operands[at]);
    }
}

/* An operand that is not in ModRM, vvvv or the opcode. `end` is the address after the instruction. */
static PrismOperand other_operand(const Decoding *decoding, const PrismSlot *slot, uint64_t immediates, uint64_t end)
{
    uint64_t stored = immediates >> 8 * slot->offset;
    switch (slot->role) {
    case PRISM_ROLE_IMMEDIATE:
        if (slot->flags & PRISM_SLOT_SIGNED)
            return (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = sign_extend(stored, slot->size)};
        return (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = zero_extend(stored, slot->size)};
    case PRISM_ROLE_RELATIVE:
        return (PrismOperand){PRISM_OPERAND_TARGET, .value = end + sign_extend(stored, slot->size)};
    case PRISM_ROLE_SELECTOR: return (PrismOperand){PRISM_OPERAND_SELECTOR, .value = zero_extend(stored, slot->size)};
    case PRISM_ROLE_CONSTANT: return (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = slot->size};
    case PRISM_ROLE_IMM4: return (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = bits_of(stored, 0, 4)};
    case PRISM_ROLE_FIXED: return (PrismOperand){PRISM_OPERAND_REGISTER, .reg = slot->reg};
    case PRISM_ROLE_IS4: {
        unsigned number = bits_of(stored, 4, decoding->mode == PRISM_MODE_64 ? 4 : 3);
        return (PrismOperand){PRISM_OPERAND_REGISTER, .reg = slot->reg + number};
    }
    default: {
        unsigned base = prism_general_register(decoding->address_size, prism_implied_base(slot->role));
        unsigned segment = slot->role == PRISM_ROLE_DESTINATION ? PRISM_ES : PRISM_NO_REGISTER;
        return (PrismOperand){PRISM_OPERAND_MEMORY, slot->size, base, .segment = segment};
    }
    }
}

/* MPX has no 16-bit addresses, and three of its instructions none from rip. */
static bool is_bad_mpx_address(const Decoding *decoding, const PrismInstruction *instruction)
{
    const PrismForm *form = decoding->encoding->form;
    if (!(form->flags & PRISM_FORM_NO_WIDE_ADDRESS) || !has_memory_in_rm(instruction, form))
        return false;
    unsigned base = instruction->operands[form->operand_in[PRISM_ROLE_RM]].reg;
    return decoding->address_size == 2 || (form->flags & PRISM_FORM_NO_RIP && base == PRISM_RIP);
}

PrismStatus read_operands(Decoding *decoding, uint64_t address, PrismInstruction *instruction)
{
    PrismEncoding *encoding = decoding->encoding;
    const PrismForm *form = encoding->form;
    if (form->flags & PRISM_FORM_NO_WIDE_ADDRESS && decoding->mode == PRISM_MODE_64)
        decoding->address_size = 8;
    encoding->modrm_size = form->flags & PRISM_FORM_MODRM ? 1 : 0;
    decoding->at += encoding->modrm_size;
    read_memory(decoding, instruction->operands);

    uint64_t immediates = load_little_endian(encoding->bytes + decoding->at);
    encoding->immediate_size = form->map == PRISM_MAP_3DNOW ? 1 : form->immediate_size;
    decoding->at += encoding->immediate_size;
    if (is_bad_mpx_address(decoding, instruction))
        return reject(decoding, prism_modrm_offset(encoding), PRISM_ERROR_BAD_BASE);

    for (unsigned at = 0; at < form->operand_count; at++) {
        const PrismSlot *slot = &form->slots[at];
        PrismOperand *operand = &instruction->operands[at];
        if (operand->kind == PRISM_OPERAND_MEMORY)
            continue;
        if (slot->role > PRISM_ROLE_OPCODE)
            *operand = other_operand(decoding, slot, immediates, address + decoding->at);
        else if (read_register(decoding, slot, at == 0, operand) != PRISM_OK)
            return PRISM_ERROR_BAD_REGISTER;
    }
    return PRISM_OK;
}
