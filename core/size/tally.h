/* Private to this folder: counts code into a report. */
#pragma once

#include "explain/explanation.h"
#include "size/report.h"

typedef struct Tally Tally;
typedef struct CodeStretch CodeStretch;

/* Bytes that are read as instructions from the first on. */
struct CodeStretch {
    const uint8_t *bytes;
    size_t size;
    PrismMode mode;
    uint64_t address;
    unsigned line; /* as in PrismSizeExample */

    /* Whether nothing but its encoding keeps the instruction at `address` from becoming `shorter`. */
    bool (*is_free)(const CodeStretch *stretch, uint64_t address, const PrismInstruction *instruction,
                    const PrismEncoding *encoding, const PrismEncoding *shorter);
    const void *owner;
};

/* `size` is about how many bytes will come. */
Tally *tally_new(size_t size);

void tally_code(Tally *tally, const CodeStretch *stretch);
/* Between functions. What follows the padding there is data, whatever it would decode to. */
void tally_gap(Tally *tally, const CodeStretch *stretch);
void tally_bytes(Tally *tally, unsigned share, size_t size);

/* An instruction of another processor. */
void tally_explained(Tally *tally, const PrismExplanation *explanation, unsigned line);

/* What was counted since the last call is that function's; with NULL, it is no function's. */
void tally_close(Tally *tally, const PrismSizeFunction *function);

/* Adds a closed tally of x86 code that follows this one's, and frees it. */
void tally_merge(Tally *tally, Tally *later);

/* Frees the tally. */
PrismSizeReport *tally_finish(Tally *tally);
