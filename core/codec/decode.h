/* Bytes to instruction. Nothing here allocates. */
#pragma once

#include "codec/encoding.h"
#include "isa/status.h"

/* Reads the first instruction of `bytes`, which stand at `address`. The instruction has no hints, and its
 * immediates and targets no size. An immediate is negative only if its form sign-extends it.
 * After a refusal, encoding->culprit is the offset of the byte at fault, and the parts read so far have their sizes. */
PrismStatus prism_decode(const uint8_t *bytes, size_t length, PrismMode mode, uint64_t address,
                         PrismInstruction *instruction, PrismEncoding *encoding);
