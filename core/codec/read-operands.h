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

STEP void read_address_16(Reader *reader, PrismOperand *memory)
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
    memory->index = pick(has_index, index + (UNLIKELY(vector_index) ? vector_index + reader->fifth_of_v : first), 0);
    memory->scale = has_index << (sib >> 6);

    unsigned base = pick(has_sib, sib, reader->modrm) & 7;
    bool has_base = (mod != MOD_NO_DISPLACEMENT) | (base != RM_NO_BASE);
    unsigned pointer = (!has_sib & (reader->mode == PRISM_MODE_64)) * (PRISM_RIP + (reader->address_size == 4));
    memory->reg = pick(has_base, first + base + ((reader->rex & REX_B) << 3), pointer);
    memory->value = read_displacement(reader, pick(has_base, mod * mod, 4));
    if (UNLIKELY(!(has_base | has_index | pointer)))
        memory->value = (int64_t)zero_extend(memory->value, reader->address_size);
}

STEP void read_address(Reader *reader, unsigned vector_index, PrismOperand *memory)
{
    if (UNLIKELY(reader->address_size == 2))
        read_address_16(reader, memory);
    else
        read_address_32(reader, vector_index, memory);
}

/* Register `number` of the slot's class. Without REX, byte registers 4 to 7 are ah, ch, dh and bh. */
STEP unsigned register_in(const Reader *reader, const PrismSlot *slot, unsigned number)
{
    unsigned reg = slot->reg + number;
    return UNLIKELY((reg & ~3U) == PRISM_SPL) && !reader->rex ? reg - (PRISM_SPL - PRISM_AH) : reg;
}

STEP void set_register(PrismOperand *operand, unsigned reg)
{
    operand->kind = PRISM_OPERAND_REGISTER;
    operand->reg = reg;
}

STEP unsigned number_in(const Reader *reader, const PrismForm *form, PrismRole role)
{
    if (role == PRISM_ROLE_REG)
        return (reader->modrm >> 3 & 7) | (reader->rex & REX_R) << 1 | reader->fifth_of_reg;
    if (role == PRISM_ROLE_VVVV)
        return reader->mode == PRISM_MODE_64 ? reader->vvvv | reader->fifth_of_v : reader->vvvv & 7;
    /* EVEX's X, idle without an index, is the fifth bit of a vector register. */
    bool has_fifth = reader->space == PRISM_SPACE_EVEX && form->slots[form->pattern.in_rm].reg >= PRISM_XMM0;
    return (pick(form->flags & PRISM_FORM_MODRM, reader->modrm, reader->opcode) & 7) |
           (reader->rex & (has_fifth ? REX_X | REX_B : REX_B)) << 3;
}

/* An operand that the form lacks is written to the spare one, which costs less than asking. */
STEP void read_register(const Reader *reader, const PrismForm *form, PrismRole role, unsigned at,
                        PrismOperand *operands)
{
    set_register(&operands[at], register_in(reader, &form->slots[at], number_in(reader, form, role)));
}

/* Classes of sixteen registers or fewer: some ignore the extension bits, and the others fault on them. */
STEP PrismStatus check_register(Reader *reader, const PrismForm *form, PrismRole role, PrismOperand *operands)
{
    unsigned at = form->operand_in[role];
    if (at == PRISM_ANY || operands[at].kind != PRISM_OPERAND_REGISTER)
        return PRISM_OK;
    const PrismRegisterInfo *first = &prism_registers[form->slots[at].reg];
    unsigned number = number_in(reader, form, role);
    if (first->group == PRISM_CLASS_SEGMENT || first->group == PRISM_CLASS_MMX || first->group == PRISM_CLASS_X87 ||
        (first->group == PRISM_CLASS_MASK && role == PRISM_ROLE_RM))
        number &= 7;

    unsigned reg = (form->slots[at].reg + number) & 0xff;
    const PrismRegisterInfo *named = &prism_registers[reg];
    set_register(&operands[at], register_in(reader, &form->slots[at], number));
    if (named->group == first->group && named->number == number && is_usable(reg, at == 0))
        return PRISM_OK;
    bool in_prefix = role == PRISM_ROLE_VVVV || number > 7;
    return reject(reader, in_prefix ? reader->encoding->prefix_count : prism_modrm_offset(reader->encoding),
                  PRISM_ERROR_BAD_REGISTER);
}

