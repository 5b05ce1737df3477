#include "bench.h"
#include "mix.h"

enum {
    TOTAL = 200000
};

typedef struct {
    const MixItem *items;
    size_t count;
    PrismContext *context;
} Mix;

static void emit_mix(void *data)
{
    const Mix *mix = data;
    for (size_t repeat = 0; repeat < TOTAL / mix->count; repeat++) {
        prism_context_reset(mix->context);
        for (const MixItem *item = mix->items; item < mix->items + mix->count; item++) {
            if (item->count == 2)
                prism_emit(mix->context, item->mnemonic, item->operands[0], item->operands[1]);
            else
                prism_emit(mix->context, item->mnemonic, item->operands[0], item->operands[1], item->operands[2]);
        }
        g_assert(prism_context_error(mix->context) == PRISM_OK);
    }
}

static void compare(const char *kind, MixItem (*make)(GRand *), size_t count, double goal)
{
    g_autoptr(GRand) random = g_rand_new(); /* a new mix each time, which nothing can have been tuned to */
    g_autofree MixItem *items = g_new(MixItem, count);
    g_autofree char *work = g_strdup_printf("Emit %s, a buffer of %zu, each", kind, count);
    for (size_t i = 0; i < count; i++)
        items[i] = make(random);

    Mix mix = {items, count, prism_context_new(PRISM_MODE_64)};
    for (int validates = 1; validates >= 0; validates--) {
        AsmJitMix *peer = asmjit_mix_new(items, count, TOTAL / count, validates);
        bench_compare(work, TOTAL, (Contender){NULL, emit_mix, &mix},
                      (Contender){validates ? "AsmJit validating" : "AsmJit unchecked", asmjit_mix_emit, peer},
                      validates ? goal : 0);
        asmjit_mix_free(peer);
    }
    prism_context_free(mix.context);
}

void bench_emit(void)
{
    compare("mov/add/sub/xor", mix_integer, TOTAL, 3);
    compare("mov/add/sub/xor", mix_integer, 100, 3);
    compare("VEX and EVEX", mix_vector, TOTAL, 2);
    compare("VEX and EVEX", mix_vector, 100, 2);
}
