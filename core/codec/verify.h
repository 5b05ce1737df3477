/* The encoder's last check on hints that could turn one instruction into another. */
#pragma once

#include "codec/encoding.h"
#include "isa/status.h"

#pragma GCC visibility push(hidden)

/* Where the instruction has a prefix or opcode that no rule vouches for, the decoder must read the same from it. */
PrismStatus prism_verify_meaning(const PrismInstruction *instruction, const PrismEncoding *encoding, uint64_t address);

#pragma GCC visibility pop
