/* The encoder's legacy prefixes, where there are more than 66 and a mandatory one. */
#pragma once

#include "codec/encoding.h"
#include "isa/status.h"

#pragma GCC visibility push(hidden)

typedef struct {
    const PrismInstruction *instruction;
    const PrismForm *form;
    PrismMode mode;
    unsigned segment; /* the override that a memory operand needs */
    unsigned address_size;

} PrefixRequest;

/* Writes them at the start of the encoding and sets prefix_count. Hints may change the REX byte (0 for none). */
PrismStatus prism_write_legacy_prefixes(const PrefixRequest *request, unsigned *rex, PrismEncoding *encoding);

#pragma GCC visibility pop
