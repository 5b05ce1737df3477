#include "desktop.h"

#include "window/window.h"

#include <gdk/x11/gdkx.h>
#include <signal.h>
#include <sys/prctl.h>

/* With no menus and no keys, so that nothing can start another program. */
static const char openbox_settings[] =
    "<openbox_config xmlns='http://openbox.org/3.4/rc'><focus><focusNew>yes</focusNew></focus>"
    "<mouse><context name='Client'><mousebind button='Left' action='Press'>"
    "<action name='Focus'/><action name='Raise'/></mousebind></context></mouse></openbox_config>";

gboolean desktop_send(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *commands = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_test_message("%s", commands);
    g_autofree char *line = g_strconcat("xdotool ", commands, NULL);
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    g_autoptr(GSubprocess) xdotool =
        g_subprocess_newv((const char *const *)argv, G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
    g_assert_nonnull(xdotool);
    g_subprocess_wait_async(xdotool, NULL, NULL, NULL);
    harness_wait_until(!g_subprocess_get_identifier(xdotool));
    gdk_display_sync(gdk_display_get_default());
    for (int i = 0; i < 100 && g_main_context_iteration(NULL, FALSE); i++)
        continue;
    return g_subprocess_get_successful(xdotool);
}

char *desktop_aim(GtkWidget *widget, double across, double down)
{
    GtkNative *native = gtk_widget_get_native(widget);
    double x = 0, y = 0, left = 0, top = 0;
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), across * gtk_widget_get_width(widget),
                                     down * gtk_widget_get_height(widget), &x, &y);
    gtk_native_get_surface_transform(native, &left, &top);
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    unsigned long id = gdk_x11_surface_get_xid(gtk_native_get_surface(native));
    G_GNUC_END_IGNORE_DEPRECATIONS
    return g_strdup_printf("mousemove --window %lu %d %d", id, (int)MAX(0, x + left), (int)MAX(0, y + top));
}

void desktop_click(GtkWidget *widget)
{
    harness_wait_until(gtk_widget_get_width(widget) > 0);
    harness_settle();
    g_autofree char *aim = desktop_aim(widget, 0.5, 0.5);
    g_assert_true(desktop_send("%s click --delay 0 1", aim));
    harness_settle();
}

GtkWindow *desktop_open_window(const char *text)
{
    GtkWindow *window = harness_open_window(text);
    harness_wait_until(gtk_window_is_active(window));
    return window;
}

void desktop_close_all(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    while (g_list_model_get_n_items(windows) > 0) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, g_list_model_get_n_items(windows) - 1);
        if (PRISM_IS_WINDOW(window))
            prism_page_forget_draft(prism_window_get_page(PRISM_WINDOW(window)));
        gtk_window_destroy(window);
    }
    harness_settle();
}

static void end_with_parent(gpointer unused)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    /* File choosers start here. */
    g_assert_no_errno(chdir(g_get_home_dir()));
    g_autofree char *settings = g_build_filename(g_get_home_dir(), "openbox.xml", NULL);
    g_autofree char *ready = g_build_filename(g_get_home_dir(), "openbox-ready", NULL);
    g_autofree char *touch = g_strdup_printf("touch '%s'", ready);
    g_assert_true(g_file_set_contents(settings, openbox_settings, -1, NULL));
    g_autoptr(GError) error = NULL;
    g_spawn_async(
        NULL, (char *[]){"openbox", "--sm-disable", "--config-file", settings, "--startup", touch, NULL}, NULL,
        G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_DO_NOT_REAP_CHILD,
        end_with_parent, NULL, NULL, &error);
    g_assert_no_error(error);
    harness_wait_until(g_file_test(ready, G_FILE_TEST_EXISTS));

    add_input_tests();
    add_stepping_tests();
    add_learning_tests();
    add_monkey_tests();
    return g_test_run();
}