/* An immediate or a branch's distance; `end` is the address after the instruction. */
STEP void read_value(const PrismSlot *slot, uint64_t stored, uint64_t end, PrismOperand *operand)
{
    bool is_target = slot->role == PRISM_ROLE_RELATIVE;
    uint64_t value = pick(is_target | (slot->flags & PRISM_SLOT_SIGNED), sign_extend(stored, slot->size),
                          zero_extend(stored, slot->size));
    operand->kind = PRISM_OPERAND_IMMEDIATE + is_target;
    operand->value = (int64_t)(value + pick(is_target, end, 0));
}

STEP void read_rare_operand(Reader *reader, const PrismSlot *slot, bool is_first, uint64_t stored,
                            PrismOperand *operand)
{
    switch (slot->role) {
    case PRISM_ROLE_FIXED: set_register(operand, slot->reg); break;
    case PRISM_ROLE_IS4:
        set_register(operand, slot->reg + (stored >> 4 & (reader->mode == PRISM_MODE_64 ? 15 : 7)));
        break;
    case PRISM_ROLE_CONSTANT: *operand = (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = slot->size}; break;
    case PRISM_ROLE_IMM4: *operand = (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = (int64_t)(stored & 15)}; break;
    case PRISM_ROLE_IMMEDIATE:
        read_value(slot, !is_first && slot[-1].role == PRISM_ROLE_IMMEDIATE ? stored >> 8 * slot[-1].size : stored, 0,
                   operand);
        break;
    case PRISM_ROLE_SELECTOR:
        *operand = (PrismOperand){PRISM_OPERAND_SELECTOR, .value = (uint16_t)(stored >> 8 * slot[1].size)};
        break;
    case PRISM_ROLE_MOFFS:
        *operand = (PrismOperand){PRISM_OPERAND_MEMORY, slot->size};
        operand->value = (int64_t)zero_extend(read_displacement(reader, reader->address_size), reader->address_size);
        break;
    default:
        *operand = (PrismOperand){PRISM_OPERAND_MEMORY, slot->size,
                                  prism_general_register(reader->address_size, prism_implied_base(slot->role))};
        operand->segment = slot->role == PRISM_ROLE_DESTINATION ? PRISM_ES : PRISM_NO_REGISTER;
    }
}

/* All but a memory operand in r/m, which has been read. */
STEP void read_operands(Reader *reader, const PrismForm *form, bool has_memory, unsigned immediate_size,
                        uint64_t address, PrismOperand *operands)
{
    const PrismPattern *pattern = &form->pattern;
    uint64_t stored = load_word(reader->bytes + reader->at);
    reader->at += immediate_size;
    read_register(reader, form, PRISM_ROLE_REG, pattern->in_reg, operands);
    if (!has_memory)
        read_register(reader, form, PRISM_ROLE_RM, pattern->in_rm, operands);
    if (reader->space != PRISM_SPACE_LEGACY)
        read_register(reader, form, PRISM_ROLE_VVVV, pattern->in_vvvv, operands);
    read_value(&form->slots[pattern->in_value], stored, address + reader->at, &operands[pattern->in_value]);
    operands[PRISM_SPARE_OPERAND] = (PrismOperand){0};

    for (unsigned rare = pattern->rare_operands; UNLIKELY(rare); rare &= rare - 1) {
        unsigned at = __builtin_ctz(rare);
        read_rare_operand(reader, &form->slots[at], at == 0, stored, &operands[at]);
    }
}
