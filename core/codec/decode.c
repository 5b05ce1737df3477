/* Reads the prefixes, finds the form in the opcode's tree, reads the operands, and checks what is left over.
 * Bytes past the end read as zeros, and the length is checked once, last. */
#include "codec/decode.h"

#include "isa/index.h"

#include "codec/read-operands.h"
#include "codec/read-prefixes.h"

STEP unsigned key_of(const Reader *reader)
{
    bool is_register = reader->modrm >> 6 == MOD_REGISTER;
    bool is_narrow = (reader->space == PRISM_SPACE_LEGACY) & (reader->has_66 != (reader->mode == PRISM_MODE_16));
    /* With rounding, the length bits hold that instead, and the length is the greatest. */
    unsigned length = reader->b & is_register ? 2 : reader->vector_length;
    return (reader->modrm & 7) << PRISM_KEY_RM | is_register << PRISM_KEY_IS_REGISTER |
           (reader->modrm >> 3 & 7) << PRISM_KEY_REG | (is_narrow | (reader->rex & REX_W) >> 2) << PRISM_KEY_SIZE |
           reader->pp << PRISM_KEY_PREFIX | length << PRISM_KEY_LENGTH | reader->address_size / 4 << PRISM_KEY_ADDRESS |
           (reader->rex & REX_B) << PRISM_KEY_REX_B;
}

STEP const PrismForm *walk(uint32_t node, unsigned key)
{
    do
        node = prism_decode_nodes[(node >> PRISM_NODE_TARGET_AT) +
                                  (key >> (node >> PRISM_NODE_SHIFT_AT & 15) & (uint8_t)node)];
    while ((uint8_t)node);
    return node ? &prism_forms[(node >> PRISM_NODE_TARGET_AT) - 1] : NULL;
}

STEP uint32_t root_of(const Reader *reader, bool in_64)
{
    return prism_decode_roots[in_64][reader->space][reader->map][reader->opcode];
}

/* 3DNow! keeps its opcode behind the address. */
static unsigned last_byte_offset(Reader reader)
{
    PrismOperand memory = {0};
    reader.at++;
    if (reader.modrm >> 6 != MOD_REGISTER)
        read_address(&reader, 0, &memory);
    return reader.at;
}

/* Tells an unknown opcode from one of another mode, and from a known one that its ModRM byte or prefixes spoil. */
static PrismStatus explain_missing_form(Reader *reader, unsigned opcode_at)
{
    bool in_64 = reader->mode == PRISM_MODE_64;
    uint32_t root = root_of(reader, in_64);
    unsigned key = key_of(reader);
    unsigned modrm_bits = (1U << PRISM_KEY_SIZE) - 1;
    bool other_modrm_fits = false;
    for (unsigned bits = 0; bits <= modrm_bits && reader->map != PRISM_MAP_3DNOW; bits++)
        other_modrm_fits |= walk(root, (key & ~modrm_bits) | bits) != NULL;

    reader->at = opcode_at + 1 + other_modrm_fits;
    reader->encoding->modrm_size |= other_modrm_fits;
    if (walk(root_of(reader, !in_64), key))
        return reject(reader, opcode_at, PRISM_ERROR_WRONG_MODE);
    if (!other_modrm_fits && reader->space == PRISM_SPACE_LEGACY && reader->pp &&
        walk(root, key & ~(3U << PRISM_KEY_PREFIX))) {
        static const uint8_t prefixes[] = {0, PREFIX_OPERAND_SIZE, PREFIX_REP, PREFIX_REPNE};
        const uint8_t *prefix = memrchr(reader->bytes, prefixes[reader->pp], reader->encoding->prefix_count);
        return reject(reader, prefix - reader->bytes, PRISM_ERROR_BAD_PREFIX);
    }
    return reject(reader, reader->at - 1, PRISM_ERROR_UNKNOWN_OPCODE);
}

