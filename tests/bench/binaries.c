/* A library of more than 100 MB, timed as whole processes. */
#include "bench.h"

#include <stdio.h>

static void report_limits(const char *work, Contender ours)
{
    printf("| %s of libLLVM, whole process | %.2f s, %.0f MiB | | | within 1 s and 300 MB |\n", work,
           bench_best_time(ours), bench_peak_mebibytes(ours.data));
}

void bench_binaries(void)
{
    Contender list = BENCH_CLI("disassemble", "--list", LARGE_LIBRARY);
    Contender function = BENCH_CLI("disassemble", "--symbol", "llvm::APInt::udiv", LARGE_LIBRARY);
    report_limits("List the functions", list);
    report_limits("Show one function", function);
    bench_compare("Size of libLLVM, whole process", 1, BENCH_CLI("size", LARGE_LIBRARY),
                  BENCH_COMMAND("objdump -d", "objdump", "-d", LARGE_LIBRARY), 10);
    bench_compare("Show that function", 1, function,
                  BENCH_COMMAND("objdump", "objdump", "-C", "--disassemble=llvm::APInt::udiv(llvm::APInt const&) const",
                                LARGE_LIBRARY),
                  0);
}
