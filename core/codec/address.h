/* A memory operand becomes mod, r/m, SIB and a displacement. */
#pragma once

#include "codec/parts.h"

/* mod 00 has no displacement, 01 a signed byte, 10 a full one. */
STEP void choose_displacement(Parts *parts, const PrismOperand *memory, bool cannot_be_absent, unsigned full_size)
{
    unsigned wanted = ASKED(parts, hints.displacement_size);
    int64_t full = parts->displacement;
    int64_t byte = full;
    bool is_full = (wanted > 1) | RARELY(parts->request, memory->flags & PRISM_VALUE_IS_SYMBOLIC);
    if (parts->form->space == PRISM_SPACE_EVEX) {
        /* EVEX's byte counts whole operands, so that it reaches further. */
        unsigned step = RARELY(parts->request, memory->broadcast) ? parts->form->broadcast : parts->form->disp8_scale;
        is_full |= (full & (step - 1)) != 0;
        byte = full >> __builtin_ctz(step);
    }
    is_full |= byte != (int8_t)byte;
    bool is_present = is_full | (full != 0) | cannot_be_absent | (wanted == 1);
    parts->mod = is_present + is_full;
    parts->displacement_size = is_present + is_full * (full_size - 1);
    parts->displacement = pick(is_full, full, byte);
}

/* Sixteen-bit addresses have no SIB byte: r/m picks one of eight fixed sums. */
STEP PrismStatus place_address_16(Parts *parts, const PrismOperand *memory)
{
    if (memory->scale > 1)
        return PRISM_ERROR_BAD_SCALE;
    if (FORM_HAS(parts, PRISM_FORM_NEEDS_SIB | PRISM_FORM_NO_WIDE_ADDRESS))
        return parts->form->vector_index && !memory->reg ? PRISM_ERROR_BAD_INDEX : PRISM_ERROR_BAD_BASE;
    if (ASKED(parts, hints.flags) & PRISM_HINT_SIB || ASKED(parts, hints.displacement_size) == 4)
        return PRISM_ERROR_BAD_HINT;
    if (!memory->reg && !memory->index) {
        parts->rm = RM_16_NO_BASE;
        parts->displacement_size = 2;
        return PRISM_OK;
    }
    for (unsigned rm = 0; rm < 8; rm++) {
        const uint8_t *sum = addresses_16[rm];
        if ((sum[0] == memory->reg && sum[1] == memory->index) || (sum[0] == memory->index && sum[1] == memory->reg)) {
            parts->rm = rm;
            choose_displacement(parts, memory, rm == RM_16_NO_BASE, 2);
            return PRISM_OK;
        }
    }
    unsigned base = memory->reg;
    bool base_is_good = !base || base == PRISM_BX || base == PRISM_BP || base == PRISM_SI || base == PRISM_DI;
    return base_is_good ? PRISM_ERROR_BAD_INDEX : PRISM_ERROR_BAD_BASE;
}

/* `first` is rax or eax. */
STEP PrismStatus place_index(Parts *parts, const PrismOperand *memory, unsigned first)
{
    bool has_index = memory->index;
    unsigned scales = pick(has_index, 1 << 0 | 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8, 1 << 0 | 1 << 1);
    if (UNLIKELY(memory->scale > 8 || !(scales >> memory->scale & 1)))
        return PRISM_ERROR_BAD_SCALE;
    parts->scale_bits = 31 - __builtin_clz(memory->scale | 1);
    parts->has_sib = has_index;

    if (RARELY(parts->request, parts->form->vector_index)) {
        parts->index = memory->index - parts->form->vector_index;
        return parts->index < (parts->form->space == PRISM_SPACE_EVEX ? 32 : 16) ? PRISM_OK : PRISM_ERROR_BAD_INDEX;
    }
    /* Index 100 means "none", which rules out rsp. r12 is 1100: REX.X tells it apart. */
    has_index &= !RARELY(parts->request, memory->index == (first == PRISM_RAX ? PRISM_RIZ : PRISM_EIZ));
    parts->index = pick(has_index, memory->index - first, SIB_NO_INDEX);
    return LIKELY(parts->index < 16 && memory->index != first + SIB_NO_INDEX) ? PRISM_OK : PRISM_ERROR_BAD_INDEX;
}

/* No base, or rip: both are mod 00 with base 101, and always have four bytes of displacement. */
STEP PrismStatus place_without_base(Parts *parts, const PrismOperand *memory)
{
    parts->rm = RM_NO_BASE;
    parts->displacement_size = 4;
    if (!memory->reg) {
        /* 64-bit mode took the short spelling for rip-relative addresses; "no base" in a SIB byte is left. */
        parts->has_sib |= parts->request->mode == PRISM_MODE_64;
        return PRISM_OK;
    }
    if (!is_instruction_pointer(memory->reg) || FORM_HAS(parts, PRISM_FORM_NEEDS_SIB | PRISM_FORM_NO_RIP))
        return PRISM_ERROR_BAD_BASE;
    return memory->index ? PRISM_ERROR_BAD_INDEX : parts->has_sib ? PRISM_ERROR_BAD_HINT : PRISM_OK;
}

