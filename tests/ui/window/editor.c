#include "suites.h"

static char *dup_underlined(PrismSession *session)
{
    harness_settle();
    GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer_of(session)), "error");
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer_of(session), &start);
    if (!gtk_text_iter_forward_to_tag_toggle(&start, tag))
        return NULL;
    GtkTextIter end = start;
    gtk_text_iter_forward_to_tag_toggle(&end, tag);
    return gtk_text_iter_get_slice(&start, &end);
}

static void test_errors_are_at_their_place(void)
{
    GtkWindow *window = harness_open_window("nop\ndb 'äöü', nowhere\nret\n");
    PrismSession *session = harness_get_session(window);
    g_autofree char *underlined = dup_underlined(session);
    g_assert_cmpstr(underlined, ==, "nowhere");
    g_assert_true(harness_shows(window, "Line 2: "));
    harness_click(window, "Go to the Next Problem");
    g_assert_cmpint(prism_session_get_current_line(session), ==, 1);

    prism_session_set_label(session, 2, "nowhere");
    g_assert_null(dup_underlined(session));
    g_assert_null(harness_lookup(window, "Go to the Next Problem"));
    harness_close(window);
}

static void test_paste_from_the_clipboard(void)
{
    static const char *const shapes[] = {
        "55 48 89 e5 eb fa",
        "554889E5EBFA",
        "0x55, 0x48, 0x89, 0xe5, 0xeb, 0xfa",
        "\"\\x55\\x48\\x89\\xe5\\xeb\\xfa\"",
        "unsigned char code[] = {\r\n  0x55, 0x48, 0x89, 0xe5, 0xeb, 0xfa\r\n};",
        "  1139:\t55      \tpush   %rbp\n  113a:\t48 89 e5 \tmov    %rsp,%rbp\n  113d:\teb fa   \tjmp    1139 <f>\n",
        "0x401000 <f>:\t0x55\t0x48\t0x89\t0xe5\t0xeb\t0xfa\n",
    };
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    GtkWidget *editor = harness_find(window, "editor");
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        prism_session_load(session, "nop\n");
        gdk_clipboard_set_text(gtk_widget_get_clipboard(editor), shapes[i]);
        g_signal_emit_by_name(editor, "paste-clipboard");
        harness_wait_until(prism_session_get_modified(session));
        harness_assert_bytes(session, "90 55 48 89 e5 eb fa");
    }

    prism_session_load(session, "nop\n");
    gdk_clipboard_set_text(gtk_widget_get_clipboard(editor), "48 8 <b>");
    harness_activate(window, "win.paste-bytes");
    harness_wait_until(harness_shows(window, "The clipboard holds no bytes"));
    harness_assert_text(session, "nop\n");
    harness_close(window);
}

static void test_find_and_replace(void)
{
    GtkWindow *window = harness_open_window("nop\ninc eax\ndec EAX\n");
    PrismSession *session = harness_get_session(window);
    harness_activate(window, "win.find(true)");
    gtk_editable_set_text(harness_find(window, "sought"), "eax");
    harness_wait_until(harness_shows(window, "1 of 2"));
    g_assert_cmpint(prism_session_get_current_line(session), ==, 1);
    harness_click(window, "Next Match");
    g_assert_cmpint(prism_session_get_current_line(session), ==, 2);

    gtk_editable_set_text(harness_find(window, "replacement"), "ecx");
    harness_click(window, "Replace All");
    harness_assert_bytes(session, "90 ff c1 ff c9");
    harness_activate(window, "win.undo");
    harness_assert_text(session, "nop\ninc eax\ndec EAX\n");
    harness_close(window);
}

static gboolean is_in_view(GtkTextView *view, int line)
{
    GtkTextIter start;
    GdkRectangle visible, place;
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &start, line);
    gtk_text_view_get_iter_location(view, &start, &place);
    gtk_text_view_get_visible_rect(view, &visible);
    return place.y >= visible.y && place.y + place.height <= visible.y + visible.height;
}

static void test_scrolling(void)
{
    g_autofree char *blank_lines = g_strnfill(300, '\n');
    g_autofree char *text = g_strconcat("nop", blank_lines, "ret\n", NULL);
    GtkWindow *window = harness_open_window(text);
    PrismSession *session = harness_get_session(window);
    GtkTextView *view = harness_find(window, "editor");
    harness_resize(window, 800, 600);
    g_assert_true(is_in_view(view, 0));
    prism_session_set_executing_line(session, 300);
    harness_wait_until(is_in_view(view, 300));

    prism_session_open_example(session, "Example", text);
    harness_wait_until(is_in_view(view, 0));
    harness_close(window);
}

