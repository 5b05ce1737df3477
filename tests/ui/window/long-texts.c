/* What is done differently once a text or a line is long. */
#include "suites.h"

#include "model/paste.h"

/* More than is assembled at once. */
#define MANY 20000

static char *repeat(const char *head, const char *piece, int count, const char *tail)
{
    GString *text = g_string_new(head);
    for (int i = 0; i < count; i++)
        g_string_append(text, piece);
    return g_string_free(g_string_append(text, tail), FALSE);
}

static void await_jobs(PrismSession *session)
{
    harness_wait_until(!prism_session_get_job(session));
}

static void place_cursor(PrismSession *session, int line, int offset)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_offset(buffer_of(session), &place, line, offset);
    gtk_text_buffer_place_cursor(buffer_of(session), &place);
}

/* The session's copy of the text, and the buffer's own. */
static void assert_both_texts(PrismSession *session, const char *expected)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer_of(session), &start, &end);
    g_autofree char *text = gtk_text_iter_get_slice(&start, &end);
    g_assert_true(g_str_equal(text, expected));
    g_assert_true(g_str_equal(prism_session_get_text(session), expected));
}

static char *random_text(int pieces)
{
    static const char *const words[] = {"\n", "\n", "a", "ä", "ö", "Ĥ", "€", " ", "nop\n"};
    GString *text = g_string_new(NULL);
    for (int count = g_test_rand_int_range(0, pieces); count > 0; count--)
        g_string_append(text, words[g_test_rand_int_range(0, G_N_ELEMENTS(words))]);
    return g_string_free(text, FALSE);
}

static void test_any_text_replaces_any_other(void)
{
    for (int round = 0; round < 300; round++) {
        g_autofree char *before = random_text(round % 30 ? 8 : 2000);
        g_autofree char *other = random_text(8);
        g_autoptr(GString) after = g_string_new(round % 3 ? other : before);
        g_string_replace(after, "ä", "ö", 0);
        g_autoptr(PrismSession) session = harness_new_session(before);
        prism_session_replace_text(session, after->str);
        assert_both_texts(session, after->str);
        g_assert_cmpint(gtk_text_buffer_get_can_undo(buffer_of(session)), ==, !g_str_equal(before, after->str));
        gtk_text_buffer_undo(buffer_of(session));
        assert_both_texts(session, before);
        gtk_text_buffer_redo(buffer_of(session));
        assert_both_texts(session, after->str);
    }
}

static void test_replace_all_keeps_breakpoints(void)
{
    g_autofree char *before = repeat("", "inc EAX ; Ärger\n", 500, "");
    g_autofree char *after = repeat("", "inc EAX ; Freude\n", 500, "");
    GtkWindow *window = harness_open_window(before);
    PrismSession *session = harness_get_session(window);
    prism_session_toggle_breakpoint(session, 100);
    prism_session_set_current_line(session, 300);
    harness_activate(window, "win.find(true)");
    gtk_editable_set_text(harness_find(window, "sought"), "ärger");
    harness_wait_until(harness_shows(window, "302 of 500"));
    harness_activate(window, "win.find-again(-1)");
    g_assert_true(harness_shows(window, "301 of 500"));
    gtk_editable_set_text(harness_find(window, "replacement"), "Freude");
    harness_click(window, "Replace All");
    assert_both_texts(session, after);
    g_assert_true(harness_shows(window, "0 of 0"));
    g_assert_cmpint(prism_session_get_current_line(session), ==, 300);

    prism_session_toggle_breakpoint(session, 200);
    harness_activate(window, "win.undo");
    assert_both_texts(session, before);
    for (int line = 0; line < 500; line++)
        g_assert_cmpint(prism_session_has_breakpoint(session, line), ==, line == 100 || line == 200);
    harness_close(window);
}

static void test_tab_moves_lines(void)
{
    GtkWindow *window = harness_open_window("cld\n  nop\n\n          std\nret\n");
    PrismSession *session = harness_get_session(window);
    GtkWidget *editor = harness_find(window, "editor");
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_line_offset(buffer_of(session), &start, 1, 3);
    gtk_text_buffer_get_iter_at_line(buffer_of(session), &end, 4);
    gtk_text_buffer_select_range(buffer_of(session), &start, &end);
    harness_press(editor, GDK_KEY_Tab, 0);
    harness_assert_text(session, "cld\n\t  nop\n\n\t          std\nret\n");
    harness_press(editor, GDK_KEY_ISO_Left_Tab, GDK_SHIFT_MASK);
    harness_press(editor, GDK_KEY_ISO_Left_Tab, GDK_SHIFT_MASK);
    harness_assert_text(session, "cld\nnop\n\n  std\nret\n");
    gtk_text_buffer_get_selection_bounds(buffer_of(session), &start, &end);
    g_autofree char *selected = gtk_text_iter_get_slice(&start, &end);
    g_assert_cmpstr(selected, ==, "op\n\n  std\n");
    harness_activate(window, "win.undo");
    harness_assert_text(session, "cld\n  nop\n\n          std\nret\n");
    harness_close(window);
}

