/* Running and recording, through the call that the window's Run and Step buttons make. */
#include "bench.h"
#include "run/run.h"

enum {
    STEPS = 100000
};

typedef struct {
    const char *source;
    unsigned record_limit;
    int64_t value;
} Job;

static void run_ours(void *data)
{
    const Job *job = data;
    g_autoptr(PrismProgram) program = prism_program_assemble(job->source, -1, NULL);
    g_autoptr(PrismRunResult) result =
        prism_run(program, &(PrismRunOptions){&(PrismCall){0}, .record_limit = job->record_limit}, NULL);
    if (result->value != job->value || !result->trace_is_whole)
        g_error("the run went wrong: %s", result->message);
}

static void build_with_binutils(const char *source)
{
    bench_spawn((const char *[]){"as", "-o", bench_path("program.o"), source, NULL});
    bench_spawn((const char *[]){"ld", "-o", bench_path("program"), bench_path("program.o"), NULL});
}

static void run_with_binutils(void *source)
{
    build_with_binutils(source);
    bench_spawn((const char *[]){bench_path("program"), NULL});
}

static const char *write_executable_source(const char *body)
{
    g_autofree char *text = g_strconcat(".intel_syntax noprefix\n.globl _start\n_start: call body\n"
                                        "done: xor edi, edi\nmov eax, 60\nsyscall\nbody:\n",
                                        body, NULL);
    return bench_write("program.s", text);
}

Contender bench_sixty_with_binutils(void)
{
    return (Contender){"as, ld and exec", run_with_binutils, (char *)write_executable_source(BENCH_SIXTY)};
}

void bench_run(void)
{
    Job job = {BENCH_SIXTY, .value = 60};
    Contender peer = bench_sixty_with_binutils();
    bench_compare("Run five lines, from text to value", 1, (Contender){NULL, run_ours, &job}, peer, 2);
    bench_compare("The same, as a whole process", 1, BENCH_CLI("run", bench_write("program.asm", job.source)), peer, 1);
}

void bench_trace(void)
{
    g_autofree char *source = g_strdup_printf(
        "xor eax, eax\nmov ecx, %d\nagain:\npush rcx\nadd rax, [rsp]\npop rdx\ndec ecx\njnz again\nret\n", STEPS / 5);
    Job job = {source, PRISM_MAX_STEPS, (int64_t)(STEPS / 5) * (STEPS / 5 + 1) / 2};
    build_with_binutils(write_executable_source(source));

    /* gdb's own start is timed apart, and taken off. */
#define GDB(...)                                                                                                       \
    BENCH_COMMAND("gdb", "gdb", "-nx", "-batch", "-ex", "starti", "-ex", "break done", __VA_ARGS__, "-ex", "continue", \
                  bench_path("program"))
    double recording = bench_best_time(GDB("-ex", "record full")) - bench_best_time(GDB("-ex", "echo"));
    bench_report("Record 100000 steps on this processor", bench_best_time((Contender){NULL, run_ours, &job}),
                 "gdb’s record full", recording, 8);
}
