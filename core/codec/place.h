/* Puts each operand where its form keeps it, and checks that it fits there. Part of encode.c. */
#pragma once

#include "codec/address.h"

STEP PrismStatus place_immediate(Parts *parts, const PrismOperand *operand, const PrismSlot *slot, unsigned shift)
{
    if (UNLIKELY(operand->size && operand->size != slot->size))
        return PRISM_ERROR_WIDTH_MISMATCH;
    /* The processor extends a short field's sign to the operand size. So in 32 bits 0xffffffff is a byte, -1. */
    bool is_extended = slot->flags & PRISM_SLOT_SIGNED;
    unsigned size = is_extended ? parts->form->operand_size : slot->size;
    int64_t value = sign_extend(operand->value, size);
    bool is_provisional = (operand->flags & PRISM_VALUE_IS_SYMBOLIC) && !operand->size;
    if (!fits(operand->value, size) | !fits_signed(value, slot->size) |
        (is_provisional & is_extended & (slot->size == 1)))
        return PRISM_ERROR_IMMEDIATE_RANGE;
    parts->immediates |= zero_extend(value, slot->size) << shift;
    return PRISM_OK;
}

static inline PrismStatus place_constant(const PrismOperand *operand, const PrismSlot *slot)
{
    bool is_it = operand->value == slot->size && !operand->size && !(operand->flags & PRISM_VALUE_IS_SYMBOLIC);
    return is_it ? PRISM_OK : PRISM_ERROR_UNSUPPORTED_FORM;
}

/* The distance itself is known only with the length: see write.h. */
static inline PrismStatus check_branch_width(const Parts *parts, const PrismOperand *operand, const PrismSlot *slot)
{
    if (operand->size && operand->size != slot->size)
        return PRISM_ERROR_WIDTH_MISMATCH;
    bool has_near_form = parts->form->flags & PRISM_FORM_BND;
    return slot->size == 1 && has_near_form && parts->instruction->hints.displacement_size > 1 ? PRISM_ERROR_BAD_HINT
                                                                                               : PRISM_OK;
}

static inline PrismStatus place_rare_operand(Parts *parts, unsigned at)
{
    const PrismOperand *operand = &parts->instruction->operands[at];
    const PrismSlot *slot = &parts->form->slots[at];
    switch (slot->role) {
    case PRISM_ROLE_IS4: parts->immediates |= prism_registers[operand->reg].number << 4; return PRISM_OK;
    case PRISM_ROLE_IMM4:
        parts->immediates |= operand->value & 15;
        return (uint64_t)operand->value < 16 ? PRISM_OK : PRISM_ERROR_IMMEDIATE_RANGE;
    case PRISM_ROLE_CONSTANT: return place_constant(operand, slot);
    case PRISM_ROLE_RELATIVE: return check_branch_width(parts, operand, slot);
    case PRISM_ROLE_SELECTOR: return place_immediate(parts, operand, slot, 8 * slot[1].size);
    case PRISM_ROLE_MOFFS: return place_moffs(parts, operand);
    case PRISM_ROLE_SOURCE:
    case PRISM_ROLE_DESTINATION:
    case PRISM_ROLE_TABLE:
        return place_implied_address(parts, operand, slot->role, at == 0 || !(slot[-1].flags & PRISM_SLOT_MEMORY));
    default: return PRISM_OK;
    }
}

STEP unsigned number_in(const Parts *parts, PrismRole role, unsigned otherwise)
{
    unsigned at = parts->form->operand_in[role];
    unsigned number = prism_registers[parts->instruction->operands[at == PRISM_ANY ? 0 : at].reg].number;
    return at == PRISM_ANY ? otherwise : number;
}

STEP void place_registers(Parts *parts)
{
    const PrismForm *form = parts->form;
    /* A ModRM.reg that holds no operand extends the opcode, or is ignored. */
    unsigned digit = form->digit == PRISM_ANY ? parts->instruction->hints.digit & 7 : form->digit;
    parts->reg = number_in(parts, PRISM_ROLE_REG, digit);
    parts->vvvv = number_in(parts, PRISM_ROLE_VVVV, 0);
    /* "imul rax, 3" is "imul rax, rax, 3": with no operand of its own, r/m repeats reg. */
    unsigned fixed_rm = form->fixed_rm == PRISM_ANY ? number_in(parts, PRISM_ROLE_REG, 0) : form->fixed_rm;
    parts->rm = number_in(parts, PRISM_ROLE_RM, number_in(parts, PRISM_ROLE_OPCODE, fixed_rm));
    parts->mod = MOD_REGISTER;
}

STEP PrismStatus place_memory(Parts *parts, unsigned at)
{
    const PrismOperand *memory = &parts->instruction->operands[at];
    const PrismForm *form = parts->form;
    if (UNLIKELY(memory->broadcast)) {
        bool count_fits =
            memory->broadcast == PRISM_BROADCAST_ANY || memory->broadcast * form->broadcast == form->slots[at].size;
        if (!count_fits || (memory->size && memory->size != form->broadcast))
            return PRISM_ERROR_BAD_BROADCAST;
        parts->broadcast = true;
    }
    return place_address(parts, memory);
}

STEP PrismStatus place_operands(Parts *parts)
{
    const PrismForm *form = parts->form;
    const PrismOperand *operands = parts->instruction->operands;
    PrismStatus status;
    place_registers(parts);

    unsigned in_rm = form->operand_in[PRISM_ROLE_RM];
    if (in_rm != PRISM_ANY && operands[in_rm].kind == PRISM_OPERAND_MEMORY &&
        UNLIKELY(status = place_memory(parts, in_rm)))
        return refuse(parts, in_rm, status);

    unsigned shift = 0;
    for (unsigned others = form->other_operands; others; others &= others - 1) {
        unsigned at = __builtin_ctz(others);
        if (LIKELY(form->slots[at].role == PRISM_ROLE_IMMEDIATE)) {
            status = place_immediate(parts, &operands[at], &form->slots[at], shift);
            shift += 8 * form->slots[at].size;
        } else {
            status = place_rare_operand(parts, at);
        }
        if (UNLIKELY(status))
            return refuse(parts, at, status);
    }
    return PRISM_OK;
}