STEP PrismStatus place_address_32(Parts *parts, const PrismOperand *memory)
{
    unsigned first = parts->address_size == 8 ? PRISM_RAX : PRISM_EAX;
    PrismStatus status = place_index(parts, memory, first);
    if (UNLIKELY(status))
        return status;
    if (UNLIKELY(ASKED(parts, hints.displacement_size) == 2))
        return PRISM_ERROR_BAD_HINT;
    parts->has_sib |= FORM_HAS(parts, PRISM_FORM_NEEDS_SIB) || ASKED(parts, hints.flags) & PRISM_HINT_SIB;

    unsigned base = memory->reg - first;
    if (UNLIKELY(base >= 16))
        return parts->request->is_ordinary && memory->reg != PRISM_RIP ? PRISM_ERROR_BAD_BASE
                                                                       : place_without_base(parts, memory);
    parts->rm = base;
    /* r/m 100 means "a SIB byte follows", so rsp and r12 can be a base only through one. */
    parts->has_sib |= (base & 7) == RM_SIB;
    /* Base 101 with mod 00 means "no base", so rbp and r13 need a displacement, even one of 0. */
    choose_displacement(parts, memory, (base & 7) == RM_NO_BASE, 4);
    return PRISM_OK;
}

/* The registers of an address set its size. Without any, the instruction or the mode does. */
STEP PrismStatus settle_address_size(Parts *parts, const PrismOperand *memory)
{
    PrismMode mode = parts->request->mode;
    unsigned reg = memory->reg || parts->form->vector_index ? memory->reg : memory->index;
    unsigned size = prism_registers[reg].size;
    if (LIKELY(size == parts->address_size))
        return PRISM_OK;
    if (!reg) {
        if (parts->address_size == 2 && FORM_HAS(parts, PRISM_FORM_NEEDS_SIB) && !ASKED(parts, address_size))
            parts->address_size = 4;
        return PRISM_OK;
    }
    if (size == 2 && mode == PRISM_MODE_64 && prism_registers[reg].group == PRISM_CLASS_GENERAL)
        return PRISM_ERROR_WRONG_MODE;
    bool is_fixed = ASKED(parts, address_size) || parts->form->address_size ||
                    (FORM_HAS(parts, PRISM_FORM_NO_WIDE_ADDRESS) && mode == PRISM_MODE_64);
    if (is_fixed || size != other_address_size(mode))
        return memory->reg ? PRISM_ERROR_BAD_BASE : PRISM_ERROR_BAD_INDEX;
    parts->address_size = size;
    return PRISM_OK;
}

STEP PrismStatus place_segment(Parts *parts, const PrismOperand *memory)
{
    if (LIKELY(!memory->segment))
        return PRISM_OK;
    if (memory->segment != prism_default_segment(memory))
        parts->segment = memory->segment;
    bool has_two = ASKED(parts, segment) && ASKED(parts, segment) != memory->segment;
    return has_two || prism_registers[memory->segment].group != PRISM_CLASS_SEGMENT ? PRISM_ERROR_BAD_SEGMENT
                                                                                    : PRISM_OK;
}

STEP PrismStatus place_address(Parts *parts, const PrismOperand *memory)
{
    PrismStatus status = PRISM_OK;
    if (!parts->request->is_ordinary &&
        ((status = settle_address_size(parts, memory)) || (status = place_segment(parts, memory))))
        return status;

    parts->mod = MOD_NO_DISPLACEMENT;
    parts->displacement = sign_extend(memory->value, parts->address_size);
    status = RARELY(parts->request, parts->address_size == 2) ? place_address_16(parts, memory)
                                                              : place_address_32(parts, memory);

    /* Narrower addresses wrap around, so 0xffffffff and -1 are one displacement there. */
    bool in_range = parts->address_size == 8 ? fits_signed(memory->value, 4) : fits(memory->value, parts->address_size);
    return LIKELY(status || in_range) || RARELY(parts->request, is_relative_to_end(memory))
               ? status
               : PRISM_ERROR_DISPLACEMENT_RANGE;
}

/* An address stored whole after the opcode, with no ModRM byte. */
STEP PrismStatus place_moffs(Parts *parts, const PrismOperand *memory)
{
    /* In 64-bit mode 67 would make it shorter, but only if the address is said to be a 32-bit one. */
    if (memory->scale > 1 || (parts->form->address_size == 4 && !ASKED(parts, address_size)))
        return PRISM_ERROR_UNSUPPORTED_FORM;
    if (ASKED(parts, hints.displacement_size) == 2 && parts->address_size != 2)
        return PRISM_ERROR_BAD_HINT;
    parts->displacement_size = parts->address_size;
    parts->displacement = memory->value;
    return fits(memory->value, parts->address_size) ? place_segment(parts, memory) : PRISM_ERROR_DISPLACEMENT_RANGE;
}

/* [rsi], es:[rdi] or [rbx], which the opcode implies. Writing them only chooses the address size and the segment. */
STEP PrismStatus place_implied_address(Parts *parts, const PrismOperand *memory, PrismRole role, bool is_first)
{
    const PrismRegisterInfo *base = &prism_registers[memory->reg];
    if (base->group != PRISM_CLASS_GENERAL || base->number != prism_implied_base(role) ||
        (!is_first && base->size != parts->address_size))
        return PRISM_ERROR_BAD_BASE;
    if (memory->index)
        return PRISM_ERROR_BAD_INDEX;
    if (memory->value)
        return PRISM_ERROR_DISPLACEMENT_RANGE;
    PrismStatus status = settle_address_size(parts, memory);
    if (status || role != PRISM_ROLE_DESTINATION)
        return status ? status : place_segment(parts, memory);
    return memory->segment && memory->segment != PRISM_ES ? PRISM_ERROR_BAD_SEGMENT : PRISM_OK;
}
