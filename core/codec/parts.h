/* What the encoder has worked out about one instruction and one form, before any byte is written. */
#pragma once

#include "codec/bits.h"
#include "codec/encoding.h"
#include "isa/status.h"

typedef struct {
    const PrismInstruction *instruction;
    const PrismForm *form;
    PrismMode mode;
    uint64_t address;
    bool is_plain; /* no prefix, mask, size or hint is asked for */

    /* Register numbers, whole. Their low three bits go in ModRM and SIB, the rest in REX, VEX or EVEX. */
    unsigned reg, rm, index, vvvv;
    unsigned mod;
    bool has_sib;
    unsigned scale_bits;
    unsigned address_size;
    unsigned segment; /* the override that a memory operand needs */
    bool broadcast;

    unsigned displacement_size;
    int64_t displacement;
    uint64_t immediates; /* in stored order, the first in the low bits */

    unsigned culprit;
} Parts;

static inline PrismStatus refuse(Parts *parts, unsigned operand, PrismStatus status)
{
    parts->culprit = operand;
    return status;
}