static void test_completion_list(void)
{
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    GtkSourceCompletion *completion = gtk_source_view_get_completion(harness_find(window, "editor"));
    type_text(session, "movz");
    gtk_source_completion_show(completion);
    harness_wait_until(harness_shows(window, prism_mnemonic_summary(prism_mnemonic_find("movzx", 5))));

    /* The window may close while proposals are on their way. */
    type_text(session, "x r");
    gtk_source_completion_show(completion);
    harness_close(window);
    harness_settle();
}

static void test_header_rows(void)
{
    GtkWindow *window = harness_open_window("; run: --header\nnop\nnop\nnop\n");
    PrismSession *session = harness_get_session(window);
    int plain = line_height(window, 2), with_two_rows = line_height(window, 1);
    g_assert_cmpint(with_two_rows, >, 2 * plain);
    g_assert_cmpint(line_height(window, 3), ==, with_two_rows);

    prism_session_replace_statement(session, 2, "mov eax,");
    g_assert_cmpint(line_height(window, 1), ==, with_two_rows);
    prism_session_set_run_comment(session, "--arg 1");
    g_assert_cmpint(line_height(window, 1), ==, plain);
    harness_close(window);
}

static void test_long_bytes_get_room(void)
{
    GtkWindow *window = harness_open_window("nop\ndq 1, 2\ndd 1\nmov r8,1<<60\n");
    harness_resize(window, 1060, 600);
    harness_wait_until(line_height(window, 3) > line_height(window, 0));
    g_assert_cmpint(line_height(window, 1), ==, line_height(window, 0));
    g_assert_cmpint(line_height(window, 2), ==, line_height(window, 0));
    prism_session_set_current_line(harness_get_session(window), 3);
    type_text(harness_get_session(window), "*0");
    harness_wait_until(line_height(window, 3) == line_height(window, 0));
    harness_close(window);
}

/* Whether anything is drawn between two places across the middle of a line. */
static gboolean has_ink(GtkWindow *window, int line, int left, int right)
{
    GtkTextView *view = harness_find(window, "editor");
    g_autofree char *path = support_write("editor.png", "", -1);
    harness_screenshot(view, path);
    g_autoptr(GdkTexture) picture = gdk_texture_new_from_filename(path, NULL);
    size_t width = gdk_texture_get_width(picture);
    g_autofree guint32 *pixels = g_new(guint32, width * gdk_texture_get_height(picture));
    gdk_texture_download(picture, (guchar *)pixels, 4 * width);

    GtkTextIter start;
    int top, height;
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &start, line);
    gtk_text_view_get_line_yrange(view, &start, &top, &height);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, 0, top + height / 2, NULL, &top);
    const guint32 *row = pixels + top * width;
    while (left < right && row[left] == row[right])
        left++;
    return left < right;
}

static void test_numbers_and_arrows(void)
{
    GtkWindow *window = harness_open_window("again: nop\n\njnz again\n\nret");
    int margin = gtk_text_view_get_left_margin(harness_find(window, "editor"));
    g_assert_true(has_ink(window, 1, 0, 40));
    g_assert_true(has_ink(window, 1, margin / 2, margin));
    g_assert_false(has_ink(window, 3, margin / 2, margin));
    prism_session_replace_statement(harness_get_session(window), 2, "nop");
    g_assert_false(has_ink(window, 1, margin / 2, margin));
    harness_close(window);
}

void add_editor_tests(void)
{
    g_test_add_func("/editor/long-bytes-get-room", test_long_bytes_get_room);
    g_test_add_func("/editor/header-rows", test_header_rows);

    g_test_add_func("/editor/completion-list", test_completion_list);
    g_test_add_func("/editor/errors-are-at-their-place", test_errors_are_at_their_place);
    g_test_add_func("/editor/paste-from-the-clipboard", test_paste_from_the_clipboard);
    g_test_add_func("/editor/numbers-and-arrows", test_numbers_and_arrows);
    g_test_add_func("/editor/scrolling", test_scrolling);
    g_test_add_func("/editor/find-and-replace", test_find_and_replace);
}
