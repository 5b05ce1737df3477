/* Faults that only real input under a window manager brings out. */
#include "desktop.h"

static void animate(gboolean animates)
{
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", animates, NULL);
}

static void test_toasts_in_a_row(void)
{
    GtkWindow *window = desktop_open_window("nop");
    animate(TRUE);
    desktop_send("keydown ctrl+shift+c sleep 1.2 keyup ctrl+shift+c");
    desktop_send("key --delay 60 Escape ctrl+shift+c Escape ctrl+shift+c Escape sleep 0.6 key ctrl+shift+c Escape");
    prism_session_announce(harness_get_session(window), "the last but one");
    prism_session_announce(harness_get_session(window), "the newest");
    harness_wait_until(harness_shows(window, "the newest"));
    g_assert_false(harness_shows(window, "the last but one"));
    desktop_send("key Escape");
    harness_wait_until(!harness_shows(window, "the newest"));
    animate(FALSE);
    desktop_close_all();
}

static gboolean has_typed(GtkWindow *window, const char *expected)
{
    g_autofree char *text = prism_session_dup_text(harness_get_session(window));
    return strstr(text, expected) != NULL;
}

static void test_keys_after_a_submenu(void)
{
    const char *const ways[][3] = {{"main_button", "Style", "Light"}, {"main_button", "Export", "Copy as Image"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        GtkWindow *window = desktop_open_window("nop");
        for (size_t step = 0; step < G_N_ELEMENTS(ways[i]); step++)
            desktop_click(harness_find(window, ways[i][step]));
        /* Newer GTK hands the focus back a frame later. */
        harness_wait_until(gtk_widget_is_focus(harness_find(window, "editor")));
        desktop_send("key 7 8 9");
        harness_wait_until(has_typed(window, "789"));
        desktop_close_all();
    }
}

static gboolean shows_completion(GtkWindow *window)
{
    GtkWidget *child = gtk_widget_get_first_child(harness_find(window, "editor"));
    while (child && !(GTK_IS_POPOVER(child) && gtk_widget_get_mapped(child)))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

static void test_completion_yields_to_dialogs(void)
{
    static const char *const keys[] = {"ctrl+w", "ctrl+question", "ctrl+shift+n"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        GtkWindow *window = desktop_open_window("");
        desktop_send("key m o");
        harness_wait_until(shows_completion(window));
        desktop_send("key %s", keys[i]);
        harness_wait_until(!gtk_window_is_active(window));
        harness_settle();
        g_assert_false(shows_completion(window));
        desktop_close_all();
    }
}

static void test_typing_out_of_sight(void)
{
    g_autofree char *lines = g_strnfill(500, '\n');
    g_autofree char *text = g_strconcat("ret", lines, NULL);
    GtkWindow *window = desktop_open_window(text);
    GtkAdjustment *place = gtk_scrollable_get_vadjustment(harness_find(window, "editor"));
    animate(TRUE);
    desktop_send("key Return");
    harness_wait_until(gtk_adjustment_get_upper(place) > 5000);
    harness_settle();
    gtk_adjustment_set_value(place, 5000);
    harness_settle();
    desktop_send("key --delay 0 m o ctrl+space sleep 0.3");
    g_assert_true(has_typed(window, "mo"));

    desktop_send("key v");
    harness_wait_until(shows_completion(window));
    gtk_adjustment_set_value(place, 5000);
    gtk_widget_queue_allocate(harness_find(window, "editor"));
    harness_settle();
    g_assert_false(shows_completion(window));
    animate(FALSE);
    desktop_close_all();
}

/* Below the top of a line by a share of a plain line's height. */
static void click_in_editor(GtkWindow *window, int x, int line, double lines_down)
{
    GtkTextView *view = harness_find(window, "editor");
    GtkTextIter start;
    int top, plain, y;
    gtk_text_buffer_get_start_iter(gtk_text_view_get_buffer(view), &start);
    gtk_text_view_get_line_yrange(view, &start, NULL, &plain);
    gtk_text_iter_set_line(&start, line);
    gtk_text_view_get_line_yrange(view, &start, &top, NULL);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, x, top + (int)(plain * lines_down), &x, &y);
    g_autofree char *aim = desktop_aim(GTK_WIDGET(view), (double)x / gtk_widget_get_width(GTK_WIDGET(view)),
                                       (double)y / gtk_widget_get_height(GTK_WIDGET(view)));
    desktop_send("%s click 1", aim);
}

static void test_unfolding(void)
{
    static const char text[] = "%macro m 0\nnop\nhlt\n%endmacro\nm\nret\n";
    GtkWindow *window = desktop_open_window(text);
    PrismSession *session = harness_get_session(window);
    const PrismProgram *program = prism_session_get_program(session);
    int margin = gtk_text_view_get_left_margin(harness_find(window, "editor"));
    int first = (int)prism_program_line_at(program, 0), second = (int)prism_program_line_at(program, 1);
    click_in_editor(window, margin - 7, 4, 0.5);
    harness_wait_until(prism_session_is_unfolded(session, 4));
    harness_settle();
    click_in_editor(window, 6, 4, 1.5);
    harness_wait_until(prism_session_has_breakpoint(session, first));
    click_in_editor(window, margin + 30, 4, 2.5);
    harness_wait_until(prism_session_get_current_line(session) == second);

    desktop_send("key x BackSpace alt+Down ctrl+shift+a Up");
    harness_wait_until(prism_session_get_current_line(session) == first);
    g_assert_true(harness_shows(harness_find(window, "revealer"), "makes this line"));
    harness_assert_text(session, text);
    desktop_send("key ctrl+u");
    harness_wait_until(!prism_session_is_unfolded(session, 4));
    desktop_send("key ctrl+u Down Return space");
    harness_wait_until(has_typed(window, "nop \nhlt"));
    desktop_close_all();
}

void add_input_tests(void)
{
    g_test_add_func("/input/unfolding", test_unfolding);
    g_test_add_func("/input/toasts-in-a-row", test_toasts_in_a_row);
    g_test_add_func("/input/keys-after-a-submenu", test_keys_after_a_submenu);
    g_test_add_func("/input/typing-out-of-sight", test_typing_out_of_sight);
    g_test_add_func("/input/completion-yields-to-dialogs", test_completion_yields_to_dialogs);
}
