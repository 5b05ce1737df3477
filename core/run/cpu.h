/* A processor's registers at one moment. The runner uses this too, so there is no GLib here. */
#pragma once

#include "codec/encoding.h"
#include "isa/meaning.h"

/* General registers by their number in an encoding. Y86 numbers them alike. */
enum {
    PRISM_CPU_AX,
    PRISM_CPU_CX,
    PRISM_CPU_DX,
    PRISM_CPU_BX,
    PRISM_CPU_SP,
    PRISM_CPU_BP,
    PRISM_CPU_SI,
    PRISM_CPU_DI
};

/* Every member is made of 64-bit words, so that a trace can keep just the words that change. */
typedef struct {
    uint64_t general[16];
    uint64_t pc;
    uint64_t flags;
    uint64_t segments[6]; /* es, cs, ss, ds, fs, gs */
    uint64_t fs_base;
    uint64_t gs_base;
    uint64_t x87[8][2]; /* st0 to st7: significand, then sign and exponent */
    uint64_t x87_status;
    uint64_t x87_control;
    uint64_t x87_in_use; /* bit i: st(i) holds a value */
    uint64_t mxcsr;
    uint64_t masks[8];
    uint64_t vectors[32][8];
} PrismCpu;

#define PRISM_CPU_WORDS (sizeof(PrismCpu) / sizeof(uint64_t))

/* What a write stores, so that the stack can be labelled. */
typedef enum {
    PRISM_WRITE_DATA,
    PRISM_WRITE_RETURN_ADDRESS,
    PRISM_WRITE_FRAME_POINTER,
    PRISM_WRITE_HOME_SPACE, /* win64's room for the four register arguments */
    PRISM_WRITE_LEFTOVER,   /* what is left below the stack pointer; not among a step's changes */
    PRISM_WRITE_ON_HEAP,    /* by the library, maybe to its own records; not among a step's changes either */
    PRISM_WRITE_ARGUMENT,   /* plus the argument's index */
} PrismWriteRole;

/* The low `size` bytes of a value, extended with zeros or with its sign. */
static inline uint64_t prism_low_bytes(uint64_t value, unsigned size)
{
    return size >= 8 ? value : value & ((UINT64_C(1) << 8 * size) - 1);
}

static inline int64_t prism_signed_bytes(uint64_t value, unsigned size)
{
    return (int64_t)(value << (64 - 8 * size)) >> (64 - 8 * size);
}

/* A general register of any width or a segment register; 0 for any other. */
uint64_t prism_cpu_register(const PrismCpu *cpu, PrismRegister reg);

/* Where `offset` in that segment lies in memory. */
uint64_t prism_cpu_linear(const PrismCpu *cpu, PrismMode mode, PrismRegister segment, uint64_t offset);

/* A memory operand of the instruction at cpu->pc: base + index × scale + displacement, wrapped at the address size; and
 * where that lies in memory. */
uint64_t prism_cpu_offset(const PrismCpu *cpu, const PrismEncoding *encoding, const PrismOperand *memory);
uint64_t prism_cpu_address(const PrismCpu *cpu, PrismMode mode, const PrismInstruction *instruction,
                           const PrismEncoding *encoding, const PrismOperand *memory);

/* Where Linux has the first arguments: of a 64-bit function, of `syscall` and of `int 0x80`. */
#define PRISM_REGISTER_ARGUMENTS 6
extern const PrismRegister prism_function_arguments[PRISM_REGISTER_ARGUMENTS];
extern const PrismRegister prism_syscall_arguments[PRISM_REGISTER_ARGUMENTS];
extern const PrismRegister prism_int80_arguments[PRISM_REGISTER_ARGUMENTS];

PrismRegister prism_segment_in_force(const PrismInstruction *instruction, const PrismOperand *memory);

/* Which physical register is st0. mm0 to mm7 are the physical registers. */
static inline unsigned prism_cpu_x87_top(const PrismCpu *cpu)
{
    return cpu->x87_status >> 11 & 7;
}

/* The opcodes D8 to DF. */
static inline bool prism_form_is_x87(const PrismForm *form)
{
    return form->space == PRISM_SPACE_LEGACY && form->map == PRISM_MAP_ONE_BYTE && (form->opcode & 0xf8) == 0xd8;
}
