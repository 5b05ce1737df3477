/* The window's answers to a key, a click and a drag. Each is timed until its handlers are done, which is our own work,
 * and again until the frame is painted, which takes in GTK's layout and its software rendering. */
#include "bench/bench.h"
#include "rows.h"
#include "running/run-panel.h"

enum {
    ROUNDS = 21,
    LINES = 10000
};
#define FRAME 0.016

typedef void (*Action)(GtkWindow *window, int round);

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median of processor time, since the wait for the next frame is nobody's work. */
static void measure(const char *work, GtkWindow *window, Action action, Action undo)
{
    double handled[ROUNDS], painted[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        harness_settle();
        double start = bench_processor_time(CLOCK_THREAD_CPUTIME_ID);
        action(window, round);
        handled[round] = bench_processor_time(CLOCK_THREAD_CPUTIME_ID) - start;
        harness_settle();
        painted[round] = bench_processor_time(CLOCK_THREAD_CPUTIME_ID) - start;
        if (undo)
            undo(window, round);
    }
    qsort(handled, ROUNDS, sizeof *handled, by_size);
    qsort(painted, ROUNDS, sizeof *painted, by_size);
    bench_report(work, handled[ROUNDS / 2], "half a frame", FRAME / 2, 1);
    bench_report("The same, until painted in software", painted[ROUNDS / 2], "a frame", FRAME, 1);
}

static void press_key(GtkWindow *window, int round)
{
    PrismSession *session = harness_get_session(window);
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(session));
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_line(buffer, &at, LINES / 2 + 1);
    gtk_text_iter_forward_to_line_end(&at);
    if (round % 2)
        gtk_text_buffer_backspace(buffer, &at, TRUE, TRUE);
    else
        gtk_text_buffer_insert_interactive(buffer, &at, "7", 1, TRUE);
    prism_session_catch_up(session);
}

static GtkWidget *subject;

static void open_dropdown(GtkWindow *window, int round)
{
    gtk_menu_button_popup(GTK_MENU_BUTTON(subject));
}

static void close_dropdown(GtkWindow *window, int round)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(subject));
}

static void move_slider(GtkWindow *window, int round)
{
    gtk_range_set_value(GTK_RANGE(subject), 4241.0 * (round + 1));
}

static void time_editing(void)
{
    g_autofree char *text = bench_text_of_code(LINES);
    GtkWindow *window = harness_open_window(text);
    harness_wait_until(!prism_session_get_busy(harness_get_session(window)));
    prism_session_set_current_line(harness_get_session(window), LINES / 2 + 1);
    measure("Key press to updated bytes, in 10000 lines", window, press_key, NULL);
    subject = harness_find(window, "mnemonic");
    measure("Open the mnemonic dropdown", window, open_dropdown, close_dropdown);
    harness_close(window);
}

static void time_stepping(void)
{
    GtkWindow *window = harness_open_window("mov ecx, 25000\nagain: push rcx\npop rax\ndec ecx\njnz again\nret\n");
    harness_click(window, "Step");
    subject = harness_find(window, "slider");
    harness_wait_until(gtk_adjustment_get_upper(gtk_range_get_adjustment(GTK_RANGE(subject))) > 100000);
    measure("Move the step slider, in 100000 steps", window, move_slider, NULL);
    harness_close(window);
}

/* Until the panel has the result. Painting it waits for the next frame, as all painting does. */
static void time_running(void)
{
    GtkWindow *window = harness_open_window(BENCH_SIXTY);
    GtkWidget *button = harness_find(window, "Run");
    GtkWidget *panel = gtk_widget_get_ancestor(harness_find(window, "Not run yet"), PRISM_TYPE_RUN_PANEL);
    double best = G_MAXDOUBLE;
    for (int round = 0; round < ROUNDS; round++) {
        harness_settle();
        gint64 start = g_get_monotonic_time();
        g_signal_emit_by_name(button, "clicked");
        for (gboolean is_running = TRUE; is_running; g_object_get(panel, "running", &is_running, NULL))
            g_main_context_iteration(NULL, TRUE);
        best = MIN(best, (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
        harness_find(window, "60");
    }
    harness_close(window);
    Contender peer = bench_sixty_with_binutils();
    bench_report("Run five lines in the window, from the click to the value", best, peer.name, bench_best_time(peer),
                 2);
}

void bench_window_answers(void)
{
    time_running();
    time_editing();
    time_stepping();
}
