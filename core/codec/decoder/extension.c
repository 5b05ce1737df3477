/* REX, REX2, VEX, XOP and EVEX: what their bits are, and, once the instruction is known, whether it can have them. */
#include "codec/decoder/decoding.h"

/* R, X and B each add `worth` to a register's number. */
static void add_rxb(Decoding *decoding, unsigned rxb, unsigned worth)
{
    decoding->reg_high += worth * bit_of(rxb, 2);
    decoding->index_high += worth * bit_of(rxb, 1);
    decoding->rm_high += worth * bit_of(rxb, 0);
}

/* 0100 W R X B */
static void read_rex(Decoding *decoding)
{
    unsigned byte = take_byte(decoding);
    decoding->has_rex = true;
    decoding->w = byte & REX_W;
    add_rxb(decoding, byte, 8);
}

/* D5, M R4 X4 B4 W R X B */
static PrismStatus read_rex2(Decoding *decoding)
{
    PrismEncoding *encoding = decoding->encoding;
    encoding->prefix_count = decoding->at++;
    unsigned byte = take_byte(decoding);
    decoding->has_rex2 = true;
    decoding->map = bit_of(byte, 7) ? PRISM_MAP_0F : PRISM_MAP_ONE_BYTE;
    decoding->w = byte & REX_W;
    add_rxb(decoding, bits_of(byte, 4, 3), 16);
    add_rxb(decoding, bits_of(byte, 0, 3), 8);
    return decoding->has_rex ? reject(decoding, encoding->prefix_count - 1, PRISM_ERROR_BAD_PREFIX) : PRISM_OK;
}

/* _ vvvv L pp */
static void note_vvvv_l_pp(Decoding *decoding, unsigned byte)
{
    decoding->vvvv = bits_of(~byte, 3, 4);
    decoding->vector_length = bit_of(byte, 2);
    decoding->pp = bits_of(byte, 0, 2);
}

/* R vvvv L pp */
static void read_vex2(Decoding *decoding)
{
    unsigned byte = take_byte(decoding);
    decoding->map = PRISM_MAP_0F;
    decoding->reg_high = 8 * bit_of(~byte, 7);
    note_vvvv_l_pp(decoding, byte);
}

/* R X B mmmmm, W vvvv L pp */
static void read_vex3(Decoding *decoding)
{
    unsigned first = take_byte(decoding), second = take_byte(decoding);
    add_rxb(decoding, bits_of(~first, 5, 3), 8);
    decoding->map = bits_of(first, 0, 5);
    decoding->w = bit_of(second, 7);
    note_vvvv_l_pp(decoding, second);
}

/* R X B R' B4 mmm, W vvvv X4 pp, _ L'L _ V' _ */
static PrismStatus read_evex(Decoding *decoding)
{
    unsigned start = decoding->at;
    unsigned first = take_byte(decoding), second = take_byte(decoding), third = take_byte(decoding);
    bool b4 = bit_of(first, 3), x4 = bit_of(~second, 2), fifth_of_v = bit_of(~third, 3);
    add_rxb(decoding, bits_of(~first, 5, 3), 8);
    add_rxb(decoding, bit_of(~first, 4) << 2 | x4 << 1 | b4, 16);
    decoding->map = bits_of(first, 0, 3);
    decoding->w = bit_of(second, 7);
    note_vvvv_l_pp(decoding, second);
    decoding->vvvv += 16 * fifth_of_v;
    decoding->vector_length = bits_of(third, 5, 2);
    decoding->last_evex_byte = third;

    if (decoding->mode == PRISM_MODE_64 || !(b4 || x4 || fifth_of_v))
        return PRISM_OK;
    return reject(decoding, start + (b4 ? 0 : x4 ? 1 : 2), PRISM_ERROR_RESERVED_BITS);
}

/* C4, C5, 62 and 8F are also les, lds, bound and pop. The next byte tells: theirs could not look like this. */
static bool at_vector_prefix(const Decoding *decoding)
{
    unsigned first = peek_byte(decoding, 0), second = peek_byte(decoding, 1);
    if (first == START_XOP)
        return bits_of(second, 0, 5) >= 8;
    if (first == START_VEX2 || first == START_VEX3 || first == START_EVEX)
        return decoding->mode == PRISM_MODE_64 || bits_of(second, 6, 2) == MOD_REGISTER;
    return false;
}

/* These prefixes have their own REX bits and mandatory prefix, and allow neither before them, nor lock. */
static PrismStatus refuse_earlier_prefixes(Decoding *decoding)
{
    const PrismEncoding *encoding = decoding->encoding;
    if (decoding->has_rex)
        return reject(decoding, encoding->prefix_count - 1, PRISM_ERROR_BAD_PREFIX);
    for (unsigned at = encoding->prefix_count; at-- > 0;) {
        unsigned byte = encoding->bytes[at];
        if (byte == PREFIX_OPERAND_SIZE || byte == PREFIX_LOCK || byte == PREFIX_REP || byte == PREFIX_REPNE)
            return reject(decoding, at, PRISM_ERROR_BAD_PREFIX);
    }
    return PRISM_OK;
}

