/* The opcode, with the prefixes and ModRM, selects a form. */
#include "codec/decoder/decoding.h"
#include "isa/lookup.h"

/* Without a VEX, XOP or EVEX to name them, escape bytes give the map, and legacy prefixes the mandatory prefix. */
static void read_escapes(Decoding *decoding)
{
    /* F2 or F3 is the mandatory prefix if there is one; 66 then only sets the operand size. */
    if (decoding->repeat)
        decoding->pp = decoding->repeat == PREFIX_REP ? PP_F3 : PP_F2;
    else if (decoding->has_66)
        decoding->pp = PP_66;

    if (decoding->has_rex2 || peek_byte(decoding, 0) != ESCAPE)
        return;
    take_byte(decoding);
    switch (peek_byte(decoding, 0)) {
    case ESCAPE_38: decoding->map = PRISM_MAP_0F38; break;
    case ESCAPE_3A: decoding->map = PRISM_MAP_0F3A; break;
    case ESCAPE: decoding->map = PRISM_MAP_3DNOW; return;
    default: decoding->map = PRISM_MAP_0F; return;
    }
    take_byte(decoding);
}

/* 3DNow! keeps its opcode behind the address. */
static unsigned offset_behind_address(Decoding ahead)
{
    PrismEncoding scratch = *ahead.encoding;
    PrismOperand memory = {0};
    ahead.encoding = &scratch;
    take_byte(&ahead);
    if (ahead.mod != MOD_REGISTER)
        read_address(&ahead, 0, &memory);
    return ahead.at;
}

static PrismFormKey key_of(const Decoding *decoding)
{
    bool is_register = decoding->mod == MOD_REGISTER;
    bool b_or_nd = bit_of(decoding->last_evex_byte, 4);
    bool has_rounding = b_or_nd && is_register && decoding->map != PRISM_MAP_INTEGER;
    return (PrismFormKey){
        .in_64 = decoding->mode == PRISM_MODE_64,
        .space = decoding->space,
        .map = decoding->map,
        .opcode = decoding->opcode,
        .is_register = is_register,
        .reg = decoding->reg,
        .rm = decoding->rm,
        .is_16_bit = decoding->space == PRISM_SPACE_LEGACY && decoding->has_66 != (decoding->mode == PRISM_MODE_16),
        .w = decoding->w,
        .pp = decoding->pp,
        /* With rounding, the length bits hold that instead, and the length is the greatest. */
        .vector_length = has_rounding ? 2 : decoding->vector_length,
        .address_size = decoding->address_size,
        .extends_rm = decoding->rm_high != 0,
        .has_rex2 = decoding->has_rex2,
        .nd = b_or_nd,
        .condition = bits_of(decoding->last_evex_byte, 0, 4),
    };
}

static bool another_modrm_fits(PrismFormKey key)
{
    for (unsigned modrm = 0; modrm < 256 && key.map != PRISM_MAP_3DNOW; modrm++) {
        key.is_register = bits_of(modrm, 6, 2) == MOD_REGISTER;
        key.reg = bits_of(modrm, 3, 3);
        key.rm = bits_of(modrm, 0, 3);
        if (prism_find_form(key))
            return true;
    }
    return false;
}

static bool another_last_byte_fits(PrismFormKey key)
{
    key.vector_length = key.condition = 0;
    key.nd = false;
    if (prism_find_form(key))
        return true;
    key.nd = true;
    return prism_find_form(key);
}

/* Tells an unknown opcode from one of another mode, and from a known one that its ModRM byte or prefixes spoil. */
static PrismStatus refuse_opcode(Decoding *decoding, unsigned opcode_at)
{
    PrismEncoding *encoding = decoding->encoding;
    if (!prism_has_map(decoding->space, decoding->map)) {
        decoding->at = prism_opcode_offset(encoding);
        encoding->opcode_size = 0;
        return reject(decoding, encoding->prefix_count + 1, PRISM_ERROR_UNKNOWN_OPCODE);
    }

    if (decoding->map == PRISM_MAP_INTEGER && another_last_byte_fits(key_of(decoding)))
        return reject(decoding, encoding->prefix_count + 3, PRISM_ERROR_RESERVED_BITS);

    PrismFormKey in_other_mode = key_of(decoding), without_prefix = key_of(decoding);
    in_other_mode.in_64 = !in_other_mode.in_64;
    without_prefix.pp = PP_NONE;
    bool modrm_is_at_fault = another_modrm_fits(key_of(decoding));
    decoding->at = opcode_at + 1 + modrm_is_at_fault;
    encoding->modrm_size = modrm_is_at_fault || decoding->map == PRISM_MAP_3DNOW;

    if (!decoding->has_rex2 && prism_find_form(in_other_mode))
        return reject(decoding, opcode_at, PRISM_ERROR_WRONG_MODE);
    if (!modrm_is_at_fault && decoding->space == PRISM_SPACE_LEGACY && prism_find_form(without_prefix)) {
        const uint8_t *prefix = memrchr(encoding->bytes, prefix_of_pp[decoding->pp], encoding->prefix_count);
        return reject(decoding, prefix - encoding->bytes, PRISM_ERROR_BAD_PREFIX);
    }
    return reject(decoding, decoding->at - 1, PRISM_ERROR_UNKNOWN_OPCODE);
}

PrismStatus read_opcode(Decoding *decoding)
{
    PrismEncoding *encoding = decoding->encoding;
    if (decoding->space == PRISM_SPACE_LEGACY)
        read_escapes(decoding);
    unsigned opcode_at = decoding->at++;
    encoding->opcode_size = decoding->at - prism_opcode_offset(encoding);

    /* The next byte may be ModRM, and part of the opcode. Only the form will tell. */
    unsigned modrm = peek_byte(decoding, 0);
    decoding->mod = bits_of(modrm, 6, 2);
    decoding->reg = bits_of(modrm, 3, 3);
    decoding->rm = bits_of(modrm, 0, 3);
    if (decoding->map == PRISM_MAP_3DNOW)
        opcode_at = offset_behind_address(*decoding);
    decoding->opcode = encoding->bytes[opcode_at];

    const PrismForm *form = prism_find_form(key_of(decoding));
    if (!form)
        return refuse_opcode(decoding, opcode_at);
    /* With any other address, prefetchit0 and prefetchit1 (/7 and /6) are the no-op that /5 always is. */
    if (form->slots[0].flags & PRISM_SLOT_ONLY_RIP &&
        (decoding->mod != MOD_NO_DISPLACEMENT || decoding->rm != RM_NO_BASE)) {
        PrismFormKey no_op = key_of(decoding);
        no_op.reg = 5;
        form = prism_find_form(no_op);
    }
    if (decoding->has_rex2 && form->flags & PRISM_FORM_NO_REX2)
        return reject(decoding, encoding->prefix_count, PRISM_ERROR_BAD_PREFIX);
    encoding->form = form;
    return PRISM_OK;
}
