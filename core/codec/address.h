/* A memory operand becomes mod, r/m, SIB and a displacement. Part of encode.c. */
#pragma once

#include "codec/parts.h"

/* mod 00 has no displacement, 01 a signed byte, 10 a full one. */
STEP void choose_displacement(Parts *parts, const PrismOperand *memory, bool cannot_be_absent, unsigned full_size)
{
    unsigned wanted = parts->instruction->hints.displacement_size;
    int64_t value = parts->displacement;
    bool in_steps = true;
    if (UNLIKELY(parts->form->space == PRISM_SPACE_EVEX)) {
        /* EVEX's byte counts whole operands, so that it reaches further. */
        unsigned step = parts->broadcast ? parts->form->broadcast : parts->form->disp8_scale;
        in_steps = (value & (step - 1)) == 0;
        value >>= __builtin_ctz(step);
    }
    bool is_full = !in_steps | !fits_signed(value, 1) | (wanted > 1) | !!(memory->flags & PRISM_VALUE_IS_SYMBOLIC);
    bool is_byte = (!is_full) & ((value != 0) | cannot_be_absent | (wanted == 1));
    parts->mod = is_full * MOD_FULL_DISPLACEMENT + is_byte * MOD_DISP8;
    parts->displacement_size = is_full * full_size + is_byte;
    parts->displacement = is_full ? parts->displacement : value;
}

