/* Times each action at its size and at a tenth of it, and finds how long the window is deaf at a stretch. */
#include "rows.h"

#include <stdio.h>

#define ROUNDS 2
#define MOST_GROWTH 12
#define LONGEST_BLOCK 0.1
/* For what follows an action to show as a block. */
#define AFTERMATH (30 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    double time, block;
} Cost;

static double awake_since, longest_block;

/* The main loop hears of the user only when it polls. */
static int poll_and_time(GPollFD *descriptors, guint count, int timeout)
{
    longest_block = MAX(longest_block, bench_processor_time(CLOCK_THREAD_CPUTIME_ID) - awake_since);
    int ready = g_poll(descriptors, count, timeout);
    awake_since = bench_processor_time(CLOCK_THREAD_CPUTIME_ID);
    return ready;
}

static void await_frame(BenchDesk *desk)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(desk->window));
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_PAINT);
    harness_wait_until(gdk_frame_clock_get_frame_counter(clock) > frame);
}

static void take_step(BenchDesk *desk, BenchStep step)
{
    step(desk);
    g_main_context_iteration(NULL, FALSE);
    harness_wait_until(!prism_session_get_job(desk->session));
    await_frame(desk);
}

static double other_threads_time(void)
{
    return bench_processor_time(CLOCK_PROCESS_CPUTIME_ID) - bench_processor_time(CLOCK_THREAD_CPUTIME_ID);
}

/* A step may leave a thread at work, as on the other encodings of a jump. That is not the next one's cost. */
static void await_rest(void)
{
    for (double before = -1; other_threads_time() - before > 1e-3;) {
        before = other_threads_time();
        gint64 end = g_get_monotonic_time() + AFTERMATH;
        harness_wait_until(g_get_monotonic_time() > end);
    }
}

static Cost time_once(const BenchAction *action, int size)
{
    g_autofree char *text = action->make_text(size);
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    BenchDesk desk = {
        window, session, GTK_TEXT_BUFFER(prism_session_get_buffer(session)), harness_find(window, "editor"),
        text,   size};
    guint pause = harness_pause_measuring();
    size_t last = 0;
    for (; last + 1 < G_N_ELEMENTS(action->steps) && action->steps[last + 1]; last++)
        take_step(&desk, action->steps[last]);
    await_rest();

    longest_block = 0;
    awake_since = bench_processor_time(CLOCK_THREAD_CPUTIME_ID);
    double start = bench_processor_time(CLOCK_PROCESS_CPUTIME_ID);
    take_step(&desk, action->steps[last]);
    Cost cost = {bench_processor_time(CLOCK_PROCESS_CPUTIME_ID) - start};
    g_source_remove(pause);
    await_frame(&desk);
    gint64 end = g_get_monotonic_time() + AFTERMATH;
    harness_wait_until(g_get_monotonic_time() > end);
    cost.block = longest_block;
    harness_close(window);
    return cost;
}

static void time_action(const BenchAction *action)
{
    Cost best = {G_MAXDOUBLE, G_MAXDOUBLE};
    double tenth = G_MAXDOUBLE;
    for (int round = 0; round < ROUNDS; round++) {
        Cost small = time_once(action, action->size / 10);
        Cost large = time_once(action, action->size);
        tenth = MIN(tenth, small.time);
        best = (Cost){MIN(best.time, large.time), MIN(best.block, large.block)};
    }
    double growth = best.time / tenth;
    printf("| %s | %d %s | %.0f ms | %.1f%s | %.0f ms%s |\n", action->work, action->size, action->unit, best.time * 1e3,
           growth, growth > MOST_GROWTH ? ", missed" : "", best.block * 1e3,
           best.block > LONGEST_BLOCK ? ", missed" : "");
    fflush(stdout);
}

void bench_window_growth(const char *pattern)
{
    g_main_context_set_poll_func(NULL, poll_and_time);
    puts("| In the window | Size | Time | Times that of a tenth | Longest block |\n|---|---|---|---|---|");
    for (const BenchAction *action = bench_actions; action->work; action++) {
        if (strstr(action->work, pattern))
            time_action(action);
    }
}
