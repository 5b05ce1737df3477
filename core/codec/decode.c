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
    unsigned length = (reader->b & is_register) ? 2 : reader->vector_length;
    return (reader->modrm & 7) << PRISM_KEY_RM | is_register << PRISM_KEY_IS_REGISTER |
           (reader->modrm >> 3 & 7) << PRISM_KEY_REG | (is_narrow | (reader->rex & REX_W) >> 2) << PRISM_KEY_SIZE |
           reader->pp << PRISM_KEY_PREFIX | length << PRISM_KEY_LENGTH | reader->address_size / 4 << PRISM_KEY_ADDRESS |
           (reader->rex & REX_B) << PRISM_KEY_REX_B;
}

/* To a leaf, which is 0 for no instruction. */
STEP uint32_t walk(uint32_t node, unsigned key)
{
    do
        node = prism_decode_nodes[(node >> PRISM_NODE_TARGET_AT) +
                                  (key >> (node >> PRISM_NODE_SHIFT_AT & 15) & (uint8_t)node)];
    while ((uint8_t)node);
    return node;
}

STEP uint32_t root_of(const Reader *reader, bool in_64)
{
    return prism_decode_roots[in_64][reader->space][reader->map][reader->opcode];
}

/* 3DNow! keeps its opcode behind the address. */
STEP unsigned last_byte_offset(Reader reader)
{
    PrismOperand memory = {0};
    reader.at++;
    if (reader.modrm >> 6 != MOD_REGISTER)
        read_address(&reader, 0, &memory);
    return reader.at;
}

