/* What the encoder has worked out about one instruction and one form, before any byte is written. */
#pragma once

#include "codec/encoding.h"
#include "codec/request.h"
#include "isa/status.h"

typedef struct {
    const Request *request;
    const PrismForm *form;

    /* Register numbers, whole. Their low three bits go in ModRM and SIB, the rest in REX, VEX or EVEX. */
    unsigned reg, rm, index, vvvv;
    unsigned mod;
    bool has_sib;
    unsigned scale_bits;
    unsigned address_size;
    unsigned segment; /* the override that a memory operand needs */

    unsigned displacement_size;
    int64_t displacement;
    uint64_t immediates; /* in stored order, the first in the low bits */

    unsigned culprit;
} Parts;

STEP PrismStatus refuse(Parts *parts, unsigned operand, PrismStatus status)
{
    parts->culprit = operand;
    return status;
}

/* An ordinary request has none of these, and no instruction to read them from. */
#define ASKED(parts, member) ((parts)->request->is_ordinary ? 0 : (parts)->request->instruction->member)
#define FORM_HAS(parts, rare_flags) RARELY((parts)->request, (parts)->form->flags &(rare_flags))
