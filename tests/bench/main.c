/* bench CLI [NAME…] runs the named benchmarks, or all. */
#include "bench.h"

#include <stdio.h>

static const struct {
    const char *name;
    void (*run)(void);
} benchmarks[] = {
    {"emit", bench_emit},         {"decode", bench_decode},
    {"assemble", bench_assemble}, {"disassemble", bench_disassemble},
    {"run", bench_run},           {"trace", bench_trace},
    {"figures", bench_figures},   {"binaries", bench_binaries},
    {"marking", bench_marking},   {"growth", bench_growth},
};

int main(int argc, char **argv)
{
    g_autofree char *scratch = g_dir_make_tmp("asmprism-bench-XXXXXX", NULL);
    if (argc < 2 || !scratch)
        return 2;
    g_setenv("BENCH_SCRATCH", scratch, TRUE);
    g_setenv("ASMPRISM_CLI", argv[1], TRUE);

    puts("| Work | AsmPrism | Peer | Times as fast | Goal |\n|---|---|---|---|---|");
    for (size_t i = 0; i < G_N_ELEMENTS(benchmarks); i++)
        if (argc == 2 || g_strv_contains((const char *const *)argv + 2, benchmarks[i].name))
            benchmarks[i].run();
    bench_spawn((const char *[]){"rm", "-r", scratch, NULL});
    return 0;
}
