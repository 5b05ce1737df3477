#include "suites.h"

#include "export/command.h"
#include "inspector/changes.h"
#include "program/outline.h"

#define MACROS "%macro twice 1\n inc %1\n dec %1\n%endmacro\n%macro both 0\n twice eax\n twice ebx\n%endmacro\n"
enum {
    BODY_INC = 1,
    FIRST_CALL = 8
};

static void assert_line(PrismSession *session, int line, const char *expected)
{
    g_autofree char *caption = prism_outline_caption(prism_session_get_program(session), line);
    g_assert_cmpstr(caption, ==, expected);
}

static void assert_current(PrismSession *session, const char *expected)
{
    assert_line(session, prism_session_get_current_line(session), expected);
}

static int line_at(PrismSession *session, unsigned address)
{
    return (int)prism_program_line_at(prism_session_get_program(session), address);
}

static void press(GtkWindow *window, GtkMovementStep step, int count, const char *expected)
{
    g_signal_emit_by_name(harness_find(window, "editor"), "move-cursor", step, count, FALSE);
    harness_settle();
    assert_current(harness_get_session(window), expected);
}

static void test_keys(void)
{
    GtkWindow *window = harness_open_window(MACROS "both\nret\n");
    PrismSession *session = harness_get_session(window);
    GtkWidget *editor = harness_find(window, "editor");
    int plain = line_height(window, FIRST_CALL);
    assert_current(session, "both");
    g_assert_true(harness_shows(window, "A call of the macro “both”"));
    gtk_test_accessible_assert_state(editor, GTK_ACCESSIBLE_STATE_EXPANDED, FALSE);
    harness_activate(window, "win.unfold");
    int row = (line_height(window, FIRST_CALL) - plain) / 2;
    g_assert_cmpint(row, >, plain / 2);

    press(window, GTK_MOVEMENT_DISPLAY_LINES, 1, "twice eax");
    press(window, GTK_MOVEMENT_VISUAL_POSITIONS, 1, "twice eax");
    g_assert_cmpint(line_height(window, FIRST_CALL), ==, plain + 4 * row);
    press(window, GTK_MOVEMENT_VISUAL_POSITIONS, 1, "inc eax");
    press(window, GTK_MOVEMENT_DISPLAY_LINES, 1, "dec eax");
    gtk_test_accessible_assert_property(editor, GTK_ACCESSIBLE_PROPERTY_LABEL, "dec eax, from line 3");
    g_assert_cmpstr(prism_session_get_explanation(session)->text, ==, "dec eax");
    press(window, GTK_MOVEMENT_DISPLAY_LINES, 1, "twice ebx");
    press(window, GTK_MOVEMENT_DISPLAY_LINES, 1, "ret");
    gtk_test_accessible_assert_property(editor, GTK_ACCESSIBLE_PROPERTY_LABEL, "Program text");
    press(window, GTK_MOVEMENT_DISPLAY_LINES, -1, "twice ebx");
    press(window, GTK_MOVEMENT_DISPLAY_LINES, -1, "dec eax");
    press(window, GTK_MOVEMENT_VISUAL_POSITIONS, -1, "twice eax");
    harness_activate(window, "win.go-to-source");
    g_assert_cmpint(prism_session_get_current_line(session), ==, 5);

    /* The folds go with their line. */
    prism_session_insert_below(session, 0, "; a comment");
    g_assert_cmpint(line_height(window, FIRST_CALL + 1), ==, plain + 4 * row);
    prism_session_set_current_line(session, line_at(session, 0));
    prism_session_set_unfolded(session, FIRST_CALL + 1, FALSE);
    assert_current(session, "both");
    g_assert_cmpint(line_height(window, FIRST_CALL + 1), ==, plain);
    harness_close(window);
}