/* Sixteen-bit addresses have no SIB byte: r/m picks one of eight fixed sums. */
static inline PrismStatus place_address_16(Parts *parts, const PrismOperand *memory)
{
    if (memory->scale > 1)
        return PRISM_ERROR_BAD_SCALE;
    if (parts->form->flags & (PRISM_FORM_NEEDS_SIB | PRISM_FORM_NO_WIDE_ADDRESS))
        return parts->form->vector_index && !memory->reg ? PRISM_ERROR_BAD_INDEX : PRISM_ERROR_BAD_BASE;
    if (parts->instruction->hints.flags & PRISM_HINT_SIB || parts->instruction->hints.displacement_size == 4)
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

STEP PrismStatus place_index(Parts *parts, const PrismOperand *memory)
{
    const PrismRegisterInfo *index = &prism_registers[memory->index];
    unsigned scale = memory->scale + !memory->scale;
    if (UNLIKELY((scale & (scale - 1)) | (scale > 8) | (!memory->index & (scale > 1))))
        return PRISM_ERROR_BAD_SCALE;
    parts->scale_bits = __builtin_ctz(scale);
    parts->index = memory->index ? index->number : SIB_NO_INDEX;

    if (UNLIKELY(parts->form->vector_index)) {
        unsigned count = parts->form->space == PRISM_SPACE_EVEX ? 32 : 16;
        return (unsigned)(memory->index - parts->form->vector_index) < count ? PRISM_OK : PRISM_ERROR_BAD_INDEX;
    }
    /* Index 100 means "none", which rules out rsp. r12 is 1100: REX.X tells it apart. */
    bool is_general = (index->group == PRISM_CLASS_GENERAL) & (index->number != SIB_NO_INDEX);
    bool is_good = (is_general | (index->group == PRISM_CLASS_NO_INDEX)) & (index->size == parts->address_size);
    return is_good | !memory->index ? PRISM_OK : PRISM_ERROR_BAD_INDEX;
}

STEP PrismStatus place_address_32(Parts *parts, const PrismOperand *memory)
{
    const PrismRegisterInfo *base = &prism_registers[memory->reg];
    const PrismHints *hints = &parts->instruction->hints;
    PrismStatus status = place_index(parts, memory);
    if (UNLIKELY(status))
        return status;
    if (UNLIKELY(hints->displacement_size == 2))
        return PRISM_ERROR_BAD_HINT;
    parts->has_sib =
        !!memory->index | !!(parts->form->flags & PRISM_FORM_NEEDS_SIB) | !!(hints->flags & PRISM_HINT_SIB);

    if (LIKELY(base->group == PRISM_CLASS_GENERAL)) {
        /* r/m 100 means "a SIB byte follows", so rsp and r12 can be a base only through one. */
        parts->rm = base->number;
        parts->has_sib |= (base->number & 7) == RM_SIB;
        /* Base 101 with mod 00 means "no base", so rbp and r13 need a displacement, even one of 0. */
        choose_displacement(parts, memory, (base->number & 7) == RM_NO_BASE, 4);
        return PRISM_OK;
    }

    parts->rm = RM_NO_BASE;
    parts->displacement_size = 4;
    if (!memory->reg) {
        /* 64-bit mode took the short spelling for rip-relative addresses; "no base" in a SIB byte is left. */
        parts->has_sib |= parts->mode == PRISM_MODE_64;
        return PRISM_OK;
    }
    if (base->group != PRISM_CLASS_POINTER || parts->form->flags & (PRISM_FORM_NEEDS_SIB | PRISM_FORM_NO_RIP))
        return PRISM_ERROR_BAD_BASE;
    return memory->index ? PRISM_ERROR_BAD_INDEX : parts->has_sib ? PRISM_ERROR_BAD_HINT : PRISM_OK;
}

/* The registers of an address set its size. Without any, the instruction or the mode does. */
STEP PrismStatus settle_address_size(Parts *parts, const PrismOperand *memory)
{
    unsigned reg = memory->reg || parts->form->vector_index ? memory->reg : memory->index;
    unsigned size = prism_registers[reg].size;
    if (LIKELY(size == parts->address_size))
        return PRISM_OK;
    if (!reg) {
        if (parts->address_size == 2 && parts->form->flags & PRISM_FORM_NEEDS_SIB && !parts->instruction->address_size)
            parts->address_size = 4;
        return PRISM_OK;
    }
    if (size == 2 && parts->mode == PRISM_MODE_64 && prism_registers[reg].group == PRISM_CLASS_GENERAL)
        return PRISM_ERROR_WRONG_MODE;
    bool is_fixed = parts->instruction->address_size || parts->form->address_size ||
                    (parts->form->flags & PRISM_FORM_NO_WIDE_ADDRESS && parts->mode == PRISM_MODE_64);
    if (is_fixed || size != other_address_size(parts->mode))
        return memory->reg ? PRISM_ERROR_BAD_BASE : PRISM_ERROR_BAD_INDEX;
    parts->address_size = size;
    return PRISM_OK;
}

STEP PrismStatus place_segment(Parts *parts, const PrismOperand *memory)
{
    if (LIKELY(!memory->segment))
        return PRISM_OK;
    if (prism_registers[memory->segment].group != PRISM_CLASS_SEGMENT)
        return PRISM_ERROR_BAD_SEGMENT;
    if (memory->segment != prism_default_segment(memory))
        parts->segment = memory->segment;
    return parts->instruction->segment && parts->instruction->segment != memory->segment ? PRISM_ERROR_BAD_SEGMENT
                                                                                         : PRISM_OK;
}

STEP PrismStatus place_address(Parts *parts, const PrismOperand *memory)
{
    PrismStatus status = settle_address_size(parts, memory);
    if (UNLIKELY(status) || UNLIKELY(status = place_segment(parts, memory)))
        return status;
    parts->mod = MOD_NO_DISPLACEMENT;

    /* Narrower addresses wrap around, so 0xffffffff and -1 are one displacement there. */
    bool is_distance =
        memory->flags & PRISM_VALUE_IS_ADDRESS && prism_registers[memory->reg].group == PRISM_CLASS_POINTER;
    bool in_range = parts->address_size == 8 ? fits_signed(memory->value, 4) : fits(memory->value, parts->address_size);
    parts->displacement = sign_extend(memory->value, parts->address_size);
    status = UNLIKELY(parts->address_size == 2) ? place_address_16(parts, memory) : place_address_32(parts, memory);
    return !status && !in_range && !is_distance ? PRISM_ERROR_DISPLACEMENT_RANGE : status;
}

/* An address stored whole after the opcode, with no ModRM byte. */
static inline PrismStatus place_moffs(Parts *parts, const PrismOperand *memory)
{
    const PrismHints *hints = &parts->instruction->hints;
    if (memory->reg || memory->index || memory->scale > 1 || hints->flags & PRISM_HINT_SIB)
        return PRISM_ERROR_UNSUPPORTED_FORM;
    /* 67 would make it shorter, but the address was not said to be a 32-bit one. */
    if (parts->form->address_size == 4 && !parts->instruction->address_size)
        return PRISM_ERROR_UNSUPPORTED_FORM;
    if (hints->displacement_size == 2 && parts->address_size != 2)
        return PRISM_ERROR_BAD_HINT;
    parts->displacement_size = parts->address_size;
    parts->displacement = memory->value;
    return fits(memory->value, parts->address_size) ? place_segment(parts, memory) : PRISM_ERROR_DISPLACEMENT_RANGE;
}

/* [rsi], es:[rdi] or [rbx], which the opcode implies. Writing them only chooses the address size and the segment. */
static inline PrismStatus place_implied_address(Parts *parts, const PrismOperand *memory, PrismRole role, bool is_first)
{
    unsigned number = role == PRISM_ROLE_SOURCE ? 6 : role == PRISM_ROLE_DESTINATION ? 7 : 3;
    const PrismRegisterInfo *base = &prism_registers[memory->reg];
    if (base->group != PRISM_CLASS_GENERAL || base->number != number ||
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
