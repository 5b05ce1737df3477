#include "suites.h"

#include "window/window.h"

void type_text(PrismSession *session, const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        gtk_text_buffer_insert_interactive_at_cursor(buffer_of(session), text, g_utf8_next_char(text) - text, TRUE);
}

int line_height(GtkWindow *window, int line)
{
    GtkTextView *view = harness_find(window, "editor");
    GtkTextIter start;
    int top, height;
    harness_settle();
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &start, line);
    gtk_text_view_get_line_yrange(view, &start, &top, &height);
    return height;
}

void start_opening(GtkWindow *window, const char *path)
{
    g_autoptr(GFile) location = g_file_new_for_path(path);
    prism_page_open(prism_window_get_page(PRISM_WINDOW(window)), location, 0);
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

static void wait_for_disk(GtkWindow *window)
{
    harness_wait_until(!prism_file_is_busy(prism_page_get_file(prism_window_get_page(PRISM_WINDOW(window)))));
    harness_settle();
}

void assert_file_bytes(const char *path, const char *expected, size_t size)
{
    GList *windows = gtk_application_get_windows(GTK_APPLICATION(g_application_get_default()));
    if (windows)
        wait_for_disk(windows->data);
    g_autofree char *contents = NULL;
    gsize found = 0;
    g_assert_true(g_file_get_contents(path, &contents, &found, NULL));
    g_assert_cmpmem(contents, found, expected, size);
}

void assert_file(const char *path, const char *expected)
{
    assert_file_bytes(path, expected, strlen(expected));
}

static gboolean has_text(PrismSession *session, const char *expected)
{
    g_autofree char *text = prism_session_dup_text(session);
    return g_str_equal(text, expected);
}

void await_text(PrismSession *session, const char *expected)
{
    harness_wait_until(has_text(session, expected));
    harness_settle();
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    if (argc == 3 && g_str_equal(argv[1], "edit-until-killed"))
        edit_until_killed(argv[2]);
    add_session_tests();
    add_editor_tests();
    add_tint_tests();
    add_long_text_tests();
    add_unfolding_tests();
    add_file_tests();
    add_binary_tests();
    add_charset_tests();
    add_recovery_tests();
    add_window_tests();
    add_starting_tests();
    add_comparing_tests();
    add_access_tests();
    add_random_tests();
    add_data_tests();
    return g_test_run();
}
