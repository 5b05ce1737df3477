/* Opening and reading lessons and courses. */
#include "suites.h"

#include "model/walk.h"

static void test_text_stays_text(void)
{
    g_autofree char *path = write_lesson(
        "markup.md", "# A <b>& B\n\n```asm\nret\n```\n\nSee [\\<a href=\"9\"> &amp;lt;](#line \"ret\"), `</span>` and "
                     "a_b.\n\n- <span size='900%'>big\n\n```\n<i>\n```\n");
    GtkWindow *window = open_lesson(path);
    g_assert_true(harness_shows(window, "A <b>& B"));
    g_assert_true(harness_shows(window, "See <a href=\"9\"> &lt;, </span> and a_b."));
    g_assert_true(harness_shows(window, "<i>"));
    harness_close(window);
}

static void test_opening_runs_nothing(void)
{
    g_autofree char *path = write_lesson("quiet.md", "```asm\nmov eax, 7\nret\n```\n```predict\nresult\n```\n"
                                                     "```test\n=> 7\n```\n```asmprism\n:subject: machine\n:step: 1-2\n"
                                                     "mov eax, 1\ninc eax\nret\n```\n");
    GtkWindow *window = open_lesson(path);
    g_assert_null(prism_walk_get_result(prism_session_get_walk(harness_get_session(window))));
    g_assert_null(harness_lookup(window, "pager"));
    harness_click(window, "run_figure");
    harness_wait_until(harness_shows(window, "Picture 1 of 2"));
    harness_click(window, "Next Picture");
    g_assert_true(harness_shows(window, "Picture 2 of 2"));
    harness_close(window);
}

static void test_a_lesson_follows_its_file(void)
{
    g_autofree char *path = write_lesson("draft/one.md", "# Draft\n\n```asm\nnop\n```\n\n[See](#sib \"nop\").\n");
    GtkWindow *window = open_lesson(path);
    g_assert_true(harness_shows(window, "one.md, line 7: "));
    g_free(write_lesson("draft/one.md", "# Draft\n\n```asm\ncld\n```\n\nMended.\n"));
    harness_wait_until(harness_shows(window, "Mended."));
    g_assert_false(harness_shows(window, "one.md, line"));
    g_assert_true(has_program(window, "cld\n"));

    append_to_program(window, "std\n");
    g_free(write_lesson("draft/one.md", "# Draft\n\n```asm\nclc\n```\n\nOnce more.\n"));
    harness_wait_until(harness_shows(window, "Once more."));
    g_assert_true(has_program(window, "cld\nstd\n"));
    harness_close(window);
}

static void test_progress_follows_a_moved_lesson(void)
{
    static const char text[] = "# Moved\n\n```asm\nnop\n```\n\n```encode\nret\n```\n";
    g_autofree char *first = write_lesson("downloads/moved.md", text);
    GtkWindow *window = open_lesson(first);
    append_to_program(window, "std\n");
    harness_type(window, "answer", "c3");
    g_assert_true(harness_shows(window, "You have finished this lesson."));
    harness_close(window);

    g_autofree char *copy = write_lesson("other class/moved.md", text);
    window = open_lesson(copy);
    g_assert_true(has_program(window, "nop\n"));
    harness_close(window);

    g_autofree char *second = write_lesson("week 1/renamed.md", text);
    g_assert_cmpint(remove(first), ==, 0);
    window = open_lesson(second);
    g_assert_true(has_program(window, "nop\nstd\n"));
    g_assert_true(harness_shows(window, "You have finished this lesson."));
    harness_close(window);
}

static void test_a_folder_is_a_course(void)
{
    g_autofree char *first = write_lesson("class/1.md", "# Alpha\n\nOn to [the last](week/2.md).\n");
    g_free(write_lesson("class/week/README.md", "# Second Week\n"));
    g_free(write_lesson("class/week/2.md", "# Omega\n\n```encode\nret\n```\n"));
    g_autofree char *folder = g_path_get_dirname(first);
    GtkWindow *window = harness_open_window("ret\n");
    harness_activate(window, "win.open-course");
    harness_choose_file(folder);
    harness_wait_until(harness_shows(window, "0 of 2 lessons finished"));
    g_assert_true(harness_shows(window, "Second Week"));
    g_assert_true(has_program(window, "ret\n"));

    harness_click(window, "go_on");
    harness_click(window, "go_on");
    harness_type(window, "answer", "c3");
    g_assert_true(harness_shows(window, "You have finished this lesson."));
    harness_click(window, "go_on");
    g_assert_true(harness_shows(window, "2 of 2 lessons finished"));
    g_free(write_lesson("class/week/3.md", "# Later\n"));
    harness_wait_until(harness_shows(window, "2 of 3 lessons finished"));

    harness_click(window, "own_course");
    harness_wait_until(!prism_shelf_get_location(prism_study_get_shelf(study_of(window))));
    g_autofree char *other = write_lesson("no-course/notes.txt", "");
    g_autofree char *empty = g_path_get_dirname(other);
    open_in(window, empty);
    harness_wait_until(harness_shows(NULL, "this folder has no lesson"));
    harness_click(NULL, "Close");
    harness_close(window);
}