static void test_typing_during_a_paste(void)
{
    g_autofree char *hex = repeat("", "48 31 c0 ", MANY, "");
    g_autofree char *expected = repeat("std\ncld\n", "xor rax, rax\n", MANY, "ret\n");
    g_autoptr(PrismSession) session = harness_new_session("cld\n\nret\n");
    prism_session_set_current_line(session, 1);
    prism_session_paste(session, hex);
    g_assert_nonnull(prism_session_get_job(session));
    place_cursor(session, 0, 0);
    type_text(session, "std\n");
    await_jobs(session);
    assert_both_texts(session, expected);
    g_assert_cmpint(prism_session_get_current_line(session), ==, 1);
    gtk_text_buffer_undo(buffer_of(session));
    harness_assert_text(session, "std\ncld\n\nret\n");
}

static void test_rewrites_keep_their_order(void)
{
    g_autofree char *text = repeat("a: inc eax\n", "jmp a\n", MANY, "");
    g_autoptr(PrismSession) session = harness_new_session(text);
    prism_session_set_label(session, 0, "b");
    prism_session_set_syntax(session, PRISM_SYNTAX_ATT);
    await_jobs(session);
    g_assert_cmpint(prism_session_get_syntax(session), ==, PRISM_SYNTAX_ATT);
    g_assert_true(g_str_has_suffix(prism_session_get_text(session), "jmp b\n"));
    gtk_text_buffer_undo(buffer_of(session));
    g_assert_true(g_str_has_prefix(prism_session_get_text(session), "b: inc eax\njmp b\n"));
    gtk_text_buffer_undo(buffer_of(session));
    assert_both_texts(session, text);
}

static void test_a_rewrite_can_be_called_off(void)
{
    g_autofree char *hex = repeat("", "48 31 c0 ", MANY, "");
    g_autoptr(PrismSession) session = harness_new_session("");
    prism_session_paste(session, hex);
    g_cancellable_cancel(G_CANCELLABLE(prism_session_get_job(session)));
    g_assert_null(prism_session_get_job(session));
    prism_session_paste(session, hex);
    prism_session_load(session, "nop\n");
    g_assert_null(prism_session_get_job(session));
    /* One that is asked for later would come after them. */
    prism_session_paste(session, hex);
    await_jobs(session);
    g_assert_cmpuint(prism_session_get_program(session)->sections[0].size, ==, 1 + 3 * MANY);
}

static void note_sentence(char **noted, const char *sentence)
{
    *noted = g_strdup(sentence);
}

static void test_a_text_past_the_limit_is_not_rewritten(void)
{
    g_autofree char *text = g_strnfill(PRISM_MAX_SOURCE_SIZE + 1, ';'), *sentence = NULL;
    g_autoptr(PrismSession) session = harness_new_session(text);
    g_signal_connect_swapped(session, "announced", G_CALLBACK(note_sentence), &sentence);
    prism_session_set_label(session, 0, "top");
    await_jobs(session);
    g_assert_cmpstr(sentence, ==, "the text is larger than 64 MiB");
    g_assert_false(prism_session_get_modified(session));
}

static char *dup_shown(PrismSession *session, int line)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_line(buffer_of(session), &start, line);
    gtk_text_buffer_get_iter_at_line_offset(buffer_of(session), &end, line, G_MAXINT);
    return gtk_text_iter_get_visible_text(&start, &end);
}

static void take_text(GObject *clipboard, GAsyncResult *result, gpointer text)
{
    *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void assert_clipboard(GdkClipboard *clipboard, const char *expected)
{
    g_autofree char *text = NULL;
    gdk_clipboard_read_text_async(clipboard, NULL, take_text, &text);
    harness_wait_until(text != NULL);
    g_assert_true(g_str_equal(text, expected));
}

static void test_a_long_line_is_all_there(void)
{
    g_autofree char *half = repeat("", "1,", 25000, "");
    g_autofree char *text = g_strconcat("db ", half, "42,", half, "7\nret\n", NULL);
    GtkWindow *window = harness_open_window(text);
    PrismSession *session = harness_get_session(window);
    GtkWidget *editor = harness_find(window, "editor");
    g_autofree char *ends = dup_shown(session, 0);
    g_assert_cmpuint(strlen(ends), <=, 2000);
    g_assert_true(g_str_has_prefix(ends, "db 1,") && g_str_has_suffix(ends, ",7") && !strstr(ends, "42"));

    g_signal_emit_by_name(editor, "select-all", TRUE);
    assert_clipboard(gtk_widget_get_primary_clipboard(editor), text);
    g_signal_emit_by_name(editor, "cut-clipboard");
    assert_clipboard(gtk_widget_get_clipboard(editor), text);
    harness_activate(window, "win.undo");

    harness_activate(window, "win.find(true)");
    gtk_editable_set_text(harness_find(window, "sought"), "42");
    harness_wait_until(harness_shows(window, "1 of 1"));
    type_text(session, "5,");
    g_autofree char *middle = dup_shown(session, 0);
    g_assert_nonnull(strstr(middle, "1,5,42,1"));
    g_assert_cmpuint(prism_session_get_program(session)->lines[0].size, ==, 50003);

    harness_resize(window, 800, 600);
    GdkRectangle cursor, visible;
    place_cursor(session, 0, 30000);
    gtk_text_view_scroll_mark_onscreen(GTK_TEXT_VIEW(editor), gtk_text_buffer_get_insert(buffer_of(session)));
    harness_settle();
    harness_settle();
    gtk_text_view_get_cursor_locations(GTK_TEXT_VIEW(editor), NULL, &cursor, NULL);
    gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(editor), &visible);
    g_assert_cmpint(cursor.y, >=, visible.y);
    g_assert_cmpint(cursor.y + cursor.height, <=, visible.y + visible.height);
    harness_close(window);
}

