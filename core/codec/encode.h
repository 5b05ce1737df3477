/* Instruction to bytes. Nothing here allocates. */
#pragma once

#include "codec/encoding.h"
#include "isa/status.h"

/* Encodes an instruction that will stand at `address`. Without hints, the bytes are GNU as's.
 * After a refusal, encoding->culprit names the operand, and encoding->form is the form that came closest, or NULL. */
PrismStatus prism_encode(const PrismInstruction *instruction, PrismMode mode, uint64_t address,
                         PrismEncoding *encoding);

/* The same with one given form of the instruction's mnemonic. */
PrismStatus prism_encode_as(const PrismInstruction *instruction, const PrismForm *form, PrismMode mode,
                            uint64_t address, PrismEncoding *encoding);