static void test_next_instruction(void)
{
    static const char *const expected[] = {"incq %rax", "nop", "int $3", "ret"};
    GtkWindow *window = harness_open_window(".text\n.macro m r\nincq \\r\n.endm\nhlt\na: m %rax; nop\nint $3\nret\n");
    PrismSession *session = harness_get_session(window);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_assert_true(prism_session_move_current_line(session, 1));
        assert_current(session, expected[i]);
        g_assert_nonnull(prism_session_get_explanation(session));
    }
    for (size_t i = G_N_ELEMENTS(expected) - 1; i-- > 0;) {
        g_assert_true(prism_session_move_current_line(session, -1));
        assert_current(session, expected[i]);
    }
    harness_close(window);
}

static void test_nothing_is_edited(void)
{
    static const char text[] = "%macro clear 1\n xor %1, %1\n%endmacro\nclear eax\nret\n";
    GtkWindow *window = harness_open_window(text);
    PrismSession *session = harness_get_session(window);
    GtkWidget *editor = harness_find(window, "editor");
    g_assert_null(prism_flip_bit(session, 7));
    harness_click(window, "Explain");
    assert_current(session, "xor eax, eax");
    g_assert_true(harness_shows(harness_find(window, "not_buildable"), "The macro “clear” makes this line"));
    g_assert_false(gtk_widget_is_sensitive(harness_find(window, "Delete Line")));

    g_assert_null(prism_flip_bit(session, 7));
    g_autoptr(GPtrArray) others = prism_alternatives(prism_session_get_explanation(session));
    g_assert_cmpuint(others->len, >, 0);
    prism_use_alternative(session, others->pdata[0]);
    g_signal_emit_by_name(editor, "insert-at-cursor", "x");
    g_signal_emit_by_name(editor, "backspace");
    g_signal_emit_by_name(editor, "move-lines", TRUE);
    g_signal_emit_by_name(editor, "change-case", GTK_SOURCE_CHANGE_CASE_UPPER);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(editor), "90 90");
    g_signal_emit_by_name(editor, "paste-clipboard");
    harness_activate(window, "win.paste-bytes");
    harness_assert_text(session, text);
    assert_current(session, "xor eax, eax");
    harness_close(window);
}

static void go_on(GtkWindow *window, const char *action, const char *expected)
{
    PrismSession *session = harness_get_session(window);
    int before = prism_session_get_executing_line(session);
    harness_activate(window, action);
    harness_wait_until(prism_session_get_executing_line(session) >= 0 &&
                       prism_session_get_executing_line(session) != before);
    assert_line(session, prism_session_get_executing_line(session), expected);
    assert_current(session, expected);
}

static void test_steps_and_breakpoints(void)
{
    GtkWindow *window = harness_open_window(MACROS "both\nboth\n%define N 7\nmov ecx, N\n; run: --header\n");
    PrismSession *session = harness_get_session(window);
    prism_session_toggle_breakpoint(session, line_at(session, 6));
    prism_session_toggle_breakpoint(session, FIRST_CALL + 1);
    prism_session_toggle_breakpoint(session, FIRST_CALL + 3);
    prism_session_insert_below(session, BODY_INC, "nop");

    go_on(window, "win.continue(1)", "dec ebx");
    g_assert_true(prism_session_is_unfolded(session, FIRST_CALL + 1));
    go_on(window, "win.continue(1)", "inc eax");
    g_assert_false(prism_session_is_unfolded(session, FIRST_CALL + 1));
    go_on(window, "win.step-over", "nop");
    go_on(window, "win.continue(1)", "mov ecx, N");

    prism_session_toggle_breakpoint(session, BODY_INC);
    go_on(window, "win.continue(-1)", "inc ebx");
    go_on(window, "win.continue(-1)", "inc eax");
    go_on(window, "win.continue(-1)", "dec ebx");
    harness_close(window);
}

static void test_a_failed_run_leads_to_its_line(void)
{
    GtkWindow *window = harness_open_window("%macro m 0\nnop\nud2\n%endmacro\nm\n");
    PrismSession *session = harness_get_session(window);
    go_on(window, "win.run", "ud2");
    prism_session_load(session, "nop\n; run: --nonsense\n");
    go_on(window, "win.run", "; run: --nonsense");
    harness_close(window);
}

