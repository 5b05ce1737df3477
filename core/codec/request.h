/* What holds for an instruction whichever form is tried, found in one pass over its operands. */
#pragma once

#include "codec/bits.h"
#include "isa/index.h"

typedef struct {
    const PrismInstruction *instruction;
    PrismMode mode;
    uint64_t address;
    /* Most instructions have no prefix, hint, mask or odd address. For those this is a constant true, and the compiler
     * drops every rule under RARELY(). Whatever then fails is done again with all the rules. */
    bool is_ordinary;

    PrismFormSet forms;                 /* that take the operands, in any mode */
    uint64_t numbers;                   /* byte n: the number of operand n, if it is a register */
    unsigned traits;                    /* of all its register operands */
    const PrismOperand *memory, *value; /* the last of each, or NULL */
} Request;

#define RARELY(request, condition) (!(request)->is_ordinary && UNLIKELY(condition))

/* By the number of bits below the sign. This only spares the encoder from trying forms that cannot fit:
 * 0xff, 0xffff and 0xffffffff may all be the byte -1, depending on the operand size. */
STEP unsigned shape_of_immediate(int64_t value)
{
    const uint64_t may_be_byte = 0x1ff | 1 << 16 | UINT64_C(1) << 32;
    unsigned bits = 63 - __builtin_clzll((uint64_t)(value ^ value >> 63) << 1 | 1);
    return PRISM_SHAPE_WIDE - (may_be_byte >> bits & 1) - (value == 1);
}

STEP unsigned note_operand(Request *request, const PrismOperand *operand, unsigned at)
{
    if (operand->kind == PRISM_OPERAND_REGISTER) {
        PrismRegisterKey key = prism_register_keys[operand->reg];
        request->numbers |= (uint64_t)key.number << 8 * at;
        request->traits |= key.traits;
        return key.shape;
    }
    if (operand->kind == PRISM_OPERAND_MEMORY) {
        request->memory = operand;
        return UNLIKELY(operand->broadcast) ? PRISM_SHAPE_BROADCAST : prism_memory_shapes[operand->size];
    }
    request->value = operand;
    if (LIKELY(operand->kind == PRISM_OPERAND_IMMEDIATE))
        return shape_of_immediate(operand->value);
    return operand->kind == PRISM_OPERAND_TARGET     ? PRISM_SHAPE_TARGET
           : operand->kind == PRISM_OPERAND_SELECTOR ? PRISM_SHAPE_SELECTOR
                                                     : PRISM_SHAPE_IMPOSSIBLE;
}

/* Pointers, so that the emitter need not copy its arguments: reading at once what a caller just stored stalls. */
typedef struct {
    const PrismOperand *at[PRISM_MAX_OPERANDS];
    unsigned count;
} Operands;

STEP Operands operands_of(const PrismInstruction *instruction)
{
    const PrismOperand *first = instruction->operands;
    return (Operands){{first, first + 1, first + 2, first + 3, first + 4}, instruction->operand_count};
}

STEP void note_operands(Request *request, const PrismMatch *match, Operands operands)
{
    unsigned count = operands.count;
    request->forms = count < PRISM_MAX_OPERANDS ? prism_match_rows[match->rows[count] + PRISM_SHAPE_NONE] : UINT64_MAX;
#pragma GCC unroll 5
    for (unsigned at = 0; at < PRISM_MAX_OPERANDS; at++)
        if (at < count)
            request->forms &= prism_match_rows[match->rows[at] + note_operand(request, operands.at[at], at)];
    if (!request->is_ordinary && request->memory && request->memory->reg | request->memory->index)
        request->forms &= ~match->moffs;
}

STEP const PrismForm *first_of(PrismMnemonic mnemonic, PrismFormSet forms)
{
    return form_at(prism_matches[mnemonic].first_form + (size_t)__builtin_ctzll(forms));
}
