/* Registers. A register's value is the first of its class plus its number, so PRISM_RAX + 9 is PRISM_R9. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
typedef enum {
    PRISM_NO_REGISTER = 0,
    PRISM_AH = 0x04, PRISM_CH, PRISM_DH, PRISM_BH,
    PRISM_ES = 0x08, PRISM_CS, PRISM_SS, PRISM_DS, PRISM_FS, PRISM_GS,
    PRISM_AL = 0x10, PRISM_CL, PRISM_DL, PRISM_BL, PRISM_SPL, PRISM_BPL, PRISM_SIL, PRISM_DIL,
    PRISM_R8B, PRISM_R9B, PRISM_R10B, PRISM_R11B, PRISM_R12B, PRISM_R13B, PRISM_R14B, PRISM_R15B,
    PRISM_AX = 0x20, PRISM_CX, PRISM_DX, PRISM_BX, PRISM_SP, PRISM_BP, PRISM_SI, PRISM_DI,
    PRISM_R8W, PRISM_R9W, PRISM_R10W, PRISM_R11W, PRISM_R12W, PRISM_R13W, PRISM_R14W, PRISM_R15W,
    PRISM_EAX = 0x30, PRISM_ECX, PRISM_EDX, PRISM_EBX, PRISM_ESP, PRISM_EBP, PRISM_ESI, PRISM_EDI,
    PRISM_R8D, PRISM_R9D, PRISM_R10D, PRISM_R11D, PRISM_R12D, PRISM_R13D, PRISM_R14D, PRISM_R15D,
    PRISM_RAX = 0x40, PRISM_RCX, PRISM_RDX, PRISM_RBX, PRISM_RSP, PRISM_RBP, PRISM_RSI, PRISM_RDI,
    PRISM_R8, PRISM_R9, PRISM_R10, PRISM_R11, PRISM_R12, PRISM_R13, PRISM_R14, PRISM_R15,
    PRISM_CR0 = 0x50, PRISM_CR1, PRISM_CR2, PRISM_CR3, PRISM_CR4, PRISM_CR5, PRISM_CR6, PRISM_CR7,
    PRISM_CR8,
    PRISM_DR0 = 0x60, PRISM_DR1, PRISM_DR2, PRISM_DR3, PRISM_DR4, PRISM_DR5, PRISM_DR6, PRISM_DR7,
    PRISM_ST0 = 0x70, PRISM_ST1, PRISM_ST2, PRISM_ST3, PRISM_ST4, PRISM_ST5, PRISM_ST6, PRISM_ST7,
    PRISM_MM0 = 0x78, PRISM_MM1, PRISM_MM2, PRISM_MM3, PRISM_MM4, PRISM_MM5, PRISM_MM6, PRISM_MM7,
    PRISM_XMM0 = 0x80, PRISM_XMM1, PRISM_XMM2, PRISM_XMM3, PRISM_XMM4, PRISM_XMM5, PRISM_XMM6, PRISM_XMM7,
    PRISM_XMM8, PRISM_XMM9, PRISM_XMM10, PRISM_XMM11, PRISM_XMM12, PRISM_XMM13, PRISM_XMM14, PRISM_XMM15,
    PRISM_XMM16, PRISM_XMM17, PRISM_XMM18, PRISM_XMM19, PRISM_XMM20, PRISM_XMM21, PRISM_XMM22, PRISM_XMM23,
    PRISM_XMM24, PRISM_XMM25, PRISM_XMM26, PRISM_XMM27, PRISM_XMM28, PRISM_XMM29, PRISM_XMM30, PRISM_XMM31,
    PRISM_YMM0 = 0xa0, PRISM_YMM1, PRISM_YMM2, PRISM_YMM3, PRISM_YMM4, PRISM_YMM5, PRISM_YMM6, PRISM_YMM7,
    PRISM_YMM8, PRISM_YMM9, PRISM_YMM10, PRISM_YMM11, PRISM_YMM12, PRISM_YMM13, PRISM_YMM14, PRISM_YMM15,
    PRISM_YMM16, PRISM_YMM17, PRISM_YMM18, PRISM_YMM19, PRISM_YMM20, PRISM_YMM21, PRISM_YMM22, PRISM_YMM23,
    PRISM_YMM24, PRISM_YMM25, PRISM_YMM26, PRISM_YMM27, PRISM_YMM28, PRISM_YMM29, PRISM_YMM30, PRISM_YMM31,
    PRISM_ZMM0 = 0xc0, PRISM_ZMM1, PRISM_ZMM2, PRISM_ZMM3, PRISM_ZMM4, PRISM_ZMM5, PRISM_ZMM6, PRISM_ZMM7,
    PRISM_ZMM8, PRISM_ZMM9, PRISM_ZMM10, PRISM_ZMM11, PRISM_ZMM12, PRISM_ZMM13, PRISM_ZMM14, PRISM_ZMM15,
    PRISM_ZMM16, PRISM_ZMM17, PRISM_ZMM18, PRISM_ZMM19, PRISM_ZMM20, PRISM_ZMM21, PRISM_ZMM22, PRISM_ZMM23,
    PRISM_ZMM24, PRISM_ZMM25, PRISM_ZMM26, PRISM_ZMM27, PRISM_ZMM28, PRISM_ZMM29, PRISM_ZMM30, PRISM_ZMM31,
    PRISM_K0 = 0xe0, PRISM_K1, PRISM_K2, PRISM_K3, PRISM_K4, PRISM_K5, PRISM_K6, PRISM_K7,
    PRISM_TMM0 = 0xe8, PRISM_TMM1, PRISM_TMM2, PRISM_TMM3, PRISM_TMM4, PRISM_TMM5, PRISM_TMM6, PRISM_TMM7,
    PRISM_BND0 = 0xf0, PRISM_BND1, PRISM_BND2, PRISM_BND3,
    /* Only in addresses. riz and eiz are objdump's names for a SIB byte's "no index". */
    PRISM_RIP = 0xf8, PRISM_EIP, PRISM_RIZ = 0xfc, PRISM_EIZ,
} PrismRegister;
/* clang-format on */

