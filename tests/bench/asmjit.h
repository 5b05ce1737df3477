/* AsmJit behind a C interface. Both sides get their operands ready-made, so only emitting is timed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "isa/form.h"

typedef struct {
    PrismMnemonic mnemonic;
    unsigned count;
    PrismOperand operands[3];
} MixItem;

typedef struct AsmJitMix AsmJitMix;

AsmJitMix *asmjit_mix_new(const MixItem *items, size_t count, unsigned repeats, bool validates);
void asmjit_mix_emit(void *mix);
void asmjit_mix_free(AsmJitMix *mix);

#ifdef __cplusplus
}
#endif
