/* A lesson by keyboard and by pointer. */
#include "desktop.h"

#include "learn/marking/mark.h"
#include "learning/study/study.h"
#include "window/window.h"

static PrismStudy *study_of(GtkWindow *window)
{
    return prism_session_get_study(harness_get_session(window));
}

static gboolean has_keys(GtkWindow *window, GtkWidget *widget)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    return focus && (focus == widget || gtk_widget_is_ancestor(focus, widget));
}

static void tab_to(GtkWindow *window, GtkWidget *widget)
{
    for (int presses = 0; !has_keys(window, widget); presses++) {
        g_assert_cmpint(presses, <, 200);
        desktop_send("key Tab");
    }
}

/* Pasted, as the test's keyboard may lack a character. */
static void write_over(GtkWindow *window, const char *text)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)), text);
    desktop_send("key ctrl+a ctrl+v");
}

static gboolean has_program(GtkWindow *window, const char *text)
{
    g_autofree char *present = prism_session_dup_text(harness_get_session(window));
    return g_str_equal(present, text);
}

static void solve(GtkWindow *window, const PrismLesson *lesson, const PrismTask *task)
{
    g_autofree char *answer = prism_task_solve(lesson, task, NULL);
    GtkWidget *card = harness_find(window, task->id);
    if (task->kind == PRISM_TASK_PROGRAM) {
        tab_to(window, harness_find(card, "check_program"));
        desktop_send("key F6");
        write_over(window, answer);
        harness_wait_until(has_program(window, answer));
        desktop_send("key F6");
        tab_to(window, harness_find(card, "check_program"));
    } else {
        GtkEditable *entry = harness_find(card, "answer");
        tab_to(window, GTK_WIDGET(entry));
        write_over(window, answer);
        harness_wait_until(g_str_equal(gtk_editable_get_text(entry), answer));
    }
    desktop_send("key Return");
    harness_find(card, "done");
}

/* A window shares nothing with earlier ones but what is on disk. */
static GtkWindow *restart(GtkWindow *window)
{
    GtkApplication *application = gtk_window_get_application(window);
    desktop_send("key ctrl+q");
    harness_wait_until(!gtk_application_get_windows(application));
    g_application_activate(G_APPLICATION(application));
    window = gtk_application_get_windows(application)->data;
    harness_wait_until(gtk_window_is_active(window));
    return window;
}

static void test_the_first_lesson(void)
{
    harness_forget_progress();
    GtkWindow *window = desktop_open_window(NULL);
    desktop_send("key alt+4");
    harness_wait_until(has_keys(window, harness_find(window, "go_on")));
    const GPtrArray *lessons = prism_shelf_get_course(prism_study_get_shelf(study_of(window)))->lessons;
    g_autoptr(PrismLesson) first = prism_lesson_ref(lessons->pdata[0]);
    g_autoptr(PrismLesson) second = prism_lesson_ref(lessons->pdata[1]);
    desktop_send("key Return");
    harness_find(window, "start_again");
    g_assert_cmpuint(first->tasks->len, >, 0);
    for (guint i = 0; i < first->tasks->len; i++)
        solve(window, first, first->tasks->pdata[i]);
    g_autofree char *edited = prism_session_dup_text(harness_get_session(window));
    tab_to(window, harness_find(window, "go_on"));
    desktop_send("key Return");
    harness_wait_until(prism_study_get_lesson(study_of(window)) == second);

    window = restart(window);
    harness_find(window, "start_again");
    g_assert_cmpstr(prism_study_get_lesson(study_of(window))->id, ==, second->id);
    harness_click(window, "previous_lesson");
    harness_wait_until(harness_shows(window, "You have finished this lesson."));
    g_assert_true(has_program(window, edited));
    harness_click(window, "show_contents");
    g_assert_nonnull(g_strrstr(gtk_label_get_text(harness_find(window, "count")), "1 of "));
    desktop_close_all();
    harness_forget_progress();
}

static gboolean is_lit(GtkWindow *window, int line)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(harness_get_session(window)));
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    return gtk_text_iter_has_tag(&start, gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "pointed"));
}

static void test_words_light_what_they_mean(void)
{
    g_autofree char *path = g_build_filename(g_get_home_dir(), "words.md", NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_assert_true(g_file_set_contents(path,
                                      "[The very last line](#line \"ret\") and [a byte](#modrm \"inc eax\").\n\n"
                                      "```asm\nnop\ninc eax\nret\n```\n",
                                      -1, NULL));
    GtkWindow *window = desktop_open_window("");
    desktop_send("mousemove 0 0");
    prism_page_open(prism_window_get_page(PRISM_WINDOW(window)), file, 0);
    GtkWidget *words = gtk_widget_get_first_child(harness_find(window, "parts"));
    harness_settle();
    desktop_send("key Tab");
    harness_wait_until(is_lit(window, 2));
    g_assert_null(harness_lookup(window, "bits"));
    desktop_send("key Tab");
    harness_wait_until(is_lit(window, 1) && !is_lit(window, 2));
    g_assert_nonnull(harness_lookup(window, "bits"));
    g_assert_cmpint(prism_session_get_current_line(harness_get_session(window)), ==, 0);
    desktop_send("key Return Tab");
    harness_wait_until(!is_lit(window, 1));
    g_assert_cmpint(prism_session_get_current_line(harness_get_session(window)), ==, 1);

    g_autofree char *on_link = desktop_aim(words, 0.05, 0.5), *beside = desktop_aim(words, 0.95, 0.5);
    desktop_send("%s", on_link);
    harness_wait_until(is_lit(window, 2));
    desktop_send("%s", beside);
    harness_wait_until(!is_lit(window, 2));
    desktop_close_all();
    harness_forget_progress();
}

void add_learning_tests(void)
{
    g_test_add_func("/learning/the-first-lesson", test_the_first_lesson);
    g_test_add_func("/learning/words-light-what-they-mean", test_words_light_what_they_mean);
}
