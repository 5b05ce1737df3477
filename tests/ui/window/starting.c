/* What the header bar offers: New, Help, and Run and Step. */
#include "suites.h"

#include "document/run.h"

static void test_templates_run_well(void)
{
    static const struct {
        const char *item;
        PrismRunStatus status;
        unsigned bits;
        int value;
        const char *output;
    } templates[] = {
        {"Function", PRISM_RUN_RETURNED, 64, 12, ""},           {"Linux, 64-bit", PRISM_RUN_EXITED, 64, 0, "Hello!\n"},
        {"Linux, 32-bit", PRISM_RUN_EXITED, 32, 0, "Hello!\n"}, {"DOS Program", PRISM_RUN_EXITED, 16, 0, "Hello!"},
        {"Boot Sector", PRISM_RUN_HALTED, 16, 0, "Hello!"},     {"Y86 Program", PRISM_RUN_HALTED, 64, 15, ""},
    };
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    for (size_t i = 0; i < G_N_ELEMENTS(templates); i++) {
        harness_activate(window, "win.choose-new");
        harness_click(harness_find(window, "new_button"), templates[i].item);
        g_assert_false(prism_session_get_modified(session));
        const PrismProgram *program = prism_session_get_program(session);
        g_assert_cmpuint(program->problem_count, ==, 0);

        g_auto(PrismCall) call = {0};
        unsigned line = 0;
        g_assert_true(prism_call_read_comment(&call, program->text, program->text_length, &line, NULL));
        g_autoptr(PrismRunResult) result = prism_document_run(program, &(PrismRunOptions){&call}, NULL);
        g_assert_cmpint(result->status, ==, templates[i].status);
        g_assert_cmpuint(result->bits, ==, templates[i].bits);
        g_assert_cmpuint(result->notes->len, ==, 0);
        g_assert_true(g_str_has_prefix(result->output->str, templates[i].output));
        if (templates[i].status != PRISM_RUN_HALTED || templates[i].value)
            g_assert_cmpint(result->value, ==, templates[i].value);
    }
    harness_close(window);
}

static void assert_may_run(GtkWindow *window, gboolean expected)
{
    harness_settle();
    g_assert_cmpint(gtk_widget_is_sensitive(harness_find(window, "Run")), ==, expected);
    g_assert_cmpint(gtk_widget_is_sensitive(harness_find(window, "step_button")), ==, expected);
}

static void test_running_needs_a_program(void)
{
    GtkWindow *window = harness_open_window("; nothing yet\n");
    assert_may_run(window, FALSE);
    prism_session_insert_below(harness_get_session(window), 0, "ret");
    assert_may_run(window, TRUE);
    g_assert_true(harness_shows(harness_find(window, "document_facts"), "1 byte · Not saved"));
    harness_click(window, "Learn");
    harness_click(window, "show_practice");
    assert_may_run(window, FALSE);
    harness_click(window, "Encoding");
    assert_may_run(window, TRUE);
    harness_close(window);
}

static void test_help(void)
{
    GtkWindow *window = harness_open_window("nop");
    g_auto(GStrv) actions = gtk_application_get_actions_for_accel(gtk_window_get_application(window), "F1");
    harness_activate(window, actions[0]);
    GtkRoot *help = gtk_widget_get_root(harness_find(NULL, "Compare instructions"));
    harness_activate(window, "app.shortcuts");
    g_assert_true(gtk_widget_get_root(harness_find(NULL, "Step back")) == help);
    harness_close(window);
}

void add_starting_tests(void)
{
    g_test_add_func("/starting/templates-run-well", test_templates_run_well);
    g_test_add_func("/starting/running-needs-a-program", test_running_needs_a_program);
    g_test_add_func("/starting/help", test_help);
}
