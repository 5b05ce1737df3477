/* What the decoder has read of one instruction so far. */
#pragma once

#include "codec/bits.h"
#include "codec/encoding.h"
#include "isa/status.h"

/* The most that a decoder which checks the length only at the end can read. */
#define READ_AHEAD 48

typedef struct {
    const uint8_t *bytes; /* READ_AHEAD of them can be read */
    unsigned at;          /* the next byte */
    PrismMode mode;
    PrismEncoding *encoding;

    /* Legacy prefixes. Of F2 and F3, and of the segments, one counts. */
    bool has_66, has_67, has_lock, has_3e;
    unsigned repeat;
    unsigned segment;

    /* From REX, VEX, XOP or EVEX, no longer inverted. */
    unsigned rex;
    unsigned space, map, pp;
    unsigned vvvv, vector_length;
    unsigned fifth_of_reg, fifth_of_v; /* 0 or 16 */
    unsigned mask;
    bool zeroing, b;

    unsigned opcode, modrm;
    unsigned address_size;
} Reader;

STEP PrismStatus reject(Reader *reader, unsigned offset, PrismStatus status)
{
    reader->encoding->culprit = offset;
    return status;
}