static PrismStatus read_vector_prefix(Decoding *decoding)
{
    PrismEncoding *encoding = decoding->encoding;
    PrismStatus status = PRISM_OK;
    encoding->prefix_count = decoding->at;
    unsigned start = take_byte(decoding);
    if (start == START_EVEX) {
        decoding->space = PRISM_SPACE_EVEX;
        status = read_evex(decoding);
    } else if (start == START_VEX2) {
        decoding->space = PRISM_SPACE_VEX;
        read_vex2(decoding);
    } else {
        decoding->space = start == START_XOP ? PRISM_SPACE_XOP : PRISM_SPACE_VEX;
        read_vex3(decoding);
    }
    if (decoding->mode != PRISM_MODE_64)
        decoding->reg_high = decoding->index_high = decoding->rm_high = 0;

    if (refuse_earlier_prefixes(decoding))
        return PRISM_ERROR_BAD_PREFIX;
    return status;
}

PrismStatus read_extension(Decoding *decoding)
{
    PrismEncoding *encoding = decoding->encoding;
    PrismStatus status = PRISM_OK;
    if (decoding->mode == PRISM_MODE_64 && is_rex(peek_byte(decoding, 0)))
        read_rex(decoding);
    if (decoding->mode == PRISM_MODE_64 && peek_byte(decoding, 0) == START_REX2)
        status = read_rex2(decoding);
    else if (at_vector_prefix(decoding))
        status = read_vector_prefix(decoding);
    encoding->extension_size = decoding->at - encoding->prefix_count;
    return status;
}

/* z L'L b _ aaa. The bit b means rounding with registers, and broadcast with memory. */
static PrismStatus apply_vector_byte(Decoding *decoding, PrismInstruction *instruction)
{
    const PrismForm *form = decoding->encoding->form;
    unsigned mask = bits_of(decoding->last_evex_byte, 0, 3);
    bool b = bit_of(decoding->last_evex_byte, 4);
    PrismOperand *memory = NULL;
    if (has_memory_in_rm(instruction, form))
        memory = &instruction->operands[form->operand_in[PRISM_ROLE_RM]];

    instruction->mask = mask ? PRISM_K0 + mask : PRISM_NO_REGISTER;
    instruction->zeroing = bit_of(decoding->last_evex_byte, 7);
    if (b && !memory)
        instruction->rounding =
            form->flags & PRISM_FORM_SAE ? PRISM_ROUND_SAE : PRISM_ROUND_NEAREST + decoding->vector_length;
    PrismStatus status = check_decorations(instruction, form);
    if (status || instruction->rounding)
        return status;
    if (decoding->vector_length == 3)
        return PRISM_ERROR_RESERVED_BITS;
    if (!memory)
        return PRISM_OK;

    if (b) {
        if (!form->broadcast)
            return PRISM_ERROR_BAD_BROADCAST;
        memory->broadcast = memory->size / form->broadcast;
        memory->size = form->broadcast;
    }
    if (decoding->mod == MOD_DISP8)
        memory->value *= disp8_step(form, b);
    return PRISM_OK;
}

/* 0 0 0 ND _ NF 0 0; or, for ccmp and ctest, 0 0 0 0 and a condition. ND and the condition have chosen the form. */
static PrismStatus apply_integer_byte(Decoding *decoding, PrismInstruction *instruction)
{
    const PrismForm *form = decoding->encoding->form;
    if (bit_of(decoding->last_evex_byte, 7))
        return PRISM_ERROR_RESERVED_BITS;
    if (form->condition != PRISM_ANY) {
        instruction->default_flags = bits_of(~decoding->vvvv, 0, 4);
        return PRISM_OK;
    }
    if (bits_of(decoding->last_evex_byte, 0, 2))
        return PRISM_ERROR_RESERVED_BITS;
    instruction->no_flags = bit_of(decoding->last_evex_byte, 2) && !(form->flags & PRISM_FORM_SETS_NF);
    return check_decorations(instruction, form);
}

PrismStatus apply_vector_prefix(Decoding *decoding, PrismInstruction *instruction)
{
    const PrismEncoding *encoding = decoding->encoding;
    const PrismForm *form = encoding->form;
    unsigned vvvv_at = encoding->prefix_count + (encoding->extension_size == 2 ? 1 : 2);
    unsigned evex_byte_at = encoding->prefix_count + 3;

    /* A vvvv that holds no operand must be all ones. Its fifth bit may belong to a vector index. */
    if (form->operand_in[PRISM_ROLE_VVVV] == PRISM_ANY && form->condition == PRISM_ANY) {
        if (decoding->vvvv % 16)
            return reject(decoding, vvvv_at, PRISM_ERROR_RESERVED_BITS);
        if (decoding->vvvv && !form->vector_index)
            return reject(decoding, evex_byte_at, PRISM_ERROR_RESERVED_BITS);
    }
    if (form->flags & PRISM_FORM_NEEDS_SIB && !encoding->sib_size)
        return reject(decoding, prism_modrm_offset(encoding), PRISM_ERROR_BAD_INDEX);
    if (registers_clash(instruction, form))
        return reject(decoding, prism_modrm_offset(encoding), PRISM_ERROR_REGISTER_CLASH);
    if (decoding->space != PRISM_SPACE_EVEX)
        return PRISM_OK;
    /* Without an address, X4 is still the fixed bit that it was before APX. */
    if (decoding->index_high & 16 && !has_memory_in_rm(instruction, form))
        return reject(decoding, vvvv_at, PRISM_ERROR_RESERVED_BITS);
    PrismStatus status = form->flags & PRISM_FORM_PROMOTED ? apply_integer_byte(decoding, instruction)
                                                           : apply_vector_byte(decoding, instruction);
    return status ? reject(decoding, evex_byte_at, status) : PRISM_OK;
}
