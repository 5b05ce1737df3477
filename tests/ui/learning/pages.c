#include "learn/practice/exercise.h"
#include "learning/lessons-menu.h"
#include "ui/support/harness.h"

static void answer_with_gnu_as(GtkWindow *window, const char *text)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_ptr_array_add(lines, (gpointer)text);
    g_autoptr(GPtrArray) hex = support_gnu_as(lines, 64, FALSE);
    harness_type(window, "answer", hex->pdata[0]);
}

static void test_practice(void)
{
    GtkWindow *window = harness_open_window("ret\n");
    harness_activate(window, "win.page::practice");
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

static void test_lessons(void)
{
    g_autoptr(PrismSession) session = harness_new_session("nop\n");
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
              *menu = g_object_new(PRISM_TYPE_LESSONS_BUTTON, "session", session, NULL);
    PrismLessonBar *bar = g_object_new(PRISM_TYPE_LESSON_BAR, "session", session, NULL);
    prism_lesson_bar_offer_first(bar);
    gtk_box_append(GTK_BOX(box), menu);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(bar));
    GtkWindow *window = harness_show(box);
    harness_click(window, "Start the First Lesson");
    harness_assert_bytes(session, "b8 2a 00 00 00 c3");
    g_assert_false(gtk_widget_get_sensitive(harness_find(window, "previous_lesson")));
    harness_click(window, "next_lesson");
    g_assert_true(harness_shows(window, "Lesson 2 of"));

    gtk_menu_button_popup(GTK_MENU_BUTTON(adw_bin_get_child(ADW_BIN(menu))));
    harness_click(window, "Vectors");
    harness_click(window, "19. VEX: A Third Operand");
    harness_click(window, "previous_lesson");
    g_assert_cmpstr(prism_session_get_example_title(session), ==, "Calling Conventions: The Stack");

    harness_click(window, "Glossary");
    harness_type(NULL, "glossary_search", "endian");
    g_assert_true(harness_shows(NULL, "lowest byte first"));
    g_assert_false(harness_shows(NULL, "Eight bits"));

    prism_session_load(session, "ret\n");
    g_assert_null(harness_lookup(window, "next_lesson"));
    harness_close(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/pages/practice", test_practice);
    g_test_add_func("/pages/lessons", test_lessons);
    return g_test_run();
}
