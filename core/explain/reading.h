/* An instruction's bytes read afresh: in another mode, or with one bit flipped. x86 only. */
#pragma once

#include "explain/explanation.h"

typedef struct {
    PrismMode mode;
    uint8_t length; /* always that of the explained instruction */
    uint8_t bytes[PRISM_MAX_LENGTH + 1];
    /* Of PrismExplanation, covering the bytes: one or more instructions, the last of which may have a `problem`. */
    GPtrArray *pieces;
    /* Statements that assemble to exactly the bytes: instructions where they have a spelling, otherwise data. */
    GStrv lines;
    char *text;     /* on one line: "dec eax; mov ebp, esp" */
    char *sentence; /* what changed, and why */
} PrismReading;

PrismReading *prism_read_in_mode(const PrismExplanation *explanation, PrismMode mode);

/* `bit` is counted as PrismBitGroup.first_bit is. */
PrismReading *prism_read_flipped(const PrismExplanation *explanation, unsigned bit);

void prism_reading_free(PrismReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismReading, prism_reading_free)
