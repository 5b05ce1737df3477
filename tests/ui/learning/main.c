#include "suites.h"

char *write_lesson(const char *name, const char *text)
{
    char *path = g_build_filename(g_get_home_dir(), name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

void open_in(GtkWindow *window, const char *path)
{
    g_autofree char *address = g_filename_to_uri(path, NULL, NULL);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.open-address", "s", address);
}

GtkWindow *open_lesson(const char *path)
{
    GtkWindow *window = harness_open_window("");
    open_in(window, path);
    harness_find(window, "start_again");
    harness_settle();
    return window;
}

PrismStudy *study_of(GtkWindow *window)
{
    return prism_session_get_study(harness_get_session(window));
}

void append_to_program(GtkWindow *window, const char *text)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(harness_get_session(window)));
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_insert(buffer, &end, text, -1);
}

gboolean has_program(GtkWindow *window, const char *text)
{
    g_autofree char *present = prism_session_dup_text(harness_get_session(window));
    return g_str_equal(present, text);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    add_course_tests();
    add_task_tests();
    add_keeping_tests();
    add_practice_tests();
    return g_test_run();
}
