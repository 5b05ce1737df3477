/* Reads all that comes before the last opcode byte. Part of decode.c. */
#pragma once

#include "codec/reader.h"

enum {
    NOT_A_PREFIX,
    MAY_BE_REX,
    MAY_START_VECTOR_PREFIX,
    IS_OTHER_PREFIX
}; /* or a segment register */

static const uint8_t prefix_kinds[256] = {
    [0x26] = PRISM_ES,
    [0x2e] = PRISM_CS,
    [0x36] = PRISM_SS,
    [0x3e] = PRISM_DS,
    [0x64] = PRISM_FS,
    [0x65] = PRISM_GS,
    [PREFIX_OPERAND_SIZE] = IS_OTHER_PREFIX,
    [PREFIX_ADDRESS_SIZE] = IS_OTHER_PREFIX,
    [PREFIX_LOCK] = IS_OTHER_PREFIX,
    [PREFIX_REPNE] = IS_OTHER_PREFIX,
    [PREFIX_REP] = IS_OTHER_PREFIX,
    [REX... REX + 15] = MAY_BE_REX,
    [START_VEX2] = MAY_START_VECTOR_PREFIX,
    [START_VEX3] = MAY_START_VECTOR_PREFIX,
    [START_EVEX] = MAY_START_VECTOR_PREFIX,
    [START_XOP] = MAY_START_VECTOR_PREFIX,
};

STEP bool is_rex(const Reader *reader, unsigned at)
{
    return (reader->mode == PRISM_MODE_64) & ((reader->bytes[at] & 0xf0) == REX);
}

/* A REX counts only right before the opcode. One that another prefix follows is ignored. */
STEP bool is_legacy_prefix(const Reader *reader, unsigned at)
{
    return prefix_kinds[reader->bytes[at]] >= IS_OTHER_PREFIX ||
           (is_rex(reader, at) && (prefix_kinds[reader->bytes[at + 1]] >= IS_OTHER_PREFIX || is_rex(reader, at + 1)));
}

STEP void read_legacy_prefixes(Reader *reader)
{
    for (; is_legacy_prefix(reader, reader->at) && reader->at < PRISM_MAX_LENGTH; reader->at++) {
        unsigned byte = reader->bytes[reader->at];
        unsigned kind = prefix_kinds[byte];
        reader->has_66 |= byte == PREFIX_OPERAND_SIZE;
        reader->has_67 |= byte == PREFIX_ADDRESS_SIZE;
        reader->has_lock |= byte == PREFIX_LOCK;
        reader->has_3e |= byte == PREFIX_NOTRACK;
        reader->repeat = byte == PREFIX_REP || byte == PREFIX_REPNE ? byte : reader->repeat;
        /* 64-bit mode ignores es, cs, ss and ds, so they do not cancel an fs or gs. */
        bool counts = reader->mode != PRISM_MODE_64 || kind >= PRISM_FS || reader->segment < PRISM_FS;
        reader->segment = kind >= PRISM_ES && counts ? kind : reader->segment;
    }
    reader->encoding->prefix_count = reader->at;
    reader->address_size = reader->has_67 ? other_address_size(reader->mode) : reader->mode / 8;
}

/* C4, C5, 62 and 8F are also les, lds, bound and pop. The next byte tells: theirs could not look like this. */
STEP bool starts_vector_prefix(const Reader *reader)
{
    unsigned first = reader->bytes[reader->at];
    if (prefix_kinds[first] != MAY_START_VECTOR_PREFIX)
        return false;
    unsigned second = reader->bytes[reader->at + 1];
    return first == START_XOP ? (second & 0x1f) >= 8 : reader->mode == PRISM_MODE_64 || second >> 6 == MOD_REGISTER;
}

STEP void read_w_vvvv_pp(Reader *reader, unsigned byte)
{
    reader->rex |= byte >> 4 & REX_W;
    reader->vvvv = ~byte >> 3 & 15;
    reader->vector_length = byte >> 2 & 1;
    reader->pp = byte & 3;
}

