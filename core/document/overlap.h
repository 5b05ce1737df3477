/* The same x86 bytes read from two places: from the start of an instruction, and from a byte inside it. */
#pragma once

#include "explain/explain.h"
#include "program/program.h"

/* The readings are followed until one is past so many bytes. */
#define PRISM_OVERLAP_REACH 24

typedef enum {
    PRISM_STRAND_USUAL,
    PRISM_STRAND_HIDDEN,
    PRISM_STRAND_SHARED, /* the first instruction after the two have met */
    PRISM_STRAND_COUNT,
} PrismStrand;

typedef struct {
    PrismStrand strand;
    unsigned offset, length;
    char *text; /* for bytes that are no instruction, words that say so */
    bool is_instruction;
    unsigned field_count;
    PrismField fields[PRISM_MAX_LENGTH]; /* from `offset` on; PRISM_ANY for bytes that are no instruction */
} PrismOverlapRow;

typedef struct {
    uint64_t address; /* of the first byte */
    uint64_t from;    /* the address of the hidden reading */
    unsigned length;
    uint8_t bytes[PRISM_OVERLAP_REACH + 2 * PRISM_MAX_LENGTH];
    GArray *rows; /* PrismOverlapRow, strand after strand */
    bool meets;
    uint64_t meeting;
    char *headings[PRISM_STRAND_COUNT]; /* translated, like the rest */
    char *ending;                       /* a sentence on where they meet, or why they do not */
} PrismOverlap;

/* `bytes` start with an instruction at options->address. NULL if `from` is not inside one of those that follow. */
PrismOverlap *prism_overlap_new(const uint8_t *bytes, size_t size, uint64_t from, const PrismExplainOptions *options);
PrismOverlap *prism_overlap_in_program(const PrismProgram *program, uint64_t from, PrismSyntax syntax);
/* From where the line's branch lands, if it lands inside an instruction. */
PrismOverlap *prism_overlap_of_branch(const PrismProgram *program, unsigned line, PrismSyntax syntax);

void prism_overlap_free(PrismOverlap *overlap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismOverlap, prism_overlap_free)

/* What to say of a branch to `from`. */
char *prism_overlap_describe_branch(const PrismOverlap *overlap);

/* The value of the option --from. */
bool prism_overlap_read_from(const char *text, uint64_t *address, GError **error);
