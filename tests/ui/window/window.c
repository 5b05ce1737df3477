#include "suites.h"

static void test_first_start(void)
{
    GtkWindow *window = harness_open_window(NULL);
    harness_assert_bytes(harness_get_session(window),
                         "45 31 c9 66 c7 44 24 f0 14 00 66 42 81 44 4c f0 2c 01 0f b7 44 24 f0 c3");
    g_assert_false(prism_session_get_modified(harness_get_session(window)));
    g_auto(GStrv) keys = gtk_application_get_accels_for_action(gtk_window_get_application(window), "win.run");
    g_assert_cmpstr(keys[0], ==, "<Control>Return");
    harness_click(window, "Run");
    harness_find(window, "320");
    harness_close(window);
}

static void assert_fits(GtkWindow *window)
{
    harness_settle();
    g_assert_cmpint(gtk_widget_get_allocated_width(GTK_WIDGET(window)), ==, 800);
    g_assert_cmpint(gtk_widget_get_allocated_height(GTK_WIDGET(window)), ==, 600);
    g_assert_cmpint(gtk_widget_get_allocated_width(harness_find(window, "header_bar")), <=, 800);
}

static void test_every_page_fits_a_small_screen(void)
{
    GtkWindow *window = harness_open_window("vpternlogq zmm30{k7}{z}, zmm29, [fs:r12d+r13d*8+0x12345678]{1to8}, 1\n");
    harness_resize(window, 800, 600);
    assert_fits(window);
    harness_click(window, "Tables");
    assert_fits(window);
    harness_click(window, "Learn");
    harness_click(window, "show_practice");
    assert_fits(window);
    g_assert_null(harness_lookup(window, "editor"));
    harness_activate(window, "win.present");
    g_assert_null(harness_lookup(window, "Run"));
    harness_click(window, "Leave the Presentation (Esc)");
    harness_find(window, "Run");
    harness_close(window);
}

static void test_zoom_leaves_the_window_its_size(void)
{
    GtkWindow *window = harness_open_window(NULL);
    harness_resize(window, 800, 600);
    harness_activate(window, "win.run");
    harness_find(window, "320");
    for (int i = 0; i < 5; i++)
        harness_activate(window, "app.zoom(1)");
    assert_fits(window);
    harness_click(window, "Tables");
    assert_fits(window);
    harness_click(window, "Learn");
    harness_click(window, "show_practice");
    assert_fits(window);
    harness_activate(window, "app.zoom(0)");
    harness_close(window);
}

static void test_size_and_zoom_are_remembered(void)
{
    GtkWindow *first = harness_open_window("nop");
    int gutter_width = gtk_text_view_get_left_margin(harness_find(first, "editor"));
    GtkWindow *second = harness_open_window("nop");
    harness_resize(second, 1500, 700);
    harness_activate(second, "app.zoom(1)");
    harness_activate(second, "app.zoom(1)");
    harness_wait_until(gtk_text_view_get_left_margin(harness_find(first, "editor")) != gutter_width);
    gtk_window_close(second);

    GtkWindow *third = harness_open_window("nop");
    g_assert_cmpint(gtk_widget_get_allocated_width(GTK_WIDGET(third)), ==, 1500);
    harness_wait_until(gtk_text_view_get_left_margin(harness_find(third, "editor")) > gutter_width);
    harness_close(third);
    harness_close(first);
}

static char *dup_clipboard(GtkWindow *window)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_init(&value, G_TYPE_STRING);
    GdkContentProvider *content = gdk_clipboard_get_content(gtk_widget_get_clipboard(GTK_WIDGET(window)));
    g_assert_true(gdk_content_provider_get_value(content, &value, NULL));
    return g_value_dup_string(&value);
}

