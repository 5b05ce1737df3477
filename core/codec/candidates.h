/* Which of a mnemonic's forms take an instruction's operands, and why none does. */
#pragma once

#include "codec/bits.h"
#include "codec/encoding.h"
#include "isa/index.h"
#include "isa/status.h"

STEP unsigned shape_of_immediate(const PrismOperand *operand)
{
    /* What may fit a byte, at some operand size: 0xff, 0xffff and 0xffffffff are all -1. */
    uint64_t value = operand->value;
    bool is_byte = (value + 128 < 384) | (value - 0xff80 < 128) | (value - 0xffffff80 < 128) | (operand->size == 1);
    return PRISM_SHAPE_WIDE - is_byte - (value == 1);
}

STEP unsigned shape_of(const PrismOperand *operand)
{
    /* All are worked out and one is picked: a branch on the kind would often be mispredicted. */
    uint64_t shapes = (uint64_t)prism_register_shapes[operand->reg] << 8 * PRISM_OPERAND_REGISTER |
                      (uint64_t)(operand->broadcast ? PRISM_SHAPE_BROADCAST : prism_memory_shapes[operand->size])
                          << 8 * PRISM_OPERAND_MEMORY |
                      (uint64_t)shape_of_immediate(operand) << 8 * PRISM_OPERAND_IMMEDIATE |
                      (uint64_t)PRISM_SHAPE_TARGET << 8 * PRISM_OPERAND_TARGET |
                      (uint64_t)PRISM_SHAPE_SELECTOR << 8 * PRISM_OPERAND_SELECTOR;
    return shapes >> 8 * (operand->kind & 7) & 0xff;
}

/* In any mode. */
STEP PrismFormSet forms_that_take(const PrismInstruction *instruction)
{
    const PrismMatch *match = &prism_matches[instruction->mnemonic];
    unsigned count = instruction->operand_count;
    PrismFormSet forms =
        count < PRISM_MAX_OPERANDS ? prism_match_rows[match->rows[count]][PRISM_SHAPE_NONE] : UINT64_MAX;
    for (unsigned i = 0; i < count; i++)
        forms &= prism_match_rows[match->rows[i]][shape_of(&instruction->operands[i])];
    return forms;
}

#pragma GCC visibility push(hidden)

/* Leaves the forms whose operand size is the one asked for or implied. Empty, with a status, if that is in doubt. */
PrismFormSet prism_narrow_by_size(const PrismInstruction *instruction, PrismMode mode, PrismFormSet forms,
                                  PrismEncoding *encoding, PrismStatus *status);

/* For an instruction that no form takes in this mode: the reason, the closest form and the operand at fault. */
PrismStatus prism_diagnose_mismatch(const PrismInstruction *instruction, PrismMode mode, PrismEncoding *encoding);

#pragma GCC visibility pop
