/* Puts each operand where its form keeps it, and checks that it fits there. */
#pragma once

#include "codec/address.h"

STEP PrismStatus place_immediate(Parts *parts, const PrismOperand *operand, const PrismSlot *slot, unsigned shift)
{
    if (UNLIKELY(operand->size) && operand->size != slot->size)
        return fits(operand->value, operand->size) ? PRISM_ERROR_WIDTH_MISMATCH : PRISM_ERROR_IMMEDIATE_RANGE;

    /* The processor extends a short field's sign to the operand size. So in 32 bits 0xffffffff is a byte, -1. */
    bool is_extended = slot->flags & PRISM_SLOT_SIGNED;
    if (UNLIKELY(!fits_signed(operand->value, slot->size))) {
        unsigned size = is_extended ? parts->form->operand_size : slot->size;
        if (!fits(operand->value, size) || !fits_signed(sign_extend(operand->value, size), slot->size))
            return PRISM_ERROR_IMMEDIATE_RANGE;
    }
    if (RARELY(parts->request, operand->flags & PRISM_VALUE_IS_SYMBOLIC) && !operand->size && is_extended &&
        slot->size == 1)
        return PRISM_ERROR_IMMEDIATE_RANGE;
    parts->immediates |=
        parts->request->is_ordinary ? (uint64_t)operand->value : zero_extend(operand->value, slot->size) << shift;
    return PRISM_OK;
}

STEP PrismStatus place_constant(const PrismOperand *operand, const PrismSlot *slot)
{
    bool is_it = operand->value == slot->size && !operand->size && !(operand->flags & PRISM_VALUE_IS_SYMBOLIC);
    return is_it ? PRISM_OK : PRISM_ERROR_UNSUPPORTED_FORM;
}

/* The distance itself is known only with the length: see write.h. */
STEP PrismStatus check_branch_width(const Parts *parts, const PrismOperand *operand, const PrismSlot *slot)
{
    if (operand->size && operand->size != slot->size)
        return PRISM_ERROR_WIDTH_MISMATCH;
    bool has_near_form = parts->form->flags & PRISM_FORM_BND;
    return slot->size == 1 && has_near_form && ASKED(parts, hints.displacement_size) > 1 ? PRISM_ERROR_BAD_HINT
                                                                                         : PRISM_OK;
}

STEP PrismStatus place_rare_operand(Parts *parts, unsigned at)
{
    const PrismOperand *operand = &parts->request->instruction->operands[at];
    const PrismSlot *slot = &parts->form->slots[at];
    bool follows_immediate = at > 0 && slot[-1].role == PRISM_ROLE_IMMEDIATE;
    switch (slot->role) {
    case PRISM_ROLE_IS4: parts->immediates |= prism_registers[operand->reg].number << 4; return PRISM_OK;
    case PRISM_ROLE_IMM4:
        parts->immediates |= operand->value & 15;
        return (uint64_t)operand->value < 16 ? PRISM_OK : PRISM_ERROR_IMMEDIATE_RANGE;
    case PRISM_ROLE_IMMEDIATE: return place_immediate(parts, operand, slot, follows_immediate ? 8 * slot[-1].size : 0);
    case PRISM_ROLE_SELECTOR: return place_immediate(parts, operand, slot, 8 * slot[1].size);
    case PRISM_ROLE_CONSTANT: return place_constant(operand, slot);
    case PRISM_ROLE_MOFFS: return place_moffs(parts, operand);
    case PRISM_ROLE_FIXED: return PRISM_OK;
    default: return place_implied_address(parts, operand, slot->role, at == 0 || !(slot[-1].flags & PRISM_SLOT_MEMORY));
    }
}

STEP PrismStatus place_memory(Parts *parts, const PrismOperand *memory)
{
    const PrismForm *form = parts->form;
    if (RARELY(parts->request, memory->broadcast)) {
        unsigned whole = form->slots[form->pattern.in_rm].size;
        bool count_fits = memory->broadcast == PRISM_BROADCAST_ANY || memory->broadcast * form->broadcast == whole;
        if (!count_fits || (memory->size && memory->size != form->broadcast))
            return PRISM_ERROR_BAD_BROADCAST;
    }
    return place_address(parts, memory);
}

STEP bool has_modrm_address(const Request *request, const PrismForm *form)
{
    return request->memory && (request->is_ordinary || form->flags & PRISM_FORM_MODRM);
}

STEP PrismStatus place_operands(Parts *parts)
{
    const Request *request = parts->request;
    const PrismPattern *pattern = &parts->form->pattern;
    PrismStatus status;
    parts->reg = (uint8_t)(request->numbers >> 8 * pattern->in_reg);
    parts->rm = (uint8_t)(request->numbers >> 8 * pattern->in_rm);
    parts->vvvv = (uint8_t)(request->numbers >> 8 * pattern->in_vvvv);
    parts->mod = MOD_REGISTER;
    if (ASKED(parts, hints.flags) & PRISM_HINT_DIGIT)
        parts->reg = ASKED(parts, hints.digit);

    if (has_modrm_address(request, parts->form) && UNLIKELY(status = place_memory(parts, request->memory)))
        return refuse(parts, pattern->in_rm, status);
    if (request->value && (request->is_ordinary || pattern->in_value != PRISM_SPARE_OPERAND)) {
        const PrismSlot *slot = &parts->form->slots[pattern->in_value];
        status = RARELY(request, slot->role == PRISM_ROLE_RELATIVE) ? check_branch_width(parts, request->value, slot)
                                                                    : place_immediate(parts, request->value, slot, 0);
        if (UNLIKELY(status))
            return refuse(parts, pattern->in_value, status);
    }
    for (unsigned rare = pattern->rare_operands; RARELY(request, rare); rare &= rare - 1)
        if ((status = place_rare_operand(parts, __builtin_ctz(rare))))
            return refuse(parts, __builtin_ctz(rare), status);

    if (FORM_HAS(parts, PRISM_FORM_IMPLIES_TEN))
        parts->immediates = 10;
    if (RARELY(request, parts->form->map == PRISM_MAP_3DNOW))
        parts->immediates = parts->form->opcode;
    return PRISM_OK;
}
