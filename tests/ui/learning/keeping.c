/* No work is lost: neither in a lesson, nor by going to one. */
#include "suites.h"

#include "learning/study/progress-file.h"

#define LESSON "```asm\nnop\n```\n```encode\nret\n```\n"

static char *fresh_lesson(const char *name)
{
    harness_forget_progress();
    return write_lesson(name, LESSON);
}

static void close_as_a_user(GtkWindow *window)
{
    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(window);
    harness_wait_until(window == NULL);
}

static void test_edits_are_kept(void)
{
    g_autofree char *path = fresh_lesson("kept [1].md");
    GtkWindow *window = open_lesson(path);
    harness_type(window, "answer", "c3");
    append_to_program(window, "  cld ; ü\\n \n");
    close_as_a_user(window);

    window = open_lesson(path);
    g_assert_true(has_program(window, "nop\n  cld ; ü\\n \n"));
    g_assert_cmpstr(gtk_editable_get_text(harness_find(window, "answer")), ==, "c3");
    append_to_program(window, "std\n");
    harness_activate(window, "win.new");
    g_assert_true(has_program(window, ""));
    open_in(window, path);
    harness_wait_until(has_program(window, "nop\n  cld ; ü\\n \nstd\n"));

    harness_click(window, "start_again");
    harness_click(NULL, "Start Again");
    harness_wait_until(has_program(window, "nop\n"));
    g_assert_true(harness_shows(window, "0 of 1 task done"));
    g_assert_cmpstr(gtk_editable_get_text(harness_find(window, "answer")), ==, "");
    harness_close(window);
}

static void test_own_work_is_asked_about(void)
{
    g_autofree char *path = fresh_lesson("asks.md");
    GtkWindow *window = harness_open_window("");
    append_to_program(window, "cpuid\n");
    open_in(window, path);
    harness_click(NULL, "Cancel");
    g_assert_true(has_program(window, "cpuid\n"));
    harness_click(window, "go_on");
    harness_click(NULL, "Discard");
    harness_wait_until(has_program(window, "nop\n"));

    /* Saved to hand in, the program is a file like any other, with the lesson still beside it. */
    g_autofree char *answer = g_build_filename(g_get_home_dir(), "answer.asm", NULL);
    harness_activate(window, "win.save-as");
    harness_choose_file(answer);
    harness_wait_until(!prism_study_holds_text(study_of(window)));
    append_to_program(window, "cld\n");
    harness_settle();
    g_assert_true(prism_session_get_modified(harness_get_session(window)));
    g_assert_nonnull(harness_lookup(window, "start_again"));
    harness_close(window);
}

static void test_two_windows(void)
{
    g_autofree char *path = fresh_lesson("first.md");
    g_autofree char *other = write_lesson("second.md", LESSON);
    GtkWindow *windows[] = {open_lesson(path), open_lesson(path), open_lesson(other)};
    append_to_program(windows[0], "cld\n");
    harness_type(windows[1], "answer", "c3");
    append_to_program(windows[2], "int3\n");
    harness_wait_until(has_program(windows[1], "nop\ncld\n"));
    append_to_program(windows[1], "std\n");
    for (size_t i = G_N_ELEMENTS(windows); i-- > 0;)
        close_as_a_user(windows[i]);

    GtkWindow *window = open_lesson(path);
    g_assert_true(has_program(window, "nop\ncld\nstd\n"));
    g_assert_true(harness_shows(window, "You have finished this lesson."));
    open_in(window, other);
    harness_wait_until(has_program(window, "nop\nint3\n"));
    harness_close(window);
}

static void test_the_place_in_a_lesson(void)
{
    harness_forget_progress();
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 100; i++)
        g_string_append_printf(text, "Paragraph %d.\n\n", i);
    g_autofree char *path = write_lesson("long.md", text->str);
    GtkWindow *window = open_lesson(path);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(harness_find(window, "scroller")), 1500);
    close_as_a_user(window);
    window = open_lesson(path);
    GtkAdjustment *position = gtk_scrolled_window_get_vadjustment(harness_find(window, "scroller"));
    harness_wait_until(gtk_adjustment_get_value(position) > 0);
    g_assert_cmpfloat_with_epsilon(gtk_adjustment_get_value(position), 1500, 50);
    harness_close(window);
}

static void assert_stored(const char *group, const char *name, const char *value)
{
    g_autoptr(PrismProgress) progress = prism_progress_new();
    g_assert_cmpstr(prism_progress_get(progress, group, name), ==, value);
}

static void test_first_format(void)
{
    g_autofree char *path = prism_progress_file_path();
    assert_stored("", "makes-the-folder", NULL);
    g_assert_true(g_file_set_contents(path,
                                      "[AsmPrism]\nversion=1\n\n[/home/a%20b/x.md]\nprogram=\\snop\\nret\n"
                                      "encode-5d41402a.state=done\n\n[End]\n"
                                      "sha1=1d2aa7034579e53787860c03499cb6bd12865d6d\n",
                                      -1, NULL));
    assert_stored("/home/a b/x.md", "program", " nop\nret");
    assert_stored("/home/a b/x.md", "encode-5d41402a.state", "done");
}

static void test_damage(void)
{
    harness_forget_progress();
    PrismProgress *progress = prism_progress_new();
    prism_progress_set(progress, "a\xff]", "program", "nop\n\tret ");
    prism_progress_set(progress, "z", "program", "");
    g_object_unref(progress);

    g_autofree char *path = prism_progress_file_path();
    g_autofree char *whole = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &whole, &size, NULL));
    for (gsize at = 0; at < size - 1; at += 5) {
        g_autofree char *damaged = g_strdup(whole);
        damaged[at] = '\0';
        g_assert_true(g_file_set_contents_full(path, damaged, (gssize)(at % 2 ? at : size), 0, 0600, NULL));
        assert_stored("a\xff]", "program", "nop\n\tret ");
        assert_stored("z", "program", "");
    }
}

static void test_a_later_format_is_left_alone(void)
{
    g_autofree char *lesson = fresh_lesson("later.md");
    g_autofree char *path = prism_progress_file_path();
    const char *later = "[AsmPrism]\nversion=2\n";
    assert_stored("", "makes-the-folder", NULL);
    g_assert_true(g_file_set_contents(path, later, -1, NULL));
    GtkWindow *window = open_lesson(lesson);
    append_to_program(window, "cld\n");
    gtk_window_close(window);
    harness_click(NULL, "Cancel");
    g_assert_true(harness_shows(window, "a later version of AsmPrism"));
    harness_close(window);
    g_autofree char *after = NULL;
    g_assert_true(g_file_get_contents(path, &after, NULL, NULL));
    g_assert_cmpstr(after, ==, later);
    harness_forget_progress();
}

void add_keeping_tests(void)
{
    g_test_add_func("/keeping/edits", test_edits_are_kept);
    g_test_add_func("/keeping/own-work", test_own_work_is_asked_about);
    g_test_add_func("/keeping/two-windows", test_two_windows);
    g_test_add_func("/keeping/the-place-in-a-lesson", test_the_place_in_a_lesson);
    g_test_add_func("/keeping/first-format", test_first_format);
    g_test_add_func("/keeping/damage", test_damage);
    g_test_add_func("/keeping/a-later-format", test_a_later_format_is_left_alone);
}
