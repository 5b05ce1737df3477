/* Reads ModRM, SIB, displacement and immediates into operands. Part of decode.c. */
#pragma once

#include "codec/reader.h"

STEP int64_t read_displacement(Reader *reader, unsigned size)
{
    int64_t value = sign_extend(load_word(reader->bytes + reader->at), size) & -(int64_t)(size != 0);
    reader->at += size;
    reader->encoding->displacement_size = size;
    return value;
}

static inline void read_address_16(Reader *reader, PrismOperand *memory)
{
    unsigned mod = reader->modrm >> 6;
    unsigned rm = reader->modrm & 7;
    if (mod == MOD_NO_DISPLACEMENT && rm == RM_16_NO_BASE) {
        memory->value = (uint16_t)read_displacement(reader, 2);
        return;
    }
    memory->reg = addresses_16[rm][0];
    memory->index = addresses_16[rm][1];
    memory->scale = !!memory->index;
    memory->value = read_displacement(reader, mod);
}

STEP void read_address_32(Reader *reader, unsigned vector_index, PrismOperand *memory)
{
    unsigned first = prism_general_register(reader->address_size, 0);
    unsigned mod = reader->modrm >> 6;
    bool has_sib = (reader->modrm & 7) == RM_SIB;
    unsigned sib = reader->bytes[reader->at];
    reader->at += has_sib;
    reader->encoding->sib_size = has_sib;

    unsigned index = (sib >> 3 & 7) | (reader->rex & REX_X) << 2;
    bool has_index = has_sib & ((index != SIB_NO_INDEX) | !!vector_index);
    memory->index = has_index * (vector_index ? vector_index + index + reader->fifth_of_v : first + index);
    memory->scale = has_index << (sib >> 6);

    unsigned base = (has_sib ? sib : reader->modrm) & 7;
    bool has_base = (mod != MOD_NO_DISPLACEMENT) | (base != RM_NO_BASE);
    unsigned pointer = (!has_sib & (reader->mode == PRISM_MODE_64)) * (PRISM_RIP + (reader->address_size == 4));
    memory->reg = has_base ? first + base + ((reader->rex & REX_B) << 3) : pointer;
    memory->value = read_displacement(reader, has_base ? mod * mod : 4);
    if (UNLIKELY(!(memory->reg | memory->index)))
        memory->value = (int64_t)zero_extend(memory->value, reader->address_size);
}

STEP void read_address(Reader *reader, unsigned vector_index, PrismOperand *memory)
{
    if (UNLIKELY(reader->address_size == 2))
        read_address_16(reader, memory);
    else
        read_address_32(reader, vector_index, memory);
}

/* Register `number` of the slot's class, or none if there is no such register. */
STEP unsigned register_in(const Reader *reader, const PrismSlot *slot, unsigned number)
{
    /* Without REX, byte registers 4 to 7 are ah, ch, dh and bh. */
    bool is_high_byte = (slot->reg == PRISM_AL) & !reader->rex & (number >> 2 == 1);
    return is_high_byte ? PRISM_AH - 4 + number : slot->reg + number;
}

STEP void set_register(PrismOperand *operand, unsigned reg)
{
    operand->kind = PRISM_OPERAND_REGISTER;
    operand->reg = reg;
}

/* Classes of eight registers or fewer: some ignore the extension bits, and the others fault on them. */
static inline bool fit_small_class(const PrismSlot *slot, unsigned *number)
{
    unsigned group = prism_registers[slot->reg].group;
    bool ignores_extension = group == PRISM_CLASS_SEGMENT || group == PRISM_CLASS_MMX || group == PRISM_CLASS_X87 ||
                             (group == PRISM_CLASS_MASK && slot->role == PRISM_ROLE_RM);
    *number &= ignores_extension ? 7 : group == PRISM_CLASS_GENERAL && slot->role == PRISM_ROLE_RM ? 15 : 31;
    const PrismRegisterInfo *named = &prism_registers[(slot->reg + *number) & 0xff];
    return named->group == group && named->number == *number && named->size == prism_registers[slot->reg].size;
}

static inline void set_implied_address(const Reader *reader, const PrismSlot *slot, PrismOperand *operand)
{
    unsigned number = slot->role == PRISM_ROLE_SOURCE ? 6 : slot->role == PRISM_ROLE_DESTINATION ? 7 : 3;
    *operand = (PrismOperand){PRISM_OPERAND_MEMORY, slot->size, prism_general_register(reader->address_size, number)};
    operand->segment = slot->role == PRISM_ROLE_DESTINATION ? PRISM_ES : PRISM_NO_REGISTER;
}