typedef enum {
    PRISM_CLASS_NONE,
    PRISM_CLASS_GENERAL, /* of any width, ah to bh too */
    PRISM_CLASS_SEGMENT,
    PRISM_CLASS_CONTROL,
    PRISM_CLASS_DEBUG,
    PRISM_CLASS_X87,
    PRISM_CLASS_MMX,
    PRISM_CLASS_VECTOR, /* xmm, ymm and zmm */
    PRISM_CLASS_MASK,
    PRISM_CLASS_TILE,
    PRISM_CLASS_BOUND,
    PRISM_CLASS_POINTER,  /* rip and eip */
    PRISM_CLASS_NO_INDEX, /* riz and eiz */
} PrismRegisterClass;

typedef struct {
    char name[6];   /* lower case; empty where no register has this value */
    uint8_t group;  /* PrismRegisterClass */
    uint8_t number; /* as encoded: 4 for both ah and spl */
    uint8_t size;   /* in bytes; 0 for control, debug and tile registers */
    bool only_64;   /* exists only in 64-bit mode */
} PrismRegisterInfo;

/* Indexed by PrismRegister. */
extern const PrismRegisterInfo prism_registers[256];

/* The register of that name in any case, or PRISM_NO_REGISTER. The x87 registers are st0 to st7. */
PrismRegister prism_register_find(const char *name, size_t length);

/* General register `number` (0 to 15) at `size` bytes. Byte registers 4 to 7 are spl to dil. */
static inline PrismRegister prism_general_register(unsigned size, unsigned number)
{
    return (PrismRegister)(PRISM_AL + 16 * (unsigned)__builtin_ctz(size) + number);
}

static inline bool prism_register_is_high_byte(unsigned reg)
{
    return reg >= PRISM_AH && reg <= PRISM_BH;
}

/* spl, bpl, sil and dil: they share their numbers with ah to bh, and a REX prefix tells them apart. */
static inline bool prism_register_needs_bare_rex(unsigned reg)
{
    return reg >= PRISM_SPL && reg <= PRISM_DIL;
}