static PrismStatus apply_vector_prefix(Reader *reader, const PrismForm *form, PrismOperand *memory,
                                       PrismInstruction *instruction)
{
    unsigned start = reader->encoding->prefix_count;
    if (form->operand_in[PRISM_ROLE_VVVV] == PRISM_ANY && (reader->vvvv || (reader->fifth_of_v && !form->vector_index)))
        return reject(reader, start + (reader->vvvv ? 1 + (reader->encoding->extension_size > 2) : 3),
                      PRISM_ERROR_RESERVED_BITS);
    if (form->flags & PRISM_FORM_NEEDS_SIB && !reader->encoding->sib_size)
        return reject(reader, prism_modrm_offset(reader->encoding), PRISM_ERROR_BAD_INDEX);
    if (form->flags & (PRISM_FORM_DISTINCT | PRISM_FORM_DISTINCT_DESTINATION) &&
        registers_clash(form, instruction->operands))
        return reject(reader, prism_modrm_offset(reader->encoding), PRISM_ERROR_REGISTER_CLASH);
    if (reader->space != PRISM_SPACE_EVEX)
        return PRISM_OK;

    bool can_zero = reader->mask && form->flags & PRISM_FORM_ZEROING && memory != &instruction->operands[0];
    if ((reader->mask ? !(form->flags & PRISM_FORM_MASK) : form->flags & PRISM_FORM_NEEDS_MASK) ||
        (reader->zeroing && !can_zero))
        return reject(reader, start + 3, PRISM_ERROR_BAD_MASK);
    instruction->mask = reader->mask ? PRISM_K0 + reader->mask : PRISM_NO_REGISTER;
    instruction->zeroing = reader->zeroing;

    if (reader->b && !memory) {
        instruction->rounding =
            form->flags & PRISM_FORM_SAE ? PRISM_ROUND_SAE : PRISM_ROUND_NEAREST + reader->vector_length;
        return form->flags & (PRISM_FORM_SAE | PRISM_FORM_ROUNDING)
                   ? PRISM_OK
                   : reject(reader, start + 3, PRISM_ERROR_BAD_ROUNDING);
    }
    if (reader->vector_length == 3)
        return reject(reader, start + 3, PRISM_ERROR_RESERVED_BITS);
    if (reader->b) {
        if (!form->broadcast)
            return reject(reader, start + 3, PRISM_ERROR_BAD_BROADCAST);
        memory->broadcast = memory->size / form->broadcast;
        memory->size = form->broadcast;
    }
    if (memory && reader->encoding->displacement_size == 1)
        memory->value *= reader->b ? form->broadcast : form->disp8_scale;
    return PRISM_OK;
}

static unsigned meaning_of_repeat(const Reader *reader, const PrismForm *form, bool has_memory)
{
    bool is_locked = reader->has_lock || (form->mnemonic == PRISM_XCHG && has_memory);
    if (reader->repeat == PREFIX_REPNE)
        return is_locked ? PRISM_PREFIX_XACQUIRE : form->flags & PRISM_FORM_BND ? PRISM_PREFIX_BND : PRISM_PREFIX_REPNE;
    return is_locked || (form->flags & PRISM_FORM_RELEASE && has_memory) ? PRISM_PREFIX_XRELEASE : PRISM_PREFIX_REP;
}

/* An override goes on the operand that it changes. One that changes nothing stays a word of its own. */
static void apply_segment_and_address_size(const Reader *reader, const PrismForm *form, PrismInstruction *instruction)
{
    unsigned segment = reader->segment;
    bool has_effect = reader->mode != PRISM_MODE_64 || segment >= PRISM_FS;
    bool size_is_shown =
        form->address_size && form->slots[0].role != PRISM_ROLE_MOFFS && form->slots[1].role != PRISM_ROLE_MOFFS;
    for (unsigned i = 0; i < form->operand_count; i++) {
        PrismOperand *memory = &instruction->operands[i];
        if (memory->kind != PRISM_OPERAND_MEMORY)
            continue;
        size_is_shown |= memory->reg || (memory->index && !form->vector_index);
        if (segment && has_effect && !memory->segment && segment != prism_default_segment(memory)) {
            memory->segment = segment;
            segment = PRISM_NO_REGISTER;
        }
    }
    instruction->segment = instruction->prefixes & PRISM_PREFIX_NOTRACK ? PRISM_NO_REGISTER : segment;
    instruction->address_size = reader->address_size * 8 != reader->mode && !size_is_shown ? reader->address_size : 0;
}

static PrismStatus apply_legacy_prefixes(Reader *reader, const PrismForm *form, bool has_memory,
                                         PrismInstruction *instruction)
{
    if (reader->has_lock && !(form->flags & PRISM_FORM_LOCK && has_memory)) {
        const uint8_t *lock = memchr(reader->bytes, PREFIX_LOCK, reader->encoding->prefix_count);
        return reject(reader, lock - reader->bytes, PRISM_ERROR_BAD_PREFIX);
    }
    instruction->prefixes = reader->has_lock * PRISM_PREFIX_LOCK;
    if (reader->repeat && reader->repeat != form->prefix)
        instruction->prefixes |= meaning_of_repeat(reader, form, has_memory);
    bool counts_3e =
        reader->mode == PRISM_MODE_64 ? reader->has_3e && reader->segment < PRISM_FS : reader->segment == PRISM_DS;
    if (counts_3e && form->flags & PRISM_FORM_NOTRACK)
        instruction->prefixes |= PRISM_PREFIX_NOTRACK;
    if (reader->segment || reader->has_67)
        apply_segment_and_address_size(reader, form, instruction);
    return PRISM_OK;
}

