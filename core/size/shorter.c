#include "size/shorter.h"

#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/same.h"
#include "explain/equivalents.h"

#include <glib.h>

/* A rip-relative operand must reach the same place, however long the instruction becomes. */
static PrismInstruction without_choices(PrismInstruction plain, uint64_t end)
{
    if (plain.mnemonic == PRISM_MOVABS)
        plain.mnemonic = PRISM_MOV;
    for (PrismOperand *operand = plain.operands; operand < plain.operands + plain.operand_count; operand++) {
        if (operand->kind == PRISM_OPERAND_MEMORY && prism_registers[operand->reg].group == PRISM_CLASS_POINTER) {
            operand->flags |= PRISM_VALUE_IS_ADDRESS;
            operand->value = (int64_t)(end + operand->value);
        }
    }
    return plain;
}

static bool means_the_same(const PrismInstruction *instruction, const PrismEncoding *encoding,
                           const PrismEncoding *other, uint64_t address)
{
    PrismInstruction read;
    PrismEncoding again;
    return prism_decode(other->bytes, other->length, other->mode, address, &read, &again) == PRISM_OK &&
           prism_same_meaning(instruction, encoding, &read, &again);
}

bool prism_shorten(const PrismInstruction *instruction, const PrismEncoding *encoding, uint64_t address,
                   PrismShortening *found)
{
    const PrismOperand *target = &instruction->operands[0];
    /* Most branches are too far for a byte, which is quicker to see here. */
    if (target->kind == PRISM_OPERAND_TARGET && !encoding->prefix_count && !encoding->extension_size &&
        target->value - address - INT8_MIN > UINT8_MAX + PRISM_MAX_LENGTH)
        return false;
    PrismInstruction plain = without_choices(*instruction, address + encoding->length);
    PrismEncoding other;
    if (prism_encode(&plain, encoding->mode, address, &other) != PRISM_OK)
        return false;
    *found = (PrismShortening){*encoding, other.prefix_count < encoding->prefix_count};
    if (other.length < encoding->length && means_the_same(instruction, encoding, &other, address))
        found->encoding = other;
    for (unsigned rule = 0; rule < PRISM_EQUIVALENT_RULES; rule++) {
        PrismInstruction equivalent = plain;
        g_autofree char *why = prism_find_equivalent(rule, &equivalent, encoding->mode);
        if (why && prism_encode(&equivalent, encoding->mode, address, &other) == PRISM_OK &&
            other.length < found->encoding.length)
            found->encoding = other;
    }
    return found->encoding.length < encoding->length;
}