static gboolean has_tag(PrismSession *session, int line, const char *name)
{
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer_of(session), &start, line);
    return gtk_text_iter_has_tag(&start,
                                 gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer_of(session)), name));
}

static void test_colours(void)
{
    GtkWindow *window = harness_open_window(MACROS "both\n%if 0\nhlt\n%else\nnop\n%endif\n");
    PrismSession *session = harness_get_session(window);
    harness_wait_until(has_tag(session, FIRST_CALL, "macro"));
    for (int line = 0; line < prism_session_get_line_count(session); line++)
        g_assert_cmpint(has_tag(session, line, "skipped"), ==, line == FIRST_CALL + 2);
    prism_session_replace_statement(session, FIRST_CALL + 1, "%if 1");
    harness_settle();
    g_assert_false(has_tag(session, FIRST_CALL + 2, "skipped"));
    g_assert_true(has_tag(session, FIRST_CALL + 4, "skipped"));

    prism_session_load(session, ".model small\nswap macro\nendm\n");
    harness_wait_until(has_tag(session, 1, "macro"));
    harness_close(window);
}

static GtkWindow *open_program(const char *text)
{
    g_autofree char *path = support_write("main.asm", text, -1);
    GtkWindow *window = harness_open_window("");
    open_path(window, path);
    return window;
}

static void test_included_files(void)
{
    GtkWindow *window = open_program("%include \"put.inc\"\nput 1\n");
    PrismSession *session = harness_get_session(window);
    g_assert_true(harness_shows(window, "there is no file 'put.inc'"));
    g_free(support_write("put.inc", "%macro put 1\n nop\n mov al, [%1*rsp*2]\n%endmacro\n", -1));
    harness_wait_until(harness_shows(window, "Line 2 leads to line 3 of put.inc: "));
    harness_activate(window, "win.next-problem");
    assert_current(session, "mov al, [1*rsp*2]");
    g_assert_true(harness_shows(harness_find(window, "chain"), "put 1"));

    harness_click(harness_find(window, "chain"), "line 3 of put.inc");
    GtkWindow *other = gtk_application_get_windows(gtk_window_get_application(window))->data;
    g_assert_true(other != window);
    PrismSession *included = harness_get_session(other);
    harness_wait_until(prism_session_get_current_line(included) == 2);
    prism_session_replace_statement(included, 2, "int %1");
    /* An edit that is not saved counts, and so does the other window's saving. */
    prism_session_replace_statement(session, 1, "put 5");
    harness_activate(other, "win.save");
    harness_wait_until(prism_session_get_program(session)->error_count == 0);
    harness_assert_bytes(session, "90 cd 05");

    prism_session_set_current_line(session, 0);
    harness_click(window, "Open “put.inc”");
    g_assert_cmpint(prism_session_get_current_line(included), ==, 0);
    harness_close(other);
    harness_close(window);
}

static void test_saving_gives_a_folder(void)
{
    g_free(support_write("a.inc", "ret\n", -1));
    g_autofree char *path = support_path("new.asm");
    GtkWindow *window = harness_open_window("%include \"a.inc\"\n");
    g_assert_true(harness_shows(window, "until this text is saved"));
    harness_activate(window, "win.save");
    harness_choose_file(path);
    harness_wait_until(prism_session_get_program(harness_get_session(window))->error_count == 0);
    harness_assert_bytes(harness_get_session(window), "c3");
    prism_session_load(harness_get_session(window), "%include \"a.inc\"\n");
    g_assert_cmpuint(prism_session_get_program(harness_get_session(window))->error_count, ==, 1);
    harness_close(window);
}

static void test_linking(void)
{
    g_autofree char *library = support_write("my lib.asm", "global seven\nseven: mov eax, 7\nret\n", -1);
    GtkWindow *window = open_program("extern seven\ncall seven\nret\n");
    PrismSession *session = harness_get_session(window);
    harness_activate(window, "win.link");
    harness_choose_file(library);
    await_text(session, "; link: \"my lib.asm\"\nextern seven\ncall seven\nret\n");
    go_on(window, "win.step(1)", "call seven");
    go_on(window, "win.step(1)", "seven: mov eax, 7");
    g_assert_true(prism_session_is_unfolded(session, 0));
    g_free(support_write("my lib.asm", "global seven\nseven: mov eax, 8\nret\n", -1));
    harness_wait_until(harness_shows(window, "The text has changed since"));
    assert_current(session, "seven: mov eax, 8");
    harness_close(window);
}

