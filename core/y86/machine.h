/* The Y86 processor: one instruction at a time. */
#pragma once

#include "run/trace.h"
#include "y86/instruction.h"

typedef enum {
    PRISM_Y86_AOK,
    PRISM_Y86_HLT,
    PRISM_Y86_ADR,
    PRISM_Y86_INS,
} PrismY86Stat;

typedef struct {
    PrismY86Dialect dialect;
    unsigned word_size;
    PrismCpu *cpu;
    uint8_t *memory;
    uint64_t memory_size;
    GString *output;   /* of dump */
    PrismTrace *trace; /* is told of each write to memory, unless NULL */
    PrismY86Stat stat;
    char *fault; /* with ADR and INS, a sentence; the owner frees it */
} PrismY86Machine;

/* Carries out the instruction at pc. If `stat` is then no longer AOK, pc stays at that instruction. */
void prism_y86_step(PrismY86Machine *machine);
