/* Narrows down the forms that take an instruction's operands, and tells why there is none. */
#pragma once

#include "codec/encoding.h"
#include "codec/request.h"
#include "isa/status.h"

#pragma GCC visibility push(hidden)

/* Leaves the forms whose operand size is the one asked for or implied. Empty, with a status, if that is in doubt. */
PrismFormSet prism_narrow_by_size(const PrismInstruction *instruction, PrismMode mode, PrismFormSet forms,
                                  PrismEncoding *encoding, PrismStatus *status);

/* For an instruction that no form takes in this mode: the reason, the closest form and the operand at fault. */
PrismStatus prism_diagnose_mismatch(const Request *request, PrismEncoding *encoding);

#pragma GCC visibility pop
