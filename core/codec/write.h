/* Lays the parts out as bytes. A store may spill past its part; the next one writes over that. */
#pragma once

#include "codec/parts.h"
#include "codec/prefixes.h"

/* The fourth bit of each register number, as REX holds them. VEX and EVEX hold the same three, inverted. */
STEP unsigned fourth_bits(const Parts *parts)
{
    return (parts->reg >> 1 & REX_R) | (parts->index >> 2 & REX_X) | (parts->rm >> 3 & REX_B);
}

/* With any REX, byte registers 4 to 7 are spl, bpl, sil and dil; without, ah, ch, dh and bh. */
STEP unsigned rex_of(const Parts *parts)
{
    unsigned bits = parts->form->pattern.rex | fourth_bits(parts) | ASKED(parts, hints.rex);
    return bits | ((bits | (parts->request->traits & PRISM_TRAIT_NEEDS_REX)) != 0) * REX;
}

STEP unsigned w_vvvv_l_pp(const Parts *parts)
{
    return parts->form->pattern.w_l_pp | (~parts->vvvv & 15) << 3;
}

STEP unsigned write_vex(const Parts *parts, uint8_t *out)
{
    const PrismForm *form = parts->form;
    unsigned bits = fourth_bits(parts);
    unsigned start = form->space == PRISM_SPACE_XOP ? START_XOP : START_VEX3;
    /* The two-byte prefix has room only for R, and implies the 0F map and W 0. */
    bool is_short = !((form->map ^ PRISM_MAP_0F) | form->pattern.rex | (bits & (REX_X | REX_B)) |
                      (ASKED(parts, hints.flags) & PRISM_HINT_VEX3));
    store_word(out, pick(is_short, START_VEX2 | ((~bits & REX_R) << 5 | w_vvvv_l_pp(parts)) << 8,
                         start | ((~bits & 7) << 5 | form->map) << 8 | w_vvvv_l_pp(parts) << 16));
    return 3 - is_short;
}

STEP unsigned write_evex(const Parts *parts, uint8_t *out)
{
    const PrismForm *form = parts->form;
    /* Fifth bits: R' for reg, V' for vvvv or a vector index, and for a register in r/m the idle X. */
    unsigned bits = fourth_bits(parts) | (parts->rm >> 3 & REX_X);
    unsigned fifth_of_v = (parts->vvvv | parts->index) >> 4;
    /* Rounding takes the length's place. */
    unsigned rounding = ASKED(parts, rounding);
    unsigned length = rounding ? (rounding - PRISM_ROUND_NEAREST) & 3
                               : pick(form->vector_length == PRISM_ANY, 0, form->vector_length);
    bool b = rounding || RARELY(parts->request, parts->request->memory && parts->request->memory->broadcast);
    out[0] = START_EVEX;
    out[1] = (~bits & 7) << 5 | (~parts->reg & 16) | form->map;
    out[2] = w_vvvv_l_pp(parts);
    out[3] = ASKED(parts, zeroing) << 7 | length << 5 | b << 4 | !fifth_of_v << 3 | (ASKED(parts, mask) & 7);
    return 4;
}

static inline bool asks_for_prefixes(const PrismInstruction *instruction)
{
    return instruction->prefixes | instruction->segment | instruction->hints.idle_66 |
           (instruction->hints.flags & PRISM_HINT_PREFIXES);
}