static void test_figure_of_a_derived_line(void)
{
    g_free(support_write("loop.inc", "%macro spin 0\n%%again: dec ecx\n jnz %%again\n%endmacro\n", -1));
    GtkWindow *window = open_program("%include \"loop.inc\"\nnop\nspin\n");
    PrismSession *session = harness_get_session(window);
    const PrismProgram *program = prism_session_get_program(session);
    PrismFigure figure = {.line = line_at(session, 3),
                          .syntax = program->syntax,
                          .detail = PRISM_DETAIL_BITS,
                          .file = {PRISM_FORMAT_SVG}};
    g_autoptr(GPtrArray) pages = prism_figure_pages(&figure, program, NULL);
    g_autoptr(GBytes) drawn = prism_format_write((PrismScene **)pages->pdata, 1, &figure.file, NULL);
    g_assert_nonnull(memmem(g_bytes_get_data(drawn, NULL), g_bytes_get_size(drawn), "again", 5));

    g_autofree char *path = support_path("figure.svg");
    g_autoptr(GString) command = g_string_new(NULL);
    g_autofree char *shown = prism_figure_command(&figure, program, path);
    g_string_replace(g_string_assign(command, shown), "asmprism-cli", "\"$ASMPRISM_CLI\"", 1);
    g_auto(SupportOutput) output = support_run(NULL, "sh", "-c", command->str);
    g_assert_cmpint(output.status, ==, 0);
    assert_file_bytes(path, g_bytes_get_data(drawn, NULL), g_bytes_get_size(drawn));
    harness_close(window);
}

static void test_many_calls(void)
{
    g_autoptr(GString) text = g_string_new(MACROS);
    for (int i = 0; i < 40000; i++)
        g_string_append(text, "twice ecx\n");
    g_string_append(text, "%rep 50000\nnop\n%endrep\n");
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    GtkTextView *view = harness_find(window, "editor");
    guint pause = harness_pause_measuring();
    prism_session_load(session, text->str);
    harness_wait_until(!prism_session_get_busy(session));
    prism_session_set_current_line(session, line_at(session, 40000 * 4 + 49999));
    assert_current(session, "nop");

    /* The last row is the end of its line's room. */
    GtkTextIter start;
    GdkRectangle visible = {0};
    int top = 0, height = 0;
    gtk_text_buffer_get_iter_at_line(buffer_of(session), &start, FIRST_CALL + 40002);
    harness_wait_until((gtk_text_view_get_line_yrange(view, &start, &top, &height),
                        gtk_text_view_get_visible_rect(view, &visible),
                        height > 50000 && top + height > visible.y && top + height <= visible.y + visible.height));
    harness_close(window);
    g_source_remove(pause);
}

void add_unfolding_tests(void)
{
    g_test_add_func("/unfolding/keys", test_keys);
    g_test_add_func("/unfolding/nothing-is-edited", test_nothing_is_edited);
    g_test_add_func("/unfolding/steps-and-breakpoints", test_steps_and_breakpoints);
    g_test_add_func("/unfolding/a-failed-run-leads-to-its-line", test_a_failed_run_leads_to_its_line);
    g_test_add_func("/unfolding/next-instruction", test_next_instruction);
    g_test_add_func("/unfolding/colours", test_colours);
    g_test_add_func("/unfolding/included-files", test_included_files);
    g_test_add_func("/unfolding/saving-gives-a-folder", test_saving_gives_a_folder);
    g_test_add_func("/unfolding/linking", test_linking);
    g_test_add_func("/unfolding/figure-of-a-derived-line", test_figure_of_a_derived_line);
    g_test_add_func("/unfolding/many-calls", test_many_calls);
}