static void test_a_program_includes_only_what_the_lesson_does(void)
{
    g_free(write_lesson("walled/given.inc", "mov eax, 1\n"));
    g_free(write_lesson("walled/secret.inc", "mov eax, 2\n"));
    g_autofree char *path = write_lesson("walled/a.md", "```asm\n%include \"given.inc\"\n```\n");
    GtkWindow *window = open_lesson(path);
    harness_assert_bytes(harness_get_session(window), "b8 01 00 00 00");
    append_to_program(window, "%include \"secret.inc\"\n");
    harness_settle();
    g_assert_cmpuint(prism_session_get_program(harness_get_session(window))->error_count, ==, 1);
    harness_close(window);
}

static void test_every_lesson_of_ours_shows(void)
{
    GtkWindow *window = harness_open_window("");
    harness_resize(window, 800, 600);
    prism_study_open(study_of(window), NULL);
    harness_wait_until(harness_shows(window, "lessons finished"));
    const GPtrArray *lessons = prism_shelf_get_course(prism_study_get_shelf(study_of(window)))->lessons;
    for (guint i = 0; i < lessons->len; i++) {
        const PrismLesson *lesson = lessons->pdata[i];
        prism_study_request(study_of(window), lesson);
        harness_find(window, "start_again");
        g_assert_cmpstr(gtk_label_get_text(harness_find(harness_find(window, "scroller"), "title")), ==, lesson->title);
        for (guint k = 0; k < lesson->tasks->len; k++)
            g_assert_nonnull(harness_lookup(window, ((PrismTask *)lesson->tasks->pdata[k])->id));
        int least = 0;
        gtk_widget_measure(harness_find(window, "sheet"), GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
        g_assert_cmpint(least, <=, 400);
    }
    harness_close(window);
}

static void test_glossary(void)
{
    g_autofree char *path = write_lesson("term.md", "A [thing](#glossary \"little-endian\").\n");
    GtkWindow *window = open_lesson(path);
    gboolean is_handled = FALSE;
    g_signal_emit_by_name(gtk_widget_get_first_child(harness_find(window, "parts")), "activate-link", "1", &is_handled);
    harness_wait_until(harness_shows(window, "lowest byte first"));
    g_assert_false(harness_shows(window, "Eight bits"));
    g_signal_emit_by_name(harness_find(window, "glossary_search"), "stop-search");
    g_assert_nonnull(harness_lookup(window, "start_again"));
    harness_close(window);
}

static char *export_as(const char *button, const char *name)
{
    g_autofree char *path = g_build_filename(g_get_home_dir(), name, NULL);
    g_autofree char *exported = g_strdup_printf("Exported “%s”", name);
    char *contents = NULL;
    harness_click(NULL, button);
    harness_choose_file(path);
    harness_wait_until(harness_shows(NULL, exported));
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    return contents;
}

static void test_worksheet_and_moodle(void)
{
    g_autofree char *path =
        write_lesson("sheet.md", "# Sheet\n\n```asm\nmov eax, 4321\nret\n```\n```predict\neax\n```\n"
                                 "```test\n=> 5\n```\n<!-- right\nmov eax, 5\nret\n-->\n");
    GtkWindow *window = open_lesson(path);
    harness_activate(window, "win.worksheet");
    harness_click(NULL, "answers");
    harness_wait_until(gtk_widget_is_sensitive(harness_find(NULL, "save_button")));
    g_autofree char *key = export_as("save_button", "key.pdf");
    g_autofree char *quiz = export_as("moodle", "quiz.xml");
    g_autofree char *copy = export_as("handout", "copy.md");
    g_assert_true(g_str_has_prefix(key, "%PDF"));
    g_assert_nonnull(strstr(quiz, "<text>4321</text>"));
    g_assert_true(strstr(copy, "=> 5") && !strstr(copy, "mov eax, 5"));

    harness_click(NULL, "handout");
    harness_choose_file(path);
    harness_wait_until(harness_shows(NULL, "That would replace the lesson itself."));
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(harness_find(NULL, "moodle"))));
    harness_close(window);
}

void add_course_tests(void)
{
    g_test_add_func("/courses/text-stays-text", test_text_stays_text);
    g_test_add_func("/courses/opening-runs-nothing", test_opening_runs_nothing);
    g_test_add_func("/courses/a-lesson-follows-its-file", test_a_lesson_follows_its_file);
    g_test_add_func("/courses/progress-follows-a-moved-lesson", test_progress_follows_a_moved_lesson);
    g_test_add_func("/courses/a-folder-is-a-course", test_a_folder_is_a_course);
    g_test_add_func("/courses/includes", test_a_program_includes_only_what_the_lesson_does);
    g_test_add_func("/courses/every-lesson-of-ours-shows", test_every_lesson_of_ours_shows);
    g_test_add_func("/courses/worksheet-and-moodle", test_worksheet_and_moodle);
    g_test_add_func("/courses/glossary", test_glossary);
}
