#include "suites.h"

#include "window/window.h"

void type_text(PrismSession *session, const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        gtk_text_buffer_insert_interactive_at_cursor(buffer_of(session), text, g_utf8_next_char(text) - text, TRUE);
}

void start_opening(GtkWindow *window, const char *path)
{
    g_autoptr(GFile) location = g_file_new_for_path(path);
    prism_window_open(PRISM_WINDOW(window), location);
}

static void note(gboolean *flag)
{
    *flag = TRUE;
}

void open_path(GtkWindow *window, const char *path)
{
    gboolean loaded = FALSE;
    PrismSession *session = harness_get_session(window);
    gulong handler = g_signal_connect_swapped(session, "loaded", G_CALLBACK(note), &loaded);
    start_opening(window, path);
    harness_wait_until(loaded);
    g_signal_handler_disconnect(session, handler);
}

void assert_file(const char *path, const char *expected)
{
    g_autofree char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, expected);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    if (argc == 3 && g_str_equal(argv[1], "edit-until-killed"))
        edit_until_killed(argv[2]);
    add_session_tests();
    add_editor_tests();
    add_file_tests();
    add_recovery_tests();
    add_window_tests();
    add_access_tests();
    add_random_tests();
    add_data_tests();
    return g_test_run();
}
