/* Emitting as a JIT does it: through the shared library, with a new context for each function. */
#include "bench/bench.h"
#include "bytecode.h"

enum {
    OPERATIONS = 100000
};

static void compare(const Operation *operations, size_t length)
{
    g_autofree char *work = g_strdup_printf("Emit as a JIT does, a function of %zu operations", length);
    for (int validates = 1; validates >= 0; validates--) {
        Bytecode ours = {operations, OPERATIONS / length, length, validates}, theirs = ours;
        bench_compare(work, ours.functions, (Contender){NULL, compile_with_asmprism, &ours},
                      (Contender){validates ? "AsmJit validating" : "AsmJit unchecked", compile_with_asmjit, &theirs},
                      validates ? 2.5 : 0);
        g_assert_cmpuint(ours.bytes, ==, theirs.bytes);
    }
}

int main(void)
{
    g_autofree Operation *operations = g_new(Operation, OPERATIONS);
    for (size_t i = 0; i < OPERATIONS; i++)
        operations[i] = (Operation){g_random_int_range(0, OP_COUNT), g_random_int_range(8, 16),
                                    g_random_int_range(8, 16), g_random_int_range(0, 1000)};
    compare(operations, 20);
    compare(operations, 1000);
    return 0;
}
