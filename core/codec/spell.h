/* Finds the hints that make the encoder give particular bytes. */
#pragma once

#include "codec/encoding.h"

/* Gives `instruction` the fewest hints and field widths with which it encodes to `wanted`. Returns false, and leaves
 * it alone, if there are none: such bytes can only be written as data. */
bool prism_spell(PrismInstruction *instruction, const PrismEncoding *wanted, uint64_t address);

/* Whether two decoded instructions do the same, however they were encoded. Idle prefixes do not count. */
bool prism_same_meaning(const PrismInstruction *a, const PrismEncoding *a_encoding, const PrismInstruction *b,
                        const PrismEncoding *b_encoding);
