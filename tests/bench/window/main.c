/* bench-window [WORDS] prints the window's rows, or only the actions with these words in their name. */
#include "bench/bench.h"
#include "rows.h"

static void time_first_frame(const char *own_path)
{
    g_autofree char *folder = g_path_get_dirname(own_path);
    g_autofree char *ours = g_build_filename(folder, "first-frame", NULL);
    g_autofree char *empty = g_build_filename(folder, "empty-frame", NULL);
    bench_compare("First frame, whole process", 1, BENCH_COMMAND(NULL, ours),
                  BENCH_COMMAND("an empty libadwaita window", empty), 1 / 1.4);
    Contender library = BENCH_COMMAND(NULL, ours, LARGE_LIBRARY);
    g_print("| Start, and show the list and a function of libLLVM | %.2f s, %.0f MiB | | | within 1 s and 300 MB |\n",
            bench_best_time(library), bench_peak_mebibytes(library.data));
}

static void measure_all(gconstpointer arguments)
{
    const char *const *argv = arguments;
    g_autofree char *scratch = support_path(".");
    g_setenv("BENCH_SCRATCH", scratch, TRUE);
    if (!argv[1]) {
        time_first_frame(argv[0]);
        bench_window_answers();
    }
    bench_window_growth(argv[1] ? argv[1] : "");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_data_func("/window", argv, measure_all);
    return g_test_run();
}
