/* The line "Code: 55 48 89 e5 <48> 8b 07", which Linux logs after a fault in itself or in a program. */
#pragma once

#include "formats/listings/draft.h"

#define MOST_KERNEL_BYTES 256

typedef struct {
    uint8_t bytes[MOST_KERNEL_BYTES];
    unsigned count;
    unsigned mark;  /* the byte at which the fault was, or `count` */
    unsigned first; /* the first that starts an instruction */
    uint64_t address;
    PrismMode mode;
    const char *function; /* in the text, or NULL */
    unsigned function_length;
    uint64_t offset; /* of the mark in the function */
} KernelCode;

/* Finds the first such line, and what the lines before it say of its place. `mode` is 0 unless it is known. */
bool oops_find_code(const char *text, PrismMode mode, KernelCode *code);
void oops_add_code(ListingDraft *draft, const KernelCode *code);
