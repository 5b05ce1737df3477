/* Whether two encodings mean the same. */
#pragma once

#include "codec/encoding.h"

/* Whether two decoded instructions do the same, however they were encoded. Idle prefixes do not count. */
bool prism_same_meaning(const PrismInstruction *a, const PrismEncoding *a_encoding, const PrismInstruction *b,
                        const PrismEncoding *b_encoding);

/* The one name for all that mean the same operation: je for jz, and mov for movabs. */
PrismMnemonic prism_plain_mnemonic(PrismMnemonic mnemonic);
