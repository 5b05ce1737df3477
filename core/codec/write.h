/* Lays the parts out as bytes. Part of encode.c. */
#pragma once

#include "codec/parts.h"
#include "codec/prefixes.h"

/* The fourth bit of each register number, as REX holds them. VEX and EVEX hold the same three, inverted. */
STEP unsigned fourth_bits(const Parts *parts)
{
    return (parts->reg >> 1 & REX_R) | (parts->index >> 2 & REX_X) | (parts->rm >> 3 & REX_B);
}

/* The byte that VEX3, XOP and EVEX share: W, inverted vvvv, a bit for the caller, and the mandatory prefix. */
STEP unsigned w_vvvv_pp(const Parts *parts)
{
    unsigned prefix = parts->form->prefix;
    unsigned pp = (prefix == PREFIX_OPERAND_SIZE) + 2 * (prefix == PREFIX_REP) + 3 * (prefix == PREFIX_REPNE);
    return (parts->form->w == 1) << 7 | (~parts->vvvv & 15) << 3 | pp;
}

STEP unsigned write_vex(const Parts *parts, uint8_t *out)
{
    const PrismForm *form = parts->form;
    unsigned bits = fourth_bits(parts);
    unsigned last = w_vvvv_pp(parts) | (form->vector_length == 1) << 2;
    /* The two-byte prefix has room only for R, and implies the 0F map and W 0. */
    bool is_short = (form->map == PRISM_MAP_0F) & (form->w != 1) & !(bits & (REX_X | REX_B)) &
                    !(parts->instruction->hints.flags & PRISM_HINT_VEX3);
    out[0] = is_short ? START_VEX2 : form->space == PRISM_SPACE_XOP ? START_XOP : START_VEX3;
    out[1] = is_short ? (~bits & REX_R) << 5 | last : (~bits & 7) << 5 | form->map;
    out[2] = last;
    return 3 - is_short;
}

STEP unsigned write_evex(const Parts *parts, uint8_t *out)
{
    const PrismInstruction *instruction = parts->instruction;
    const PrismForm *form = parts->form;
    /* Fifth bits: R' for reg, V' for vvvv or a vector index, and for a register in r/m the idle X. */
    unsigned bits = fourth_bits(parts) | (parts->rm >> 3 & REX_X);
    unsigned fifth_of_v = (parts->vvvv | parts->index) >> 4;
    unsigned length = form->vector_length == PRISM_ANY ? 0 : form->vector_length;
    if (instruction->rounding) /* which takes the length's place */
        length = (instruction->rounding - PRISM_ROUND_NEAREST) & 3;
    out[0] = START_EVEX;
    out[1] = (~bits & 7) << 5 | (~parts->reg & 16) | form->map;
    out[2] = w_vvvv_pp(parts) | 4;
    out[3] = instruction->zeroing << 7 | length << 5 | (parts->broadcast || instruction->rounding) << 4 |
             !fifth_of_v << 3 | (instruction->mask & 7);
    return 4;
}

STEP bool needs_66(const Parts *parts)
{
    const PrismForm *form = parts->form;
    return !!(form->flags & PRISM_FORM_SIZE_PREFIX) & (form->operand_size == (parts->mode == PRISM_MODE_16 ? 4 : 2));
}

/* Legacy prefixes, then REX, VEX, XOP or EVEX. */
STEP PrismStatus write_prefixes(const Parts *parts, unsigned rex, PrismEncoding *encoding)
{
    const PrismForm *form = parts->form;
    uint8_t *out = encoding->bytes;
    unsigned count = 0;
    if (LIKELY(parts->is_plain & !parts->segment & (parts->address_size * 8 == parts->mode) &
               !(form->flags & PRISM_FORM_WAIT))) {
        out[count] = PREFIX_OPERAND_SIZE;
        count += needs_66(parts);
        out[count] = form->prefix;
        count += !!form->prefix & (form->space == PRISM_SPACE_LEGACY);
    } else {
        PrefixRequest request = {parts->instruction,  form,           parts->mode, parts->segment,
                                 parts->address_size, needs_66(parts)};
        PrismStatus status = prism_write_legacy_prefixes(&request, &rex, encoding);
        if (status)
            return status;
        count = encoding->prefix_count;
    }
    encoding->prefix_count = count;
    out[count] = rex;
    encoding->extension_size = form->space == PRISM_SPACE_LEGACY ? rex != 0
                               : form->space == PRISM_SPACE_EVEX ? write_evex(parts, out + count)
                                                                 : write_vex(parts, out + count);
    return PRISM_OK;
}