STEP PrismStatus read_form(Reader *reader, const PrismForm *form, uint64_t address, PrismInstruction *instruction)
{
    PrismEncoding *encoding = reader->encoding;
    bool has_modrm = form->flags & PRISM_FORM_MODRM;
    bool has_memory = has_modrm & (reader->modrm >> 6 != MOD_REGISTER) & !(form->flags & PRISM_FORM_IGNORES_MOD);
    bool is_mpx = form->flags & PRISM_FORM_NO_WIDE_ADDRESS;
    PrismOperand *memory = NULL;
    encoding->form = form;
    encoding->modrm_size = has_modrm;
    reader->at += has_modrm;
    instruction->mnemonic = form->mnemonic;
    instruction->operand_count = form->operand_count;
    if (UNLIKELY(form->flags & PRISM_FORM_HIDDEN_SIZE && form->operand_size != prism_natural_size(form, reader->mode)))
        instruction->operand_size = form->operand_size;
    if (UNLIKELY(is_mpx && reader->mode == PRISM_MODE_64))
        reader->address_size = 8;
    encoding->address_size = reader->address_size;

    if (has_memory) {
        memory = &instruction->operands[form->operand_in[PRISM_ROLE_RM]];
        memory->kind = PRISM_OPERAND_MEMORY;
        memory->size = form->slots[form->operand_in[PRISM_ROLE_RM]].size;
        read_address(reader, form->vector_index, memory);
        if (UNLIKELY(is_mpx) &&
            (reader->address_size == 2 || (form->flags & PRISM_FORM_NO_RIP && memory->reg == PRISM_RIP)))
            return reject(reader, prism_modrm_offset(encoding), PRISM_ERROR_BAD_BASE);
    }
    read_other_operands(reader, form, address, instruction->operands);
    encoding->immediate_size = form->immediate_size + (form->map == PRISM_MAP_3DNOW);
    reader->at += form->map == PRISM_MAP_3DNOW;

    PrismStatus status = read_registers(reader, form, has_memory, instruction->operands);
    if (!status && reader->space != PRISM_SPACE_LEGACY)
        status = apply_vector_prefix(reader, form, memory, instruction);
    if (!status && encoding->prefix_count)
        status = apply_legacy_prefixes(reader, form, has_memory, instruction);
    return status;
}

STEP PrismStatus read_instruction(Reader *reader, uint64_t address, PrismInstruction *instruction)
{
    PrismEncoding *encoding = reader->encoding;
    PrismStatus status = read_prefixes(reader);
    encoding->address_size = reader->address_size;
    if (UNLIKELY(status))
        return status;

    unsigned opcode_at = reader->at;
    if (UNLIKELY(reader->map == PRISM_MAP_3DNOW && reader->space == PRISM_SPACE_LEGACY)) {
        reader->modrm = reader->bytes[reader->at];
        encoding->modrm_size = 1;
        opcode_at = last_byte_offset(*reader);
    } else {
        reader->modrm = reader->bytes[++reader->at];
    }
    reader->opcode = reader->bytes[opcode_at];
    encoding->opcode_size = reader->at - prism_opcode_offset(encoding);

    const PrismForm *form = walk(root_of(reader, reader->mode == PRISM_MODE_64), key_of(reader));
    return LIKELY(form) ? read_form(reader, form, address, instruction) : explain_missing_form(reader, opcode_at);
}

PrismStatus prism_decode(const uint8_t *bytes, size_t length, PrismMode mode, uint64_t address,
                         PrismInstruction *instruction, PrismEncoding *encoding)
{
    uint8_t padded[READ_AHEAD];
    if (UNLIKELY(length < READ_AHEAD)) {
        memset(padded, 0, sizeof padded);
        bytes = length ? memcpy(padded, bytes, length) : padded;
    }
    *instruction = (PrismInstruction){0};
    *encoding = (PrismEncoding){.mode = mode, .culprit = PRISM_ANY};
    memcpy(encoding->bytes, bytes, PRISM_MAX_LENGTH + 1);
    if (UNLIKELY(mode != PRISM_MODE_64 && mode != PRISM_MODE_32 && mode != PRISM_MODE_16))
        return PRISM_ERROR_WRONG_MODE;

    Reader reader = {bytes, .mode = mode, .encoding = encoding};
    PrismStatus status = read_instruction(&reader, address, instruction);
    encoding->length = reader.at;
    if (LIKELY(reader.at <= PRISM_MAX_LENGTH && reader.at <= length))
        return status;
    encoding->length = length < PRISM_MAX_LENGTH ? length : PRISM_MAX_LENGTH;
    encoding->culprit = encoding->length;
    return length < PRISM_MAX_LENGTH ? PRISM_ERROR_CUT_SHORT : PRISM_ERROR_TOO_LONG;
}