static void test_copy_program(void)
{
    static const char *const formats[][2] = {{"win.copy::hex", "48 89 e5"},
                                             {"win.copy::c", "0x48, 0x89, 0xe5"},
                                             {"win.copy::lst", "mov rbp, rsp"},
                                             {"win.copy::yo", "4889e5"}};
    GtkWindow *window = harness_open_window("mov rbp, rsp\n");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        harness_activate(window, formats[i][0]);
        g_autofree char *copied = dup_clipboard(window);
        g_assert_nonnull(strstr(copied, formats[i][1]));
    }
    type_text(harness_get_session(window), "\nmov al, rax");
    harness_activate(window, "win.copy::hex");
    g_assert_true(harness_shows(window, "Mend line 2 first"));
    harness_close(window);
}

static void test_mode_menu(void)
{
    GtkWindow *window = harness_open_window("inc eax\n");
    PrismSession *session = harness_get_session(window);
    GtkMenuButton *button = harness_find(window, "mode_button");
    harness_click(window, "mode_button");
    harness_click(window, "32-bit");
    harness_assert_bytes(session, "40");
    harness_activate(window, "win.undo");
    g_assert_cmpstr(gtk_menu_button_get_label(button), ==, "64-bit");

    prism_session_load(session, "  0x000: 10 | nop\n  0x001: 00 | halt\n");
    harness_activate(window, "win.dialect::ed1");
    g_assert_cmpstr(gtk_menu_button_get_label(button), ==, "Y86 ed1");
    g_assert_cmpstr(prism_session_get_explanation(session)->text, ==, "halt");
    harness_close(window);
}

static void test_other_windows(void)
{
    GtkWindow *window = harness_open_window("nop");
    harness_activate(window, "app.shortcuts");
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(harness_find(NULL, "Step back"))));
    harness_activate(window, "app.about");
    harness_find(NULL, "Legal");
    harness_close(window);
}

static void test_dropped_file_opens(void)
{
    g_autofree char *path = support_write("dropped.asm", "cld\n", -1);
    g_autoptr(GFile) location = g_file_new_for_path(path);
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_set_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST), &(GSList){location});
    GtkWindow *window = harness_open_window("");
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
    gboolean taken = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &value, 0.0, 0.0, &taken);
    }
    g_assert_true(taken);
    harness_find(window, "dropped.asm");
    harness_assert_bytes(harness_get_session(window), "fc");
    harness_close(window);
}

/* As a window manager would do it, while the window stays on screen. */
static void test_resizing(void)
{
    static const char *const widths[] = {"1000", "800", "1280", "930", "1600", "800"};
    g_autofree char *xdotool = g_find_program_in_path("xdotool");
    if (!xdotool) {
        g_test_skip("xdotool is not installed");
        return;
    }
    GtkWindow *window = harness_open_window("lock add qword [fs:eax+ebx*2+0x12345678], 0x12345678 ; this line wraps\n");
    gtk_window_set_title(window, "resized");
    harness_settle();
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_auto(SupportOutput) result =
            support_run(NULL, xdotool, "search", "--sync", "--name", "^resized$", "windowsize", widths[i], "600");
        g_assert_cmpint(result.status, ==, 0);
        harness_wait_until(gtk_widget_get_allocated_width(GTK_WIDGET(window)) == g_ascii_strtoll(widths[i], NULL, 10));
        harness_settle();
        harness_settle();
    }
    assert_fits(window);
    harness_close(window);
}

void add_window_tests(void)
{
    g_test_add_func("/window/first-start", test_first_start);
    g_test_add_func("/window/every-page-fits-a-small-screen", test_every_page_fits_a_small_screen);
    g_test_add_func("/window/size-and-zoom-are-remembered", test_size_and_zoom_are_remembered);
    g_test_add_func("/window/zoom-leaves-the-window-its-size", test_zoom_leaves_the_window_its_size);
    g_test_add_func("/window/resizing", test_resizing);
    g_test_add_func("/window/copy-program", test_copy_program);
    g_test_add_func("/window/mode-menu", test_mode_menu);
    g_test_add_func("/window/other-windows", test_other_windows);
    g_test_add_func("/window/dropped-file-opens", test_dropped_file_opens);
}
