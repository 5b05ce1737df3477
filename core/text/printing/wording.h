/* How a syntax words one instruction: what goes in the mnemonic, and what is left for prefixes and operands.
 * Private to this folder. */
#pragma once

#include "text/printer.h"
#include "text/spelling.h"

typedef struct {
    const char *name;
    char suffix[3];
    char room[PRISM_NAME_ROOM]; /* for a name that is in no table */
    uint8_t operand_count;      /* those that are shown */
    bool name_has_predicate;

    /* Left to be written as words or hints before the mnemonic; 0 where the mnemonic or an operand says it. */
    uint8_t operand_size;
    uint8_t address_size;
    uint8_t segment;
    uint8_t data_words; /* data16, or data32 in 16-bit mode */
    uint8_t displacement_size;
    uint8_t immediate_size;

    /* For the memory operand. */
    uint8_t memory_size;
    uint8_t broadcast;
    uint8_t bracket_size; /* NASM's [byte si+3] */
    bool suffix_sizes_memory;

    /* For an immediate, target or selector. */
    uint8_t value_size; /* NASM's `push word 1` */
    bool is_strict;
    const char *distance; /* "short ", "near ", "far " or NULL */
} PrismWording;

void prism_choose_wording(const PrismInstruction *instruction, const PrismPrintOptions *options, PrismWording *wording);

static inline bool prism_prints_as_nasm(PrismSyntax syntax)
{
    return syntax == PRISM_SYNTAX_INTEL || syntax == PRISM_SYNTAX_NASM;
}
