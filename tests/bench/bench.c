#include "bench.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LEAST_ROUNDS = 5,
    MOST_ROUNDS = 200
};
#define ENOUGH_SECONDS 1.5

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The least time is the one that other work on the machine disturbed least. */
static void time_in_turns(const Contender *contenders, double *best, int count)
{
    double start = now();
    for (int round = 0; round < LEAST_ROUNDS || (round < MOST_ROUNDS && now() - start < ENOUGH_SECONDS); round++) {
        for (int i = 0; i < count; i++) {
            double before = now();
            contenders[i].work(contenders[i].data);
            double taken = now() - before;
            best[i] = round ? MIN(best[i], taken) : taken;
        }
    }
}

double bench_best_time(Contender contender)
{
    double best;
    time_in_turns(&contender, &best, 1);
    return best;
}

static char *duration(double seconds)
{
    if (seconds < 1e-6)
        return g_strdup_printf("%.1f ns", seconds * 1e9);
    return seconds < 1e-4 ? g_strdup_printf("%.1f µs", seconds * 1e6)
                          : g_strdup_printf("%.*f ms", seconds < 0.01 ? 2 : 0, seconds * 1e3);
}

void bench_report(const char *work, double our_seconds, const char *peer, double peer_seconds, double goal)
{
    g_autofree char *ours = duration(our_seconds);
    g_autofree char *theirs = duration(peer_seconds);
    printf("| %s | %s |", work, ours);
    if (peer)
        printf(" %s, %s | %.2f |", peer, theirs, peer_seconds / our_seconds);
    else
        printf(" | |");
    if (goal > 0)
        printf(" %.3g%s", goal, peer_seconds / our_seconds >= goal ? "" : ", missed");
    puts(" |");
    fflush(stdout);
}

void bench_compare(const char *work, double units, Contender ours, Contender peer, double goal)
{
    double best[2];
    time_in_turns((Contender[]){ours, peer}, best, 2);
    bench_report(work, best[0] / units, peer.name, best[1] / units, goal);
}

void bench_spawn(const char *const *argv)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = -1;

    if (posix_spawnp(&child, argv[0], &actions, NULL, (char **)argv, environ) != 0 || waitpid(child, &status, 0) < 0 ||
        status != 0)
        g_error("%s failed", argv[0]);
    posix_spawn_file_actions_destroy(&actions);
}

/* Through time(1): a child of this process would start its count from this process's own peak. */
double bench_peak_mebibytes(const char *const *argv)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "/usr/bin/time", "-f", "%M", "-o", bench_path("peak"), NULL);
    g_strv_builder_addv(builder, (const char **)argv);
    g_auto(GStrv) timed = g_strv_builder_end(builder);
    g_autofree char *kibibytes = NULL;
    bench_spawn((const char *const *)timed);
    return g_file_get_contents(bench_path("peak"), &kibibytes, NULL, NULL) ? g_ascii_strtod(kibibytes, NULL) / 1024 : 0;
}

void bench_spawn_work(void *argv)
{
    bench_spawn(argv);
}

const char *bench_path(const char *name)
{
    g_autofree char *path = g_build_filename(g_getenv("BENCH_SCRATCH"), name, NULL);
    return g_intern_string(path);
}

const char *bench_write(const char *name, const char *contents)
{
    if (!g_file_set_contents(bench_path(name), contents, -1, NULL))
        g_error("cannot write %s", bench_path(name));
    return bench_path(name);
}

const char *bench_text_section(const char *library)
{
    g_autofree char *path = g_build_filename("/usr/lib/x86_64-linux-gnu", library, NULL);
    g_autofree char *name = g_strconcat(library, ".bin", NULL);
    bench_spawn((const char *[]){"objcopy", "-O", "binary", "-j", ".text", path, bench_path(name), NULL});
    return bench_path(name);
}