/* Tells an unknown opcode from one of another mode, and from a known one that its ModRM byte or prefixes spoil. */
STEP PrismStatus refuse_opcode(Reader *reader, unsigned opcode_at)
{
    bool in_64 = reader->mode == PRISM_MODE_64;
    uint32_t root = root_of(reader, in_64);
    unsigned key = key_of(reader);
    unsigned modrm_bits = (1U << PRISM_KEY_SIZE) - 1;
    bool other_modrm_fits = false;
    for (unsigned bits = 0; bits <= modrm_bits && reader->map != PRISM_MAP_3DNOW; bits++)
        other_modrm_fits |= walk(root, (key & ~modrm_bits) | bits) != 0;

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

STEP PrismStatus apply_vector_prefix(Reader *reader, const PrismForm *form, PrismOperand *memory,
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

STEP unsigned meaning_of_repeat(const Reader *reader, const PrismForm *form, bool has_memory)
{
    bool is_locked = can_elide_lock(form, reader->has_lock, has_memory);
    if (reader->repeat == PREFIX_REPNE)
        return is_locked ? PRISM_PREFIX_XACQUIRE : form->flags & PRISM_FORM_BND ? PRISM_PREFIX_BND : PRISM_PREFIX_REPNE;
    return is_locked || (form->flags & PRISM_FORM_RELEASE && has_memory) ? PRISM_PREFIX_XRELEASE : PRISM_PREFIX_REP;
}

/* An override goes on the operand that it changes. One that changes nothing stays a word of its own. */
STEP void apply_segment_and_address_size(const Reader *reader, const PrismForm *form, PrismInstruction *instruction)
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

STEP PrismStatus apply_legacy_prefixes(Reader *reader, const PrismForm *form, bool has_memory,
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

STEP PrismStatus apply_rare_rules(Reader *reader, const PrismForm *form, const PrismOperand *memory,
                                  PrismOperand *operands)
{
    if (form->map == PRISM_MAP_3DNOW) {
        reader->encoding->immediate_size++;
        reader->at++;
    }
    if (memory && form->flags & PRISM_FORM_NO_WIDE_ADDRESS &&
        (reader->address_size == 2 || (form->flags & PRISM_FORM_NO_RIP && memory->reg == PRISM_RIP)))
        return reject(reader, prism_modrm_offset(reader->encoding), PRISM_ERROR_BAD_BASE);
    PrismStatus status = PRISM_OK;
    for (PrismRole role = PRISM_ROLE_REG; role <= PRISM_ROLE_VVVV && !status; role++)
        status = check_register(reader, form, role, operands);
    return status;
}

STEP const PrismForm *form_of(uint32_t leaf)
{
    return form_at((leaf >> PRISM_LEAF_FORM_AT) - 1);
}

STEP PrismStatus read_form(Reader *reader, uint32_t leaf, uint64_t address, PrismInstruction *instruction)
{
    PrismEncoding *encoding = reader->encoding;
    const PrismForm *form = form_of(leaf);
    bool has_modrm = leaf >> PRISM_LEAF_MODRM_AT & 1;
    bool has_address = leaf >> PRISM_LEAF_ADDRESS_AT & 1;
    unsigned immediate_size = leaf >> PRISM_LEAF_IMMEDIATES_AT & 15;
    PrismOperand *memory = NULL;
    encoding->form = form;
    encoding->modrm_size = has_modrm;
    encoding->immediate_size = immediate_size;
    reader->at += has_modrm;
    instruction->mnemonic = form->mnemonic;
    instruction->operand_count = form->operand_count;
    if (reader->has_67 && form->flags & PRISM_FORM_NO_WIDE_ADDRESS && reader->mode == PRISM_MODE_64)
        encoding->address_size = reader->address_size = 8;

    if (pick(has_address, reader->modrm >> 6, MOD_REGISTER) != MOD_REGISTER) {
        memory = &instruction->operands[form->pattern.in_rm];
        memory->kind = PRISM_OPERAND_MEMORY;
        memory->size = form->slots[form->pattern.in_rm].size;
        read_address(reader, reader->space == PRISM_SPACE_LEGACY ? 0 : form->vector_index, memory);
    }
    read_operands(reader, form, memory, immediate_size, address, instruction->operands);

    /* Only 66 and REX.W can give a size that no operand shows. */
    if (UNLIKELY(form->flags & (reader->has_66 | !!(reader->rex & REX_W)) * PRISM_FORM_HIDDEN_SIZE) &&
        form->operand_size != prism_natural_size(form, reader->mode))
        instruction->operand_size = form->operand_size;
    PrismStatus status = PRISM_OK;
    if (UNLIKELY(form->pattern.has_rare_rules || reader->fifth_of_reg))
        status = apply_rare_rules(reader, form, memory, instruction->operands);
    if (!status && reader->space != PRISM_SPACE_LEGACY)
        status = apply_vector_prefix(reader, form, memory, instruction);
    if (!status && (reader->has_lock | reader->has_67 | reader->segment | reader->repeat))
        status = apply_legacy_prefixes(reader, form, memory, instruction);
    return status;
}

STEP PrismStatus read_from_opcode(Reader *reader, uint64_t address, PrismInstruction *instruction)
{
    PrismEncoding *encoding = reader->encoding;
    unsigned opcode_at = reader->at;
    if (UNLIKELY(reader->map == PRISM_MAP_3DNOW)) {
        reader->modrm = reader->bytes[reader->at];
        encoding->modrm_size = 1;
        opcode_at = last_byte_offset(*reader);
    } else {
        reader->modrm = reader->bytes[++reader->at];
    }
    reader->opcode = reader->bytes[opcode_at];
    encoding->opcode_size = reader->at - prism_opcode_offset(encoding);

    uint32_t leaf = walk(root_of(reader, reader->mode == PRISM_MODE_64), key_of(reader));
    if (UNLIKELY(!leaf))
        return refuse_opcode(reader, opcode_at);
    /* With any other address, prefetchit0 and prefetchit1 are the no-op that /4 and /5 always are. */
    if (UNLIKELY(form_of(leaf)->slots[0].flags & PRISM_SLOT_ONLY_RIP) && (reader->modrm & 0xc7) != RM_NO_BASE)
        leaf = walk(root_of(reader, true), key_of(reader) & ~(2U << PRISM_KEY_REG));
    return read_form(reader, leaf, address, instruction);
}

/* `has_prefixes` is a constant in each caller, so that the compiler drops all their rules from the one without. */
STEP PrismStatus read_instruction(const uint8_t *bytes, PrismMode mode, bool has_prefixes, uint64_t address,
                                  PrismInstruction *instruction, PrismEncoding *encoding)
{
    Reader reader = {bytes, .mode = mode, .encoding = encoding, .address_size = mode / 8};
    PrismStatus status = read_prefixes(&reader, has_prefixes);
    encoding->address_size = reader.address_size;
    if (LIKELY(!status))
        status = read_from_opcode(&reader, address, instruction);
    encoding->length = reader.at;
    return status;
}

static __attribute__((noinline)) PrismStatus read_any(const uint8_t *bytes, PrismMode mode, uint64_t address,
                                                      PrismInstruction *instruction, PrismEncoding *encoding)
{
    if (mode != PRISM_MODE_64 && mode != PRISM_MODE_32 && mode != PRISM_MODE_16)
        return PRISM_ERROR_WRONG_MODE;
    return read_instruction(bytes, mode, true, address, instruction, encoding);
}

PrismStatus prism_decode(const uint8_t *bytes, size_t length, PrismMode mode, uint64_t address,
                         PrismInstruction *instruction, PrismEncoding *encoding)
{
    uint8_t padded[READ_AHEAD];
    if (UNLIKELY(length < READ_AHEAD)) {
        memset(padded, 0, sizeof padded);
        bytes = length ? memcpy(padded, bytes, length) : padded;
    }
    /* In two parts, since GCC clears more with "rep stos", which is slow to start. */
    memset(instruction, 0, offsetof(PrismInstruction, operands));
    memset(instruction->operands, 0, PRISM_SPARE_OPERAND * sizeof *instruction->operands);
    *encoding = (PrismEncoding){.mode = mode, .culprit = PRISM_ANY};
    memcpy(encoding->bytes, bytes, PRISM_MAX_LENGTH + 1);

    PrismStatus status = LIKELY(mode == PRISM_MODE_64 && has_at_most_rex(bytes))
                             ? read_instruction(bytes, PRISM_MODE_64, false, address, instruction, encoding)
                             : read_any(bytes, mode, address, instruction, encoding);
    if (LIKELY(encoding->length <= PRISM_MAX_LENGTH && encoding->length <= length))
        return status;
    encoding->length = length < PRISM_MAX_LENGTH ? length : PRISM_MAX_LENGTH;
    encoding->culprit = encoding->length;
    return length < PRISM_MAX_LENGTH ? PRISM_ERROR_CUT_SHORT : PRISM_ERROR_TOO_LONG;
}