STEP PrismStatus read_vector_prefix(Reader *reader)
{
    const uint8_t *bytes = reader->bytes + reader->at;
    unsigned start = reader->at;
    bool follows_rex = reader->rex;
    unsigned size = bytes[0] == START_VEX2 ? 2 : bytes[0] == START_EVEX ? 4 : 3;
    reader->space = size == 4 ? PRISM_SPACE_EVEX : bytes[0] == START_XOP ? PRISM_SPACE_XOP : PRISM_SPACE_VEX;
    reader->rex = ~bytes[1] >> 5 & (size == 2 ? REX_R : REX_R | REX_X | REX_B);
    reader->map = size == 2 ? PRISM_MAP_0F : bytes[1] & (size == 4 ? 0x0f : 0x1f);
    read_w_vvvv_pp(reader, size == 2 ? bytes[1] & 0x7f : bytes[2]);
    if (size == 4) {
        reader->fifth_of_reg = ~bytes[1] & 16;
        reader->zeroing = bytes[3] >> 7;
        reader->vector_length = bytes[3] >> 5 & 3;
        reader->b = bytes[3] >> 4 & 1;
        reader->fifth_of_v = (~bytes[3] & 8) << 1;
        reader->mask = bytes[3] & 7;
    }
    if (reader->mode != PRISM_MODE_64) {
        reader->rex &= REX_W;
        reader->fifth_of_reg = 0;
    }
    reader->at += size;
    reader->encoding->prefix_count = start;
    reader->encoding->extension_size = size;

    /* The new prefix has its own REX bits and mandatory prefix. */
    if (UNLIKELY(follows_rex | reader->has_66 | !!reader->repeat | reader->has_lock)) {
        unsigned at = start - 1;
        while (!follows_rex &&
               (prefix_kinds[reader->bytes[at]] != IS_OTHER_PREFIX || reader->bytes[at] == PREFIX_ADDRESS_SIZE))
            at--;
        return reject(reader, at, PRISM_ERROR_BAD_PREFIX);
    }
    if (UNLIKELY(size == 4 && (bytes[1] & 8 || !(bytes[2] & 4))))
        return reject(reader, start + (bytes[1] & 8 ? 1 : 2), PRISM_ERROR_RESERVED_BITS);
    if (UNLIKELY(reader->fifth_of_v && reader->mode != PRISM_MODE_64))
        return reject(reader, start + 3, PRISM_ERROR_RESERVED_BITS);
    return reader->map < PRISM_MAP_LIMIT && reader->map != PRISM_MAP_3DNOW
               ? PRISM_OK
               : reject(reader, start + 1, PRISM_ERROR_UNKNOWN_OPCODE);
}

STEP void read_escapes(Reader *reader)
{
    if (reader->bytes[reader->at] == ESCAPE) {
        unsigned second = reader->bytes[++reader->at];
        reader->map = PRISM_MAP_0F;
        if (UNLIKELY((second & ~2U) == 0x38 || second == ESCAPE)) {
            reader->map = second == ESCAPE ? PRISM_MAP_3DNOW : second == 0x38 ? PRISM_MAP_0F38 : PRISM_MAP_0F3A;
            reader->at++;
        }
    }
    /* F2 or F3 is the mandatory prefix if there is one; 66 then only sets the operand size. */
    reader->pp = reader->repeat ? 2 + (reader->repeat == PREFIX_REPNE) : reader->has_66;
}

/* In 64-bit mode: no legacy prefix, VEX, XOP or EVEX, and one REX at most. */
STEP bool has_at_most_rex(const uint8_t *bytes)
{
    unsigned next = bytes[(bytes[0] & 0xf0) == REX];
    return prefix_kinds[next] == NOT_A_PREFIX;
}

STEP PrismStatus read_prefixes(Reader *reader, bool has_more_than_rex)
{
    if (has_more_than_rex)
        read_legacy_prefixes(reader);
    bool has_rex = is_rex(reader, reader->at);
    reader->rex = pick(has_rex, reader->bytes[reader->at], 0);
    reader->at += has_rex;
    reader->encoding->extension_size = has_rex;
    if (has_more_than_rex && starts_vector_prefix(reader))
        return read_vector_prefix(reader);
    read_escapes(reader);
    return PRISM_OK;
}
