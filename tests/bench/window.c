/* The window's answers to a key, a click and a drag. Each is timed until its handlers are done, which is our own work,
 * and again until the frame is painted, which takes in GTK's layout and its software rendering. */
#include "bench.h"
#include "running/run-panel.h"
#include "ui/support/harness.h"

enum {
    ROUNDS = 21,
    LINES = 10000
};
#define HALF_A_FRAME (0.5 / 60)

typedef void (*Action)(GtkWindow *window, int round);

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double busy_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The median of processor time, since the wait for the next frame is nobody's work. */
static void measure(const char *work, GtkWindow *window, Action action, Action undo)
{
    double handled[ROUNDS], painted[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        harness_settle();
        double start = busy_seconds();
        action(window, round);
        handled[round] = busy_seconds() - start;
        harness_settle();
        painted[round] = busy_seconds() - start;
        if (undo)
            undo(window, round);
    }
    qsort(handled, ROUNDS, sizeof *handled, by_size);
    qsort(painted, ROUNDS, sizeof *painted, by_size);
    bench_report(work, handled[ROUNDS / 2], "half a frame", HALF_A_FRAME, 1);
    bench_report("The same, until painted in software", painted[ROUNDS / 2], NULL, 0, 0);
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
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < LINES / 5; i++)
        g_string_append_printf(
            text, "part%d: mov rax, [rbp-%d]\nadd eax, %d\nlea rcx, [rax+rbx*4]\ncmp rcx, rdx\njne part%d\n", i,
            i % 200, i % 90, MAX(i - 3, 0));
    GtkWindow *window = harness_open_window(text->str);
    harness_wait_until(!prism_session_get_busy(harness_get_session(window)));
    prism_session_set_current_line(harness_get_session(window), LINES / 2 + 1);
    /* Or GtkSourceView's first pass over the text would go on between the keys. */
    GtkSourceBuffer *buffer = prism_session_get_buffer(harness_get_session(window));
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(buffer), &start, &end);
    gtk_source_buffer_ensure_highlight(buffer, &start, &end);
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

static void measure_all(void)
{
    g_autofree char *folder = g_path_get_dirname(g_getenv("ASMPRISM_BENCH"));
    g_autofree char *ours = g_build_filename(folder, "first-frame", NULL);
    g_autofree char *empty = g_build_filename(folder, "empty-frame", NULL);
    bench_compare("First frame, whole process", 1, BENCH_COMMAND(NULL, ours),
                  BENCH_COMMAND("an empty libadwaita window", empty), 1 / 1.5);
    g_autofree char *scratch = support_path(".");
    g_setenv("BENCH_SCRATCH", scratch, TRUE);
    time_running();
    time_editing();
    time_stepping();
}

int main(int argc, char **argv)
{
    g_setenv("ASMPRISM_BENCH", argv[0], TRUE);
    harness_init(&argc, &argv);
    g_test_add_func("/window", measure_all);
    return g_test_run();
}
