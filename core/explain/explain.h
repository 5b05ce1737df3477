/* Explains x86 bytes. Typed instructions are encoded first, so both get their sentences from the same code. */
#pragma once

#include "explain/explanation.h"

typedef struct {
    PrismMode mode;
    PrismSyntax syntax;
    uint64_t address;
    /* All that follows is optional. */
    const PrismInstruction *written;         /* what the bytes were encoded from, for a note on jz and the like */
    const char *symbols[PRISM_MAX_OPERANDS]; /* text for an operand's value: "done", "table+8" */
    bool is_unknown[PRISM_MAX_OPERANDS];     /* that symbol has no value, so its bytes are placeholders */
    bool default_rel;                        /* is in force, so an absolute address is written with `abs` */
    PrismSite *site;                         /* the program that gives those symbols their values */
    PrismAccumulator accumulator;            /* as the lines before leave it */
    PrismAssembler assembler;                /* whose habits its text has */
    bool passes_jump; /* it is the first half of a conditional jump that the 8086 needs two instructions for */
} PrismExplainOptions;

/* "Prefix", "REX", "ModRM"; translated. */
const char *prism_field_title(PrismFieldKind kind);

/* Explains the first instruction of `bytes`; the result's `length` says how many it took. Never NULL: bytes that are
 * no instruction give a `problem`, with fields for up to 15 of them. `length` is at least 1. */
PrismExplanation *prism_explain(const uint8_t *bytes, size_t length, const PrismExplainOptions *options);
