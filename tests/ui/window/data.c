/* What is installed for the desktop, and the executable itself. */
#include "suites.h"

#include "config.h"

#include <glib/gstdio.h>

static gboolean has_tool(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    if (!path)
        g_test_skip_printf("%s is not installed", name);
    return path != NULL;
}

static void test_desktop_file(void)
{
    if (!has_tool("desktop-file-validate"))
        return;
    g_auto(SupportOutput) result = support_run(
        NULL, "desktop-file-validate", g_test_get_filename(G_TEST_BUILT, "../data/" PRISM_APP_ID ".desktop", NULL));
    g_assert_cmpstr(result.out, ==, "");
    g_assert_cmpint(result.status, ==, 0);
}

static void test_metainfo(void)
{
    if (!has_tool("appstreamcli"))
        return;
    g_auto(SupportOutput) result =
        support_run(NULL, "appstreamcli", "validate", "--no-net",
                    g_test_get_filename(G_TEST_BUILT, "../data/" PRISM_APP_ID ".metainfo.xml", NULL));
    if (result.status != 0)
        g_error("%s", result.out);
}

static void test_mime_types(void)
{
    if (!has_tool("update-mime-database"))
        return;
    g_autofree char *types = NULL, *globs = NULL;
    g_autofree char *database = support_path("mime"), *packages = support_path("mime/packages");
    g_autofree char *globs_path = support_path("mime/globs2");
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "../data/" PRISM_APP_ID ".mime.xml", NULL),
                                      &types, NULL, NULL));
    g_assert_no_errno(g_mkdir_with_parents(packages, 0700));
    g_free(support_write("mime/packages/asmprism.xml", types, -1));
    g_autofree char *folder = g_path_get_dirname(database);
    g_autofree char *searched = g_strconcat("XDG_DATA_HOME=", folder, NULL);
    g_auto(SupportOutput) result =
        support_run(NULL, "env", "PKGSYSTEM_ENABLE_FSYNC=0", searched, "update-mime-database", database);
    g_assert_cmpstr(result.err, ==, "");
    g_assert_true(g_file_get_contents(globs_path, &globs, NULL, NULL));
    g_assert_nonnull(strstr(globs, "text/x-asm:*.asm"));
    g_assert_nonnull(strstr(globs, "text/x-y86-object:*.yo"));
}

static void test_icon(void)
{
    g_assert_true(gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()), PRISM_APP_ID));
}

static gboolean has_window_named(const char *name)
{
    g_auto(SupportOutput) search = support_run(NULL, "xdotool", "search", "--onlyvisible", "--name", name);
    return search.status == 0;
}

static void test_executable_opens_a_file(void)
{
    if (!has_tool("xdotool"))
        return;
    g_autofree char *path = support_write("argument.asm", "ret\n", -1);
    g_autoptr(GSubprocess) child = g_subprocess_new(
        G_SUBPROCESS_FLAGS_NONE, NULL, g_test_get_filename(G_TEST_BUILT, "../app/window/asmprism", NULL), path, NULL);
    harness_wait_until(has_window_named("^argument.asm") || !g_subprocess_get_identifier(child));
    g_subprocess_force_exit(child);
    g_assert_true(g_subprocess_wait(child, NULL, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(child), ==, SIGKILL);
}

void add_data_tests(void)
{
    g_test_add_func("/data/desktop-file", test_desktop_file);
    g_test_add_func("/data/metainfo", test_metainfo);
    g_test_add_func("/data/mime-types", test_mime_types);
    g_test_add_func("/data/icon", test_icon);
    g_test_add_func("/data/executable-opens-a-file", test_executable_opens_a_file);
}
