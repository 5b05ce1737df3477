#include "codec/sample.h"

#include "codec/encode.h"
#include "codec/spell.h"

static PrismOperand sample_memory(const PrismForm *form, const PrismSlot *slot, PrismMode mode)
{
    unsigned address_size = form->address_size ? form->address_size : mode / 8;
    if (address_size == 2 && form->flags & (PRISM_FORM_NEEDS_SIB | PRISM_FORM_NO_WIDE_ADDRESS))
        address_size = 4;
    unsigned base = prism_implied_base(slot->role);
    PrismOperand memory = {PRISM_OPERAND_MEMORY, slot->size, prism_general_register(address_size, base)};
    if (slot->role == PRISM_ROLE_MOFFS) {
        memory.reg = PRISM_NO_REGISTER;
        memory.value = address_size == 8 ? 0x1122334455 : 0x1234;
    }
    if (slot->flags & PRISM_SLOT_ONLY_RIP)
        memory.reg = PRISM_RIP;
    if (form->vector_index) {
        memory.index = form->vector_index + 7;
        memory.scale = 4;
    }
    return memory;
}

static PrismOperand sample_register(const PrismSlot *slot, unsigned at)
{
    /* Number 0 would often pick a shorter form for the accumulator. Neither cr1 nor cs can be written. */
    bool starts_at_two = slot->reg == PRISM_CR0 || slot->reg == PRISM_ES;
    unsigned number = slot->role == PRISM_ROLE_FIXED ? 0 : at + 1 + starts_at_two;
    return (PrismOperand){PRISM_OPERAND_REGISTER, .reg = slot->reg + number};
}

PrismOperand prism_sample_operand(const PrismForm *form, unsigned at, PrismMode mode, PrismSampleKind kind)
{
    static const int64_t values[] = {[1] = 5, [2] = 0x1234, [4] = 0x12345678, [8] = 0x1122334455667788};
    const PrismSlot *slot = &form->slots[at];
    switch (slot->role) {
    case PRISM_ROLE_CONSTANT: return (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = slot->size};
    case PRISM_ROLE_IMM4: return (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = 1};
    case PRISM_ROLE_IMMEDIATE: return (PrismOperand){PRISM_OPERAND_IMMEDIATE, .value = values[slot->size]};
    case PRISM_ROLE_RELATIVE: return (PrismOperand){PRISM_OPERAND_TARGET, .value = slot->size == 1 ? 16 : 0x200};
    case PRISM_ROLE_SELECTOR: return (PrismOperand){PRISM_OPERAND_SELECTOR, .value = 8};
    default: break;
    }
    bool is_memory = slot->flags & PRISM_SLOT_MEMORY && (kind == PRISM_SAMPLE_MEMORY || !slot->reg);
    return is_memory ? sample_memory(form, slot, mode) : sample_register(slot, at);
}

bool prism_sample_form(const PrismForm *form, PrismMode mode, PrismSampleKind kind, PrismInstruction *instruction,
                       PrismEncoding *encoding)
{
    *instruction = (PrismInstruction){form->mnemonic, form->operand_count};
    for (unsigned at = 0; at < form->operand_count; at++) {
        instruction->operands[at] = prism_sample_operand(form, at, mode, kind);
        if (form->slots[at].role == PRISM_ROLE_MOFFS && form->address_size == 4)
            instruction->address_size = 4;
    }
    bool is_bare_string = !form->operand_count && form->flags & PRISM_FORM_BIT_W;
    if (form->flags & PRISM_FORM_HIDDEN_SIZE &&
        (is_bare_string || form->operand_size != prism_natural_size(form, mode)))
        instruction->operand_size = form->operand_size;
    if (form->flags & PRISM_FORM_NEEDS_MASK)
        instruction->mask = PRISM_K1;
    /* Every reserved no-op is still one with this digit. */
    if (form->mnemonic == PRISM_NOP && form->flags & PRISM_FORM_ON_REQUEST)
        instruction->hints = (PrismHints){PRISM_HINT_DIGIT, .digit = 6};
    if (prism_encode_as(instruction, form, mode, 0, encoding) != PRISM_OK)
        return false;
    prism_spell(instruction, encoding, 0);
    return true;
}
