#include "suites.h"

#include "model/draft.h"

#define WORK "\nret ; an hour's work"

void edit_until_killed(const char *path)
{
    GtkWindow *window = harness_open_window("");
    open_path(window, path);
    type_text(harness_get_session(window), WORK);
    /* This gives up after a minute, so no child stays behind a test that fails. */
    harness_wait_until(FALSE);
    g_assert_not_reached();
}

static gboolean is_in_a_draft(const char *text)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "asmprism", "drafts", NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *contents = NULL;
        gsize size = 0;
        if (g_str_has_suffix(name, ".draft") && g_file_get_contents(path, &contents, &size, NULL) &&
            memmem(contents, size, text, strlen(text)))
            return TRUE;
    }
    return FALSE;
}

static GtkWindow *start_again(void)
{
    g_application_activate(g_application_get_default());
    GList *windows = gtk_application_get_windows(GTK_APPLICATION(g_application_get_default()));
    g_assert_cmpuint(g_list_length(windows), ==, 1);
    return windows->data;
}

static void test_work_survives_a_kill(void)
{
    g_autofree char *path = support_write("killed.asm", "nop", -1);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GSubprocess) child =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, program, "edit-until-killed", path, NULL);
    harness_wait_until(is_in_a_draft(WORK));
    g_assert_false(prism_draft_has_orphan());
    g_subprocess_force_exit(child);
    g_assert_true(g_subprocess_wait(child, NULL, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(child), ==, SIGKILL);
    assert_file(path, "nop");

    GtkWindow *window = start_again();
    harness_assert_text(harness_get_session(window), "nop" WORK);
    g_assert_true(prism_session_get_modified(harness_get_session(window)));
    g_assert_true(is_in_a_draft(WORK));
    harness_activate(window, "win.save");
    assert_file(path, "nop" WORK);
    harness_wait_until(!is_in_a_draft(WORK));
    harness_close(window);
}

static void test_discarded_work_stays_away(void)
{
    GtkWindow *window = harness_open_window("nop");
    type_text(harness_get_session(window), WORK);
    harness_wait_until(is_in_a_draft(WORK));
    gtk_window_close(window);
    harness_click(NULL, "Discard");
    g_assert_false(is_in_a_draft(WORK));
}

void add_recovery_tests(void)
{
    g_test_add_func("/recovery/work-survives-a-kill", test_work_survives_a_kill);
    g_test_add_func("/recovery/discarded-work-stays-away", test_discarded_work_stays_away);
}