/* Legacy prefixes, then REX, VEX, XOP or EVEX. */
STEP PrismStatus write_prefixes(const Parts *parts, unsigned rex, uint8_t *out, PrismEncoding *encoding)
{
    const Request *request = parts->request;
    const PrismForm *form = parts->form;
    unsigned count = 0;
    if (form->space == PRISM_SPACE_LEGACY) {
        count = form->pattern.prefix_counts[request->mode == PRISM_MODE_16];
        store_word(out, form->pattern.prefixes[request->mode == PRISM_MODE_16]);
    }
    if (RARELY(request, asks_for_prefixes(request->instruction) || parts->segment ||
                            parts->address_size * 8 != request->mode || form->flags & PRISM_FORM_WAIT)) {
        PrefixRequest wanted = {request->instruction, form, request->mode, parts->segment, parts->address_size};
        unsigned hinted_rex = rex;
        PrismStatus status = prism_write_legacy_prefixes(&wanted, &hinted_rex, encoding);
        if (status)
            return status;
        count = encoding->prefix_count;
        rex = hinted_rex;
    }
    encoding->prefix_count = count;
    if (form->space == PRISM_SPACE_LEGACY) {
        out[count] = rex;
        encoding->extension_size = rex != 0;
    } else {
        encoding->extension_size =
            form->space == PRISM_SPACE_EVEX ? write_evex(parts, out + count) : write_vex(parts, out + count);
    }
    return PRISM_OK;
}

/* Branches and rip-relative addresses count from the end of the instruction. */
STEP PrismStatus measure_distances(Parts *parts, unsigned length)
{
    const Request *request = parts->request;
    uint64_t end = request->address + length;
    if (request->value && request->value->kind == PRISM_OPERAND_TARGET) {
        unsigned size = parts->form->immediate_size;
        parts->immediates = (uint64_t)request->value->value - end;
        bool wraps = request->mode != PRISM_MODE_64 && size > 1 && fits(request->value->value, size);
        if (!wraps && !fits_signed((int64_t)parts->immediates, size))
            return refuse(parts, 0, PRISM_ERROR_BRANCH_RANGE);
    }
    if (request->memory && is_relative_to_end(request->memory)) {
        parts->displacement = (int64_t)((uint64_t)request->memory->value - end);
        if (!fits_signed(parts->displacement, 4))
            return refuse(parts, parts->form->pattern.in_rm, PRISM_ERROR_DISPLACEMENT_RANGE);
    }
    return PRISM_OK;
}

/* `out` has PRISM_BYTES_ROOM. Unless the request is ordinary, it is the encoding's own. */
STEP PrismStatus write_bytes(Parts *parts, unsigned rex, uint8_t *out, PrismEncoding *encoding)
{
    const PrismForm *form = parts->form;
    const PrismPattern *pattern = &form->pattern;
    PrismStatus status = write_prefixes(parts, rex, out, encoding);
    if (UNLIKELY(status))
        return status;

    size_t lead_at = prism_opcode_offset(encoding);
    size_t last_at = lead_at + pattern->lead_size;
    size_t displacement_at = last_at + 1 + parts->has_sib;
    size_t immediate_at = displacement_at + parts->displacement_size;
    size_t length = immediate_at + form->immediate_size + RARELY(parts->request, form->map == PRISM_MAP_3DNOW);
    if (RARELY(parts->request, length > PRISM_MAX_LENGTH))
        return PRISM_ERROR_TOO_LONG;
    if (!parts->request->is_ordinary && (status = measure_distances(parts, length)))
        return status;

    /* The pattern's byte has mod 11. A register in the opcode goes where r/m would. */
    unsigned last = (pattern->last ^ (parts->mod ^ MOD_REGISTER) << 6) | (parts->reg & 7) << 3 |
                    pick(parts->has_sib, RM_SIB, parts->rm & 7);
    unsigned sib = parts->scale_bits << 6 | (parts->index & 7) << 3 | (parts->rm & 7);
    store_word(out + lead_at, pattern->lead);
    store_word(out + last_at, last | sib << 8);
    store_word(out + displacement_at, parts->displacement);
    store_word(out + immediate_at, parts->immediates);

    encoding->length = length;
    encoding->address_size = parts->address_size;
    encoding->modrm_size = form->flags & PRISM_FORM_MODRM;
    encoding->opcode_size = pattern->lead_size + 1 - encoding->modrm_size;
    encoding->sib_size = parts->has_sib;
    encoding->displacement_size = parts->displacement_size;
    encoding->immediate_size = length - immediate_at;
    return PRISM_OK;
}
