#include "suites.h"

#include "learn/practice/exercise.h"

static void answer_with_gnu_as(GtkWindow *window, const char *text)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_ptr_array_add(lines, (gpointer)text);
    g_autoptr(GPtrArray) hex = support_gnu_as(lines, 64, FALSE);
    harness_type(window, "answer", hex->pdata[0]);
}

static GtkWindow *open_practice(void)
{
    GtkWindow *window = harness_open_window("ret\n");
    harness_click(window, "Learn");
    harness_click(window, "show_practice");
    return window;
}

static void test_practice(void)
{
    harness_forget_progress();
    GtkWindow *window = open_practice();
    harness_choose(window, "topic", prism_topic_title(PRISM_TOPIC_REGISTERS));
    harness_choose(window, "task", "Encode");
    GtkLabel *question = harness_find(window, "question");

    harness_type(window, "answer", "what?");
    g_assert_true(gtk_widget_has_css_class(harness_find(window, "feedback"), "unreadable"));
    g_assert_false(harness_shows(window, "Right at the first try"));
    harness_type(window, "answer", "0f a2");
    g_assert_nonnull(strstr(gtk_label_get_text(harness_find(window, "feedback")), "cpuid"));
    g_assert_nonnull(harness_lookup(window, "attempt"));
    g_assert_null(harness_lookup(window, "solution"));
    answer_with_gnu_as(window, gtk_label_get_text(question));
    g_assert_true(gtk_widget_has_css_class(harness_find(window, "feedback"), "right"));
    g_assert_true(harness_shows(window, "0 of 1"));
    g_assert_nonnull(harness_lookup(window, "solution"));

    harness_click(window, "next_exercise");
    g_assert_true(harness_shows(window, "Exercise 2"));
    answer_with_gnu_as(window, gtk_label_get_text(question));
    g_assert_true(harness_shows(window, "1 of 2"));

    harness_click(window, "next_exercise");
    harness_click(window, "give_hint");
    g_assert_nonnull(harness_lookup(window, "outline"));
    harness_click(window, "give_up");
    g_assert_true(harness_shows(window, "1 of 3"));
    harness_assert_text(harness_get_session(window), "ret\n");

    harness_click(window, "Make a Worksheet…");
    GtkDropDown *topic = harness_find(NULL, "topic");
    g_assert_true(gtk_widget_get_root(GTK_WIDGET(topic)) != GTK_ROOT(window));
    g_assert_cmpuint(gtk_drop_down_get_selected(topic), ==, PRISM_TOPIC_REGISTERS);
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(topic))));
    harness_close(window);
}

static void test_results_survive(void)
{
    harness_forget_progress();
    GtkWindow *window = open_practice();
    harness_choose(window, "topic", prism_topic_title(PRISM_TOPIC_REGISTERS));
    harness_choose(window, "task", "Encode");
    harness_choose(window, "level", "2: Medium");
    answer_with_gnu_as(window, gtk_label_get_text(harness_find(window, "question")));
    harness_click(window, "next_exercise");
    harness_type(window, "answer", "0f a2");
    harness_close(window);

    window = open_practice();
    g_assert_cmpuint(gtk_drop_down_get_selected(harness_find(window, "topic")), ==, PRISM_TOPIC_REGISTERS);
    g_assert_cmpuint(gtk_drop_down_get_selected(harness_find(window, "level")), ==, 1);
    g_assert_true(harness_shows(window, "Exercise 3"));
    g_assert_true(harness_shows(window, "1 of 2"));
    harness_choose(window, "level", "1: Easy");
    g_assert_true(harness_shows(window, "Exercise 1"));
    g_assert_false(harness_shows(window, "Right at the first try"));
    harness_close(window);
}

static void test_mistakes_come_back(void)
{
    harness_forget_progress();
    g_autofree char *path = write_lesson("order.md", "```encode\nmov eax, 0x12345678\n```\n");
    GtkWindow *window = open_lesson(path);
    harness_type(window, "answer", "b8 12 34 56 78");
    harness_close(window);

    window = open_practice();
    for (int i = 0; i < 2 && !harness_lookup(window, "review_note"); i++)
        harness_click(window, "next_exercise");
    g_assert_nonnull(harness_lookup(window, "review_note"));
    harness_click(window, "reviews");
    g_assert_null(harness_lookup(window, "review_note"));
    harness_close(window);
}

void add_practice_tests(void)
{
    g_test_add_func("/practice/answers", test_practice);
    g_test_add_func("/practice/results-survive", test_results_survive);
    g_test_add_func("/practice/mistakes-come-back", test_mistakes_come_back);
}
