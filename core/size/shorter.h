/* The shortest bytes that leave every register, flag and byte of memory as an instruction's own would. */
#pragma once

#include "codec/encoding.h"

typedef struct {
    PrismEncoding encoding;
    bool drops_prefix; /* one that does nothing, which nobody writes except to pad */
} PrismShortening;

/* For a decoded instruction that stands at `address`. False if nothing is shorter. */
bool prism_shorten(const PrismInstruction *instruction, const PrismEncoding *encoding, uint64_t address,
                   PrismShortening *found);
