/* What the decoder has read of one instruction so far, and its steps in the order of the bytes. */
#pragma once

#include "codec/bits.h"
#include "codec/encoding.h"
#include "codec/rules.h"

typedef struct {
    PrismEncoding *encoding; /* holds the bytes, with zeros after them */
    PrismMode mode;
    unsigned at; /* the next byte */

    /* Legacy prefixes. Of F2 and F3, and of the segments, one counts. */
    bool has_66, has_67, has_lock, has_3e;
    unsigned repeat;
    unsigned segment;
    unsigned address_size;

    /* From REX, REX2, VEX, XOP or EVEX, no longer inverted. */
    bool has_rex, has_rex2;
    bool w;
    unsigned reg_high, index_high, rm_high; /* what they add to the three bits in ModRM and SIB */
    unsigned vvvv;                          /* with EVEX's fifth bit */
    unsigned vector_length;
    unsigned last_evex_byte; /* what its bits mean depends on the instruction */

    unsigned space, map, pp;
    unsigned opcode;
    unsigned mod, reg, rm;
} Decoding;

#pragma GCC visibility push(hidden)

/* prefixes.c */
void read_legacy_prefixes(Decoding *decoding);
PrismStatus apply_legacy_prefixes(Decoding *decoding, PrismInstruction *instruction);

/* extension.c */
PrismStatus read_extension(Decoding *decoding);
PrismStatus apply_vector_prefix(Decoding *decoding, PrismInstruction *instruction);

/* opcode.c: sets the encoding's form. */
PrismStatus read_opcode(Decoding *decoding);

/* address.c: reads SIB and the displacement. `vector_index` is the form's. */
void read_address(Decoding *decoding, unsigned vector_index, PrismOperand *memory);
void read_moffs(Decoding *decoding, PrismOperand *memory);

/* operands.c */
PrismStatus read_operands(Decoding *decoding, uint64_t address, PrismInstruction *instruction);

#pragma GCC visibility pop

static inline unsigned peek_byte(const Decoding *decoding, unsigned ahead)
{
    return decoding->encoding->bytes[decoding->at + ahead];
}

static inline unsigned take_byte(Decoding *decoding)
{
    return decoding->encoding->bytes[decoding->at++];
}

static inline PrismStatus reject(Decoding *decoding, unsigned offset, PrismStatus status)
{
    decoding->encoding->culprit = offset;
    return status;
}