STEP void read_immediate(const PrismSlot *slot, uint64_t stored, PrismOperand *operand)
{
    operand->kind = PRISM_OPERAND_IMMEDIATE;
    operand->value =
        slot->flags & PRISM_SLOT_SIGNED ? sign_extend(stored, slot->size) : (int64_t)zero_extend(stored, slot->size);
}

static inline void read_rare_operand(Reader *reader, const PrismSlot *slot, uint64_t stored, PrismOperand *operand)
{
    switch (slot->role) {
    case PRISM_ROLE_IS4:
        set_register(operand, slot->reg + (stored >> 4 & (reader->mode == PRISM_MODE_64 ? 15 : 7)));
        break;
    case PRISM_ROLE_CONSTANT: *operand = (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = slot->size}; break;
    case PRISM_ROLE_IMM4: *operand = (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = (int64_t)(stored & 15)}; break;
    case PRISM_ROLE_SELECTOR:
        *operand = (PrismOperand){PRISM_OPERAND_SELECTOR, .value = (uint16_t)(stored >> 8 * slot[1].size)};
        break;
    case PRISM_ROLE_MOFFS:
        *operand = (PrismOperand){PRISM_OPERAND_MEMORY, slot->size};
        operand->value = (int64_t)zero_extend(read_displacement(reader, reader->address_size), reader->address_size);
        break;
    default: set_implied_address(reader, slot, operand);
    }
}

/* The operands that follow the address, and those that the opcode implies. */
STEP void read_other_operands(Reader *reader, const PrismForm *form, uint64_t address, PrismOperand *operands)
{
    uint64_t stored = load_word(reader->bytes + reader->at);
    reader->at += form->immediate_size;
    for (unsigned others = form->other_operands; others; others &= others - 1) {
        unsigned at = __builtin_ctz(others);
        const PrismSlot *slot = &form->slots[at];
        if (slot->role == PRISM_ROLE_IMMEDIATE) {
            read_immediate(slot, stored, &operands[at]);
            stored >>= 8 * slot->size & 63;
        } else if (LIKELY(slot->role == PRISM_ROLE_RELATIVE)) {
            operands[at].kind = PRISM_OPERAND_TARGET;
            operands[at].value = (int64_t)(address + reader->at + sign_extend(stored, slot->size));
        } else {
            read_rare_operand(reader, slot, stored, &operands[at]);
        }
    }
}

STEP PrismStatus read_registers(Reader *reader, const PrismForm *form, bool has_memory, PrismOperand *operands)
{
    bool is_evex = reader->space == PRISM_SPACE_EVEX;
    unsigned fourth_of_rm = (reader->rex & REX_B) << 3;
    unsigned numbers[PRISM_ROLE_TABLE + 1] = {
        [PRISM_ROLE_REG] = (reader->modrm >> 3 & 7) | (reader->rex & REX_R) << 1 | reader->fifth_of_reg,
        [PRISM_ROLE_RM] = (reader->modrm & 7) | fourth_of_rm | (is_evex * (reader->rex & REX_X)) << 3,
        [PRISM_ROLE_VVVV] = reader->mode == PRISM_MODE_64 ? reader->vvvv | reader->fifth_of_v : reader->vvvv & 7,
        [PRISM_ROLE_OPCODE] = (reader->opcode & 7) | fourth_of_rm,
    };
    for (unsigned at = 0; at < form->operand_count; at++) {
        const PrismSlot *slot = &form->slots[at];
        if (form->other_operands >> at & 1 || (has_memory && slot->role == PRISM_ROLE_RM))
            continue;
        unsigned number = numbers[slot->role];
        bool always_fits = slot->reg >= PRISM_XMM0 ? slot->reg < PRISM_K0
                                                   : slot->reg >= PRISM_AL && slot->reg < PRISM_CR0 && number < 16;
        if (UNLIKELY(!always_fits) && slot->role != PRISM_ROLE_FIXED &&
            (!fit_small_class(slot, &number) || !is_usable(slot->reg + number, at == 0))) {
            bool in_prefix = slot->role == PRISM_ROLE_VVVV || number > 7;
            return reject(reader, in_prefix ? reader->encoding->prefix_count : prism_modrm_offset(reader->encoding),
                          PRISM_ERROR_BAD_REGISTER);
        }
        set_register(&operands[at], register_in(reader, slot, number));
    }
    return PRISM_OK;
}