/* Branches and rip-relative addresses count from the end of the instruction. */
STEP PrismStatus measure_distances(Parts *parts, unsigned length)
{
    const PrismForm *form = parts->form;
    const PrismOperand *operands = parts->instruction->operands;
    uint64_t end = parts->address + length;
    if (form->slots[0].role == PRISM_ROLE_RELATIVE) {
        unsigned size = form->slots[0].size;
        parts->immediates = (uint64_t)operands[0].value - end;
        bool wraps = parts->mode != PRISM_MODE_64 && size > 1 && fits(operands[0].value, size);
        if (!wraps && !fits_signed((int64_t)parts->immediates, size))
            return refuse(parts, 0, PRISM_ERROR_BRANCH_RANGE);
    }
    unsigned in_rm = form->operand_in[PRISM_ROLE_RM];
    if (UNLIKELY(in_rm != PRISM_ANY && operands[in_rm].flags & PRISM_VALUE_IS_ADDRESS &&
                 prism_registers[operands[in_rm].reg].group == PRISM_CLASS_POINTER)) {
        parts->displacement = (int64_t)((uint64_t)operands[in_rm].value - end);
        if (!fits_signed(parts->displacement, 4))
            return refuse(parts, in_rm, PRISM_ERROR_DISPLACEMENT_RANGE);
    }
    return PRISM_OK;
}

STEP PrismStatus write_bytes(Parts *parts, unsigned rex, PrismEncoding *encoding)
{
    static const uint16_t escapes[] = {0, ESCAPE, 0x3800 | ESCAPE, 0x3a00 | ESCAPE, ESCAPE << 8 | ESCAPE};
    static const uint8_t escape_sizes[] = {0, 1, 2, 2, 2};
    const PrismForm *form = parts->form;
    PrismStatus status = write_prefixes(parts, rex, encoding);
    if (UNLIKELY(status))
        return status;

    unsigned map = form->space == PRISM_SPACE_LEGACY ? form->map : PRISM_MAP_ONE_BYTE;
    bool opcode_is_last = map == PRISM_MAP_3DNOW;
    unsigned opcode_at = encoding->prefix_count + encoding->extension_size;
    unsigned opcode_size = escape_sizes[map] + !opcode_is_last;
    unsigned modrm_size = form->flags & PRISM_FORM_MODRM;
    unsigned displacement_at = opcode_at + opcode_size + modrm_size + parts->has_sib;
    unsigned immediate_size = form->immediate_size + opcode_is_last;
    unsigned length = displacement_at + parts->displacement_size + immediate_size;
    if (UNLIKELY(length > PRISM_MAX_LENGTH))
        return PRISM_ERROR_TOO_LONG;
    if (UNLIKELY(status = measure_distances(parts, length)))
        return status;

    /* Each store may spill past its part; the next one writes over that. */
    unsigned opcode = form->opcode | (form->operand_in[PRISM_ROLE_OPCODE] == PRISM_ANY ? 0 : parts->rm & 7);
    unsigned modrm = parts->mod << 6 | (parts->reg & 7) << 3 | (parts->has_sib ? RM_SIB : parts->rm & 7);
    unsigned sib = parts->scale_bits << 6 | (parts->index & 7) << 3 | (parts->rm & 7);
    store_word(encoding->bytes + opcode_at, escapes[map] | opcode << 8 * escape_sizes[map]);
    store_word(encoding->bytes + opcode_at + opcode_size, modrm | sib << 8);
    store_word(encoding->bytes + displacement_at, parts->displacement);
    store_word(encoding->bytes + length - immediate_size, opcode_is_last ? opcode : parts->immediates);

    encoding->length = length;
    encoding->address_size = parts->address_size;
    encoding->opcode_size = opcode_size;
    encoding->modrm_size = modrm_size;
    encoding->sib_size = parts->has_sib;
    encoding->displacement_size = parts->displacement_size;
    encoding->immediate_size = immediate_size;
    return PRISM_OK;
}
