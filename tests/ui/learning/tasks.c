/* Predictions and programs, and stepping beside a lesson's text. */
#include "suites.h"

#include "model/walk.h"

#define SUM "```asm\nmov ecx, 3\nxor eax, eax\nagain: add eax, ecx\ndec ecx\njnz again\nret\n```\n"

static PrismWalk *walk_of(GtkWindow *window)
{
    return prism_session_get_walk(harness_get_session(window));
}

static void test_stepping_keeps_the_text(void)
{
    g_autofree char *path = write_lesson("steps.md", SUM "Some words.\n");
    GtkWindow *window = open_lesson(path);
    harness_click(window, "Run");
    harness_wait_until(harness_shows(window, "Returned"));
    g_assert_null(harness_lookup(window, "registers"));
    harness_click(gtk_widget_get_parent(harness_find(window, "restore")), "Step");
    harness_wait_until(harness_shows(window, "1 / 12"));
    g_assert_true(harness_shows(harness_find(window, "registers"), "0000 0003"));
    g_assert_true(harness_shows(window, "Some words."));
    g_assert_null(harness_lookup(window, "memory"));
    harness_activate(window, "win.step(1)");
    g_assert_true(harness_shows(harness_find(window, "flags"), "ZF 1"));
    harness_close(window);
}

static void test_memory_follows_the_step(void)
{
    g_autofree char *path = write_lesson(
        "memory.md", "```asm\npush 1\nmov eax, [rel cell]\npop rcx\nret\nsection .data\ncell: dd 7\n```\n");
    GtkWindow *window = open_lesson(path);
    const char *const tabs[] = {"stack_tab", "data_tab", "stack_tab"};
    for (unsigned step = 1; step <= G_N_ELEMENTS(tabs); step++) {
        harness_activate(window, "win.step(1)");
        harness_wait_until(prism_walk_is_under_way(walk_of(window)) && prism_walk_get_step(walk_of(window)) == step);
        g_assert_true(gtk_toggle_button_get_active(harness_find(window, tabs[step - 1])));
    }
    harness_close(window);
}

static void test_prediction(void)
{
    g_autofree char *path = write_lesson("predict.md", SUM "```predict\neax after 2nd add eax, ecx\n```\n");
    GtkWindow *window = open_lesson(path);
    harness_type(window, "answer", "3");
    g_assert_true(gtk_widget_has_css_class(harness_find(window, "feedback"), "wrong"));
    g_assert_null(prism_walk_get_result(walk_of(window)));
    g_assert_true(harness_shows(window, "0 of 1 task done"));

    harness_type(window, "answer", "5");
    harness_wait_until(prism_walk_is_under_way(walk_of(window)));
    g_assert_cmpuint(prism_walk_get_step(walk_of(window)), ==, 6);
    g_assert_true(harness_shows(harness_find(window, "registers"), "0000 0005"));
    g_assert_true(harness_shows(window, "You have finished this lesson."));

    append_to_program(window, "nop\n");
    harness_find(window, "edited_note");
    g_assert_null(harness_lookup(window, "show_step"));
    harness_close(window);
}

static void test_a_failed_test_opens_at_its_run(void)
{
    g_autofree char *path = write_lesson("square.md", "```asm\nlea eax, [rdi+rdi]\nret\n```\n"
                                                      "```test\n--arg 2 => 4\n--arg 9 => 81\n```\n"
                                                      "<!-- test\n--arg 77 => 5929\n-->\n");
    GtkWindow *window = open_lesson(path);
    PrismSession *session = harness_get_session(window);
    g_assert_true(harness_shows(window, "With --arg 9, the result must be 81."));
    harness_click(window, "check_program");
    harness_wait_until(harness_shows(window, "1 of 2"));
    g_assert_false(harness_shows(window, "5929"));
    harness_click(window, "failed");
    harness_wait_until(prism_walk_is_walkable(walk_of(window)));
    g_assert_cmpint(prism_walk_get_result(walk_of(window))->value, ==, 18);
    g_assert_nonnull(harness_lookup(window, "check_program"));

    const char *right = "mov eax, edi\nimul eax, edi\nret\n";
    prism_session_replace_text(session, right);
    harness_click(window, "check_program");
    harness_wait_until(harness_shows(window, "You have finished this lesson."));
    harness_click(window, "restore");
    g_assert_true(has_program(window, "lea eax, [rdi+rdi]\nret\n"));
    harness_click(window, "bring_back");
    g_assert_true(has_program(window, right));
    harness_close(window);
}

static void test_an_endless_answer_holds_nothing_up(void)
{
    g_autofree char *path = write_lesson("endless.md", "```asm\njmp $\n```\n```test\n=> 1\n```\n");
    GtkWindow *window = open_lesson(path);
    harness_click(window, "check_program");
    g_assert_nonnull(harness_lookup(harness_find(window, "parts"), "spinner"));
    prism_session_replace_text(harness_get_session(window), "mov eax, 1\nret\n");
    harness_click(window, "check_program");
    harness_wait_until(harness_shows(window, "You have finished this lesson."));
    prism_session_replace_text(harness_get_session(window), "jmp $\n");
    harness_click(window, "check_program");
    harness_close(window);
}

static void test_sizes_show_where_they_count(void)
{
    g_autofree char *plain = write_lesson("plain.md", SUM "Some words.\n");
    GtkWindow *window = open_lesson(plain);
    g_assert_null(harness_lookup(window, "size_panel"));
    g_free(write_lesson("plain.md", SUM "```test\n=> 6\nat most 9 bytes\n```\n"));
    harness_wait_until(harness_lookup(window, "size_panel"));
    harness_close(window);
}

void add_task_tests(void)
{
    g_test_add_func("/tasks/stepping-keeps-the-text", test_stepping_keeps_the_text);
    g_test_add_func("/tasks/memory-follows-the-step", test_memory_follows_the_step);
    g_test_add_func("/tasks/sizes-show-where-they-count", test_sizes_show_where_they_count);
    g_test_add_func("/tasks/prediction", test_prediction);
    g_test_add_func("/tasks/a-failed-test-opens-at-its-run", test_a_failed_test_opens_at_its_run);
    g_test_add_func("/tasks/an-endless-answer", test_an_endless_answer_holds_nothing_up);
}
