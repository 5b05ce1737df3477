/* What a runner must know about an instruction before it lets it run. */
#pragma once

#include "codec/encoding.h"
#include "isa/status.h"
#include "run/cpu.h"

typedef enum {
    TRAIT_NONE,

    TRAIT_PUSHES,
    TRAIT_CALLS,
    TRAIT_ENTERS,
    TRAIT_POPS,
    TRAIT_RETURNS,
    TRAIT_SYSTEM_CALL,
    TRAIT_STAYS_IN_PLACE,  /* it would not run into a breakpoint that follows a copy of it */
    TRAIT_NO_ACCESS,       /* it has an address, but leaves the memory alone */
    TRAIT_WRITES_ANYWHERE, /* its operands do not tell which bytes */

    /* These matter only to the emulator. */
    TRAIT_HALTS,
    TRAIT_NOT_EMULATED,
    TRAIT_ANY_ALIGNMENT, /* a 16-byte operand that need not be aligned */
    TRAIT_HORIZONTAL,
    TRAIT_COMPARE_EXCHANGE,
    TRAIT_BIT_SCAN,
    TRAIT_X87_CONTROL, /* uses no value from the x87 stack */
    TRAIT_X87_LOADS,
    TRAIT_X87_SPLITS, /* uses st0 and pushes another value */
} Trait;

typedef struct {
    uint64_t address;
    PrismStatus status;
    PrismInstruction instruction;
    PrismEncoding encoding; /* its length is 0 if the bytes are no instruction */
    Trait trait;
} Inspected;

void inspect(uint64_t address, Inspected *found);

/* Whether it is a string instruction with rep or its kin. */
bool inspect_repeats(const Inspected *found);

/* Whether it came to `address` without being sent there: as the next instruction, or the one after a call. */
bool inspect_runs_on_to(const Inspected *found, uint64_t address);

/* Where one of its memory operands lies. */
uint64_t inspect_operand_address(const Inspected *found, const PrismOperand *memory, const PrismCpu *cpu);
