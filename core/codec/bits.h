/* Bit patterns and small arithmetic that encoding and decoding share. */
#pragma once

#include "isa/form.h"

#include <endian.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* For the steps of the two hot paths, which are written as small functions and must compile as one. */
#define STEP static inline __attribute__((always_inline))

enum {
    REX_B = 1,
    REX_X = 2,
    REX_R = 4,
    REX_W = 8,
    REX = 0x40
};

enum {
    MOD_NO_DISPLACEMENT,
    MOD_DISP8,
    MOD_FULL_DISPLACEMENT,
    MOD_REGISTER
};

/* Register numbers that addresses give another meaning. */
enum {
    RM_SIB = 4,        /* rsp and r12 */
    SIB_NO_INDEX = 4,  /* rsp */
    RM_NO_BASE = 5,    /* rbp and r13, with mod 00 */
    RM_16_NO_BASE = 6, /* bp, with mod 00 */
};

enum {
    PREFIX_OPERAND_SIZE = 0x66,
    PREFIX_ADDRESS_SIZE = 0x67,
    PREFIX_WAIT = 0x9b,
    PREFIX_LOCK = 0xf0,
    PREFIX_REPNE = 0xf2,
    PREFIX_REP = 0xf3,
    PREFIX_NOTRACK = 0x3e,
    ESCAPE = 0x0f,
    START_EVEX = 0x62,
    START_XOP = 0x8f,
    START_VEX3 = 0xc4,
    START_VEX2 = 0xc5,
};

/* The base and index that each r/m value means in a 16-bit address. */
static const uint8_t addresses_16[8][2] = {
    {PRISM_BX, PRISM_SI}, {PRISM_BX, PRISM_DI}, {PRISM_BP, PRISM_SI}, {PRISM_BP, PRISM_DI},
    {PRISM_SI},           {PRISM_DI},           {PRISM_BP},           {PRISM_BX},
};

/* The low `size` bytes (1 to 8) of a value, extended again. */
static inline int64_t sign_extend(uint64_t value, unsigned size)
{
    unsigned unused = (64 - 8 * size) & 63;
    return (int64_t)(value << unused) >> unused;
}

static inline uint64_t zero_extend(uint64_t value, unsigned size)
{
    return value & UINT64_MAX >> ((64 - 8 * size) & 63);
}

static inline bool fits_signed(int64_t value, unsigned size)
{
    return sign_extend(value, size) == value;
}

/* A byte holds -128 as well as 255: the bits are the same as those of 128 and -1. */
static inline bool fits(int64_t value, unsigned size)
{
    return fits_signed(value, size) || (zero_extend(value, size) == (uint64_t)value);
}

static inline uint64_t load_word(const uint8_t *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return le64toh(word);
}

static inline void store_word(uint8_t *at, uint64_t word)
{
    word = htole64(word);
    memcpy(at, &word, sizeof word);
}

/* `condition ? a : b` with no branch, for conditions that no predictor could guess. */
STEP uint64_t pick(bool condition, uint64_t a, uint64_t b)
{
    return b ^ ((a ^ b) & -(uint64_t)condition);
}

/* By bytes, or GCC works the address out again at each use. */
STEP const PrismForm *form_at(size_t number)
{
    return (const PrismForm *)((uintptr_t)prism_forms + number * sizeof(PrismForm));
}

static inline bool needs_66(const PrismForm *form, PrismMode mode)
{
    return form->flags & PRISM_FORM_SIZE_PREFIX && form->operand_size == (mode == PRISM_MODE_16 ? 4 : 2);
}

/* Whether F2 and F3 are xacquire and xrelease here. xchg with memory locks without being asked. */
static inline bool can_elide_lock(const PrismForm *form, bool has_lock, bool has_memory)
{
    return has_lock ? form->mnemonic != PRISM_CMPXCHG16B : form->mnemonic == PRISM_XCHG && has_memory;
}

static inline bool is_instruction_pointer(unsigned reg)
{
    return reg == PRISM_RIP || reg == PRISM_EIP;
}

static inline bool is_relative_to_end(const PrismOperand *memory)
{
    return memory->flags & PRISM_VALUE_IS_ADDRESS && is_instruction_pointer(memory->reg);
}

/* What 67 makes of the mode's address size. */
static inline unsigned other_address_size(PrismMode mode)
{
    return mode == PRISM_MODE_32 ? 2 : 4;
}

/* Which of {load} and {store} names a form. FMA4 and XOP have their choice in the sources, and W makes it. */
static inline unsigned direction_of(const PrismForm *form)
{
    if (form->operand_in[PRISM_ROLE_REG] == PRISM_ANY)
        return 0;
    if (form->operand_in[PRISM_ROLE_IS4] != PRISM_ANY || form->space == PRISM_SPACE_XOP)
        return form->w == 1 ? PRISM_HINT_LOAD : PRISM_HINT_STORE;
    return form->slots[0].role == PRISM_ROLE_REG ? PRISM_HINT_LOAD : PRISM_HINT_STORE;
}

/* Control registers 1, 5, 6 and 7 do not exist, and only a far branch can load cs. */
static inline bool is_usable(unsigned reg, bool is_destination)
{
    return reg != PRISM_CR1 && (reg < PRISM_CR5 || reg > PRISM_CR7) && !(reg == PRISM_CS && is_destination);
}

/* Gathers, tile products and complex multiplies fault if certain registers coincide. */
static inline bool registers_clash(const PrismForm *form, const PrismOperand *operands)
{
    unsigned firsts = form->flags & PRISM_FORM_DISTINCT ? form->operand_count : 1;
    const PrismRegisterInfo *used[PRISM_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < form->operand_count; i++) {
        used[i] = &prism_registers[operands[i].kind == PRISM_OPERAND_MEMORY ? operands[i].index : operands[i].reg];
        bool counts = used[i]->group == PRISM_CLASS_VECTOR || used[i]->group == PRISM_CLASS_TILE;
        for (unsigned j = 0; counts && j < i && j < firsts; j++)
            if (used[j]->group == used[i]->group && used[j]->number == used[i]->number)
                return true;
    }
    return false;
}