static void assert_gaps_fit(PrismSession *session)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_mark(buffer_of(session), &start, gtk_text_buffer_get_insert(buffer_of(session)));
    end = start;
    gtk_text_iter_backward_chars(&start, MIN(gtk_text_iter_get_line_offset(&start), 100));
    for (int i = 0; i < 100 && !gtk_text_iter_ends_line(&end); i++)
        gtk_text_iter_forward_char(&end);
    g_autofree char *near = gtk_text_iter_get_text(&start, &end), *seen = gtk_text_iter_get_visible_text(&start, &end);
    g_assert_cmpstr(seen, ==, near);
    for (int line = 0; line < prism_session_get_line_count(session); line++) {
        g_autofree char *whole = prism_session_dup_line(session, line), *shown = dup_shown(session, line);
        g_assert_cmpint(g_utf8_strlen(shown, -1), <=, 2000);
        g_assert_true(g_utf8_strlen(whole, -1) > 2000 || g_str_equal(whole, shown));
    }
    /* GTK aborts at a click on a line whose end is hidden. */
    gtk_text_buffer_get_bounds(buffer_of(session), &start, &end);
    g_autofree char *all_shown = gtk_text_iter_get_visible_text(&start, &end);
    g_auto(GStrv) lines = g_strsplit(all_shown, "\n", 0);
    g_assert_cmpint(MAX(g_strv_length(lines), 1), ==, prism_session_get_line_count(session));
}

static void test_gaps_follow_any_edit(void)
{
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    GtkTextBuffer *buffer = buffer_of(session);
    for (int round = 0; round < 400; round++) {
        GtkTextIter start, end;
        gtk_text_buffer_get_iter_at_offset(buffer, &start,
                                           g_test_rand_int_range(0, gtk_text_buffer_get_char_count(buffer) + 1));
        end = start;
        gtk_text_iter_forward_chars(&end, g_test_rand_int_range(0, 5000));
        g_autofree char *text = repeat(g_test_rand_int_range(0, 4) ? "" : "a\nb\n;", "ä1 ",
                                       g_test_rand_int_range(0, 1500), g_test_rand_int_range(0, 4) ? "" : "\n;");
        switch (g_test_rand_int_range(0, 6)) {
        case 0: gtk_text_buffer_place_cursor(buffer, &start); break;
        case 1: gtk_text_buffer_undo(buffer); break;
        case 2: prism_session_splice(session, &start, &end, "", 0); break;
        case 3: gtk_text_buffer_insert_range(buffer, &end, &start, &end); break;
        default: end = round % 2 ? end : start; prism_session_splice(session, &start, &end, text, strlen(text));
        }
        assert_gaps_fit(session);
        if (round % 20 == 0)
            harness_settle();
    }
    harness_close(window);
}

void add_long_text_tests(void)
{
    g_test_add_func("/long-texts/any-text-replaces-any-other", test_any_text_replaces_any_other);
    g_test_add_func("/long-texts/replace-all-keeps-breakpoints", test_replace_all_keeps_breakpoints);
    g_test_add_func("/long-texts/tab-moves-lines", test_tab_moves_lines);
    g_test_add_func("/long-texts/typing-during-a-paste", test_typing_during_a_paste);
    g_test_add_func("/long-texts/rewrites-keep-their-order", test_rewrites_keep_their_order);
    g_test_add_func("/long-texts/a-rewrite-can-be-called-off", test_a_rewrite_can_be_called_off);
    g_test_add_func("/long-texts/a-text-past-the-limit-is-not-rewritten", test_a_text_past_the_limit_is_not_rewritten);
    g_test_add_func("/long-texts/a-long-line-is-all-there", test_a_long_line_is_all_there);
    g_test_add_func("/long-texts/gaps-follow-any-edit", test_gaps_follow_any_edit);
}
