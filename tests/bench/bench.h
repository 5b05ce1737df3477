/* Times us and a peer in turns, in one run, and prints a row of a Markdown table. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    const char *name;
    void (*work)(void *data);
    void *data;
} Contender;

/* `units` is how many things one call does, for the time of each. `goal` is the ratio wanted, or 0. */
void bench_compare(const char *work, double units, Contender ours, Contender peer, double goal);

/* The best of several calls, in seconds. */
double bench_best_time(Contender contender);

/* The same row from times taken elsewhere. With no peer, there is no ratio. */
void bench_report(const char *work, double our_seconds, const char *peer, double peer_seconds, double goal);

/* Runs a command line to its end, which must be a good one. */
void bench_spawn(const char *const *argv);
double bench_peak_mebibytes(const char *const *argv);

void bench_spawn_work(void *argv);
#define BENCH_COMMAND(name, ...) ((Contender){name, bench_spawn_work, (const char *[]){__VA_ARGS__, NULL}})
#define BENCH_CLI(...) BENCH_COMMAND(NULL, g_getenv("ASMPRISM_CLI"), __VA_ARGS__)

/* A file in the benchmark's scratch folder; the string lasts. */
const char *bench_path(const char *name);
const char *bench_write(const char *name, const char *contents);

/* The text section of a system library, as a flat file. */
const char *bench_text_section(const char *library);

#define LARGE_LIBRARY "/usr/lib/x86_64-linux-gnu/libLLVM.so.22.1"

/* Five lines that return 60, and the way to run them without AsmPrism. */
#define BENCH_SIXTY "mov rax, 18\nadd rax, 4\nsub rax, 2\nimul rax, 3\nret\n"
Contender bench_sixty_with_binutils(void);

void bench_emit(void);
void bench_decode(void);
void bench_assemble(void);
void bench_disassemble(void);
void bench_binaries(void);
void bench_figures(void);
void bench_growth(void);
void bench_marking(void);
void bench_run(void);
void bench_trace(void);
