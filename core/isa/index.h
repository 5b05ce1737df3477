/* The generated lookup tables behind names, encoding and decoding. generator/matcher.py and tree.py explain them. */
#pragma once

#include "isa/form.h"
#include "isa/index-constants.h"

#pragma GCC visibility push(hidden)

extern const char prism_table_text[];
extern const uint32_t prism_family_names[PRISM_FAMILY_COUNT];
extern const uint16_t prism_mnemonic_hash[1 << PRISM_MNEMONIC_HASH_BITS];
extern const uint8_t prism_register_hash[1 << PRISM_REGISTER_HASH_BITS];

/* A set of one mnemonic's forms: bit n stands for its form n. */
typedef uint64_t PrismFormSet;

typedef struct {
    PrismFormSet in_mode[3];  /* by mode / 32 */
    PrismFormSet hidden_size; /* those with PRISM_FORM_HIDDEN_SIZE, unless their mode has no other size */
    PrismFormSet ordinary;    /* those that no rare rule touches */
    PrismFormSet moffs;       /* those that take only an address without registers */
    uint16_t
        rows[PRISM_MAX_OPERANDS]; /* by operand position: where the sets for each shape start in prism_match_rows */
    uint16_t first_form;
} PrismMatch;

enum {
    PRISM_TRAIT_ONLY_64 = 1 << 0,
    PRISM_TRAIT_NEEDS_REX = 1 << 1, /* spl, bpl, sil and dil */
    PRISM_TRAIT_HIGH_BYTE = 1 << 2, /* ah, ch, dh and bh */
};

typedef struct __attribute__((aligned(4))) {
    uint8_t shape, number, traits;
} PrismRegisterKey;

extern const PrismRegisterKey prism_register_keys[256];
extern const uint8_t prism_memory_shapes[256]; /* by size */
extern const PrismMatch prism_matches[PRISM_MNEMONIC_COUNT];
extern const PrismFormSet prism_match_rows[];

#define PRISM_MAP_LIMIT 11

/* By 64-bit mode or not, space, map and opcode. Zero where no form has that opcode. */
extern const uint32_t prism_decode_roots[2][PRISM_SPACE_EVEX + 1][PRISM_MAP_LIMIT][256];
extern const uint32_t prism_decode_nodes[];

#pragma GCC visibility pop
