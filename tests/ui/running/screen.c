/* A DOS program's screen in the window: live, with keys, and at each step. */
#include "config.h"
#include "running/screen-view.h"
#include "ui/support/harness.h"

/* Shows a question mark, and then the scan codes of two keys as characters. */
static const char program[] = "org 100h\npush 0b800h\npop es\nmov word [es:0], 1e00h + '?'\n"
                              "mov ah, 0\nint 16h\nmov [es:2], ah\nmov ah, 0\nint 16h\nmov [es:4], ah\nret\n";

static bool shows(PrismScreenView *view, const char *wanted)
{
    g_auto(GStrv) rows = prism_screen_rows(prism_screen_view_get_screen(view));
    return g_strcmp0(rows[0], wanted) == 0;
}

static void press(GtkWidget *view, unsigned key)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(view);
    gboolean is_taken = FALSE;
    for (unsigned i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
            g_signal_emit_by_name(controller, "key-pressed", key, 0, 0, &is_taken);
    }
    g_assert_true(is_taken);
}

static void test_keys_and_steps(void)
{
    GtkWindow *window = harness_open_window(program);
    harness_activate(window, "win.run");
    PrismScreenView *view = harness_find(window, "screen");
    harness_wait_until(shows(view, "?") && gtk_widget_is_focus(GTK_WIDGET(view)));
    press(GTK_WIDGET(view), GDK_KEY_Up);
    harness_wait_until(shows(view, "?H"));
    press(GTK_WIDGET(view), GDK_KEY_b);
    harness_wait_until(harness_shows(window, "Exited") && shows(view, "?H0"));

    harness_click(window, "Show the Screen in a Window of Its Own");
    PrismScreenView *large = harness_find(NULL, "large_screen");
    static const char *const earlier[] = {"?H0", "?H", "?H", "?H", "?", "?", "?", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(earlier); i++) {
        harness_activate(window, "win.step(-1)");
        g_assert_true(shows(view, earlier[i]) && shows(large, earlier[i]));
    }
    harness_close(window);
}

static void test_typing_a_line(void)
{
    GtkWindow *window =
        harness_open_window("include Irvine32.inc\n.code\nmain proc\nmov dx, 2\ncall Gotoxy\ncall ReadDec\n"
                            "mov dx, 0\ncall Gotoxy\ncall WriteDec\nexit\nmain endp\nend main\n");
    harness_activate(window, "win.run");
    harness_wait_until(harness_shows(window, "Type a line, then press Enter."));
    PrismScreenView *view = harness_find(window, "screen");
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(view)));
    press(GTK_WIDGET(view), GDK_KEY_4);
    press(GTK_WIDGET(view), GDK_KEY_9);
    g_assert_true(shows(view, "  49"));
    press(GTK_WIDGET(view), GDK_KEY_BackSpace);
    press(GTK_WIDGET(view), GDK_KEY_Return);
    harness_wait_until(harness_shows(window, "Exited") && shows(view, "4 4"));
    harness_close(window);
}

static void test_plain_output(void)
{
    GtkWindow *window = harness_open_window("org 100h\nmov ax, 0e00h + '#'\nint 10h\nret\n");
    harness_activate(window, "win.run");
    harness_wait_until(harness_shows(window, "Exited"));
    g_assert_null(harness_lookup(window, "screen_bar"));
    harness_close(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    if (PRISM_HAVE_UNICORN) {
        g_test_add_func("/run/screen/keys-and-steps", test_keys_and_steps);
        g_test_add_func("/run/screen/plain-output", test_plain_output);
        g_test_add_func("/run/screen/typing-a-line", test_typing_a_line);
    }
    return g_test_run();
}
