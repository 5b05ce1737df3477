#include "suites.h"

#include "model/paste.h"

typedef enum {
    STATEMENT,
    BYTES,
    LABEL,
    INSERT,
    UP,
    DOWN,
    DELETE,
    RUN_COMMENT,
    PASTE
} Operation;

static const struct {
    const char *before;
    Operation operation;
    int line;
    const char *argument;
    const char *after;
    int current_line;
} edits[] = {
    {"top: inc eax ; count\n", STATEMENT, 0, "dec eax", "top: dec eax ; count\n", 0},
    {"  nop\n\n", STATEMENT, 1, "ret", "  nop\n  ret\n", 1},
    {"", STATEMENT, 0, "ret", "ret", 0},
    {"", PASTE, 0, " 8048394:\t55\tpush %ebp\n", "bits 32\npush ebp", 1},
    {"\n", PASTE, 0, "[ 1.5] RIP: 0010:f+0x1/0x9\n[ 1.5] Code: 55 <c3>\n",
     "bits 64\n\nf:\n    push    rbp\n    ret  ; ← it stopped here, at f+0x1\n", 4},
    {"nop\n", PASTE, 1, "Code: 55 <c3>\n", "nop\npush rbp\nret", 1},
    {"mov rax, [\n", STATEMENT, 0, "nop", "nop\n", 0},
    {"  nop\n  ret\n", STATEMENT, 0, "cld\nstd", "  cld\n  std\n  ret\n", 0},
    {"mov eax, ebx ; é\n", BYTES, 0, "48 89 d8", "mov rax, rbx ; é\n", 0},
    {"nop\nret\n", LABEL, 1, "done", "nop\ndone: ret\n", 1},
    {"done: ret\n", LABEL, 0, "", "      ret\n", 0},
    {"jmp a ; a\na: db 'a'\ndq a+1, aa\naa:", LABEL, 1, "b", "jmp b ; a\nb: db 'a'\ndq b+1, aa\naa:", 1},
    {"loop: loop loop\n", LABEL, 0, "again", "again: loop again\n", 0},
    {"f:\n.x: jmp .x\ng:\n.x: jmp .x\n", LABEL, 3, ".y", "f:\n.x: jmp .x\ng:\n.y: jmp .y\n", 3},
    {"a: nop\na: nop\njmp a", LABEL, 1, "b", "a: nop\nb: nop\njmp a", 1},
    {"f: movl $f, %eax; call f@PLT\n", LABEL, 0, "g", "g: movl $g, %eax; call g@PLT\n", 0},
    {"    nop\n    ret\n", INSERT, 0, "cld", "    nop\n    cld\n    ret\n", 1},
    {"ret", INSERT, 0, "nop", "ret\nnop", 1},
    {"", INSERT, 0, "nop", "nop", 0},
    {"nonsense here\n", INSERT, 0, "nop", "nonsense here\nnop\n", 1},
    {"nop\ncld\nret", UP, 2, NULL, "nop\nret\ncld", 1},
    {"nop\n\nret\n", DOWN, 0, NULL, "\nnop\nret\n", 1},
    {"nop\ncld\nret\n", DELETE, 1, NULL, "nop\nret\n", 1},
    {"nop\nret\n", DELETE, 1, NULL, "nop\n", 0},
    {"nop\nret", DELETE, 1, NULL, "nop", 0},
    {"ret", DELETE, 0, NULL, "", 0},
    {"ret\n", RUN_COMMENT, 0, "--arg 3", "; run: --arg 3\nret\n", 1},
    {"movl $1, %eax\n", RUN_COMMENT, 0, "--arg 3", "# run: --arg 3\nmovl $1, %eax\n", 1},
    {"ret\n;run: --arg 3\n", RUN_COMMENT, 0, "--arg 4", "ret\n;run: --arg 4\n", 0},
    {"; run: --arg 3\nret\n", RUN_COMMENT, 1, "", "ret\n", 0},
    {"", PASTE, 0, "48 89 e5", "mov rbp, rsp", 0},
    {"  nop\n", PASTE, 0, "\\x48\\x89\\xe5", "  nop\n  mov rbp, rsp\n", 1},
    {"bits 32\n", PASTE, 1, "0x48, 0xc3", "bits 32\ndec eax\nret", 1},
    {"mov eax, ", PASTE, 0, "0x48", "mov eax, 0x48", 0},
    {"db ", PASTE, 0, "0x48, 0x89", "db 0x48, 0x89", 0},
    {"nop ; ", PASTE, 0, "48 89 e5", "nop ; 48 89 e5", 0},
    {"", PASTE, 0, "dec ah", "dec ah", 0},
    {"", PASTE, 0, "nop\r\nret\r", "nop\nret\n", 2},
};

static void apply(PrismSession *session, Operation operation, int line, const char *argument)
{
    g_autoptr(GByteArray) bytes = operation == BYTES ? support_bytes(argument) : NULL;
    switch (operation) {
    case STATEMENT: prism_session_replace_statement(session, line, argument); break;
    case BYTES: prism_session_replace_bytes(session, line, bytes->data, bytes->len); break;
    case LABEL: prism_session_set_label(session, line, argument); break;
    case INSERT: prism_session_insert_below(session, line, argument); break;
    case UP: prism_session_move_line(session, line, -1); break;
    case DOWN: prism_session_move_line(session, line, 1); break;
    case DELETE: prism_session_delete_line(session, line); break;
    case RUN_COMMENT: prism_session_set_run_comment(session, argument); break;
    case PASTE: prism_session_paste(session, argument); break;
    }
}

static void test_each_edit_is_one_undo_step(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_test_message("edit %zu", i);
        g_autoptr(PrismSession) session = harness_new_session(edits[i].before);
        prism_session_set_current_line(session, edits[i].line);
        apply(session, edits[i].operation, edits[i].line, edits[i].argument);
        harness_assert_text(session, edits[i].after);
        g_assert_cmpstr(prism_session_get_program(session)->text, ==, edits[i].after);
        g_assert_cmpint(prism_session_get_current_line(session), ==, edits[i].current_line);
        g_assert_true(prism_session_get_modified(session));

        gtk_text_buffer_undo(buffer_of(session));
        g_assert_cmpstr(prism_session_get_program(session)->text, ==, edits[i].before);
        g_assert_false(prism_session_get_modified(session));
        g_assert_false(gtk_text_buffer_get_can_undo(buffer_of(session)));
        gtk_text_buffer_redo(buffer_of(session));
        harness_assert_text(session, edits[i].after);
    }
}

static void test_edits_do_not_merge_with_typing(void)
{
    g_autoptr(PrismSession) session = harness_new_session("");
    prism_session_replace_statement(session, 0, "nop");
    type_text(session, "l");
    prism_session_insert_below(session, 0, "cld");
    prism_session_insert_below(session, 1, "std");
    static const char *const steps[] = {"nopl\ncld", "nopl", "nop", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        gtk_text_buffer_undo(buffer_of(session));
        harness_assert_text(session, steps[i]);
    }
}

static void test_grouped_edits(void)
{
    g_autoptr(PrismSession) session = harness_new_session("nop\n");
    prism_session_begin_edit(session);
    prism_session_insert_below(session, 0, "ret");
    prism_session_set_label(session, 1, "done");
    prism_session_replace_statement(session, 0, "jmp done");
    prism_session_end_edit(session);
    harness_assert_bytes(session, "eb 00 c3");
    gtk_text_buffer_undo(buffer_of(session));
    harness_assert_text(session, "nop\n");
}

static void test_mode_and_syntax_are_in_the_text(void)
{
    g_autoptr(PrismSession) session = harness_new_session("inc eax ; one more\n");
    prism_session_set_mode(session, PRISM_MODE_32);
    harness_assert_bytes(session, "40");
    g_assert_cmpstr(prism_session_get_explanation(session)->text, ==, "inc eax");
    prism_session_set_mode(session, PRISM_MODE_16);
    prism_session_set_syntax(session, PRISM_SYNTAX_ATT);

    g_autofree char *text = prism_session_dup_text(session);
    g_autoptr(PrismSession) reopened = harness_new_session(text);
    g_assert_nonnull(strstr(text, "%eax"));
    g_assert_nonnull(strstr(text, "one more"));
    g_assert_cmpint(prism_session_get_syntax(reopened), ==, PRISM_SYNTAX_ATT);
    harness_assert_bytes(reopened, "66 40");

    for (int i = 0; i < 3; i++)
        gtk_text_buffer_undo(buffer_of(session));
    harness_assert_text(session, "inc eax ; one more\n");
}

static void assert_breakpoints(PrismSession *session, const char *expected)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int line = 0; line < prism_session_get_line_count(session); line++)
        if (prism_session_has_breakpoint(session, line))
            g_string_append_printf(lines, "%d", line);
    g_assert_cmpstr(lines->str, ==, expected);
}

static void test_breakpoints_follow_their_lines(void)
{
    g_autoptr(PrismSession) session = harness_new_session("nop\ncld\nret\n");
    prism_session_toggle_breakpoint(session, 1);
    prism_session_replace_statement(session, 1, "std");
    prism_session_insert_below(session, 1, "clc");
    assert_breakpoints(session, "1");
    prism_session_insert_below(session, 0, "stc");
    assert_breakpoints(session, "2");
    prism_session_move_line(session, 2, 1);
    assert_breakpoints(session, "3");
    prism_session_delete_line(session, 0);
    assert_breakpoints(session, "2");
    prism_session_delete_line(session, 2);
    assert_breakpoints(session, "");
    prism_session_toggle_breakpoint(session, 0);
    prism_session_load(session, "ret");
    assert_breakpoints(session, "");
}

static void test_current_line(void)
{
    g_autoptr(PrismSession) session = harness_new_session("; title\nnop\n\nret\n");
    g_assert_cmpint(prism_session_get_current_line(session), ==, 1);
    prism_session_set_highlight(session, (PrismHighlight){-1, -1, 0, 0});
    g_assert_true(prism_session_move_current_line(session, 1));
    g_assert_cmpstr(prism_session_get_explanation(session)->text, ==, "ret");
    g_assert_cmpint(prism_session_get_highlight(session).field, ==, -1);
    g_assert_false(prism_session_move_current_line(session, 1));

    prism_session_set_executing_line(session, 1);
    g_assert_cmpint(prism_session_get_current_line(session), ==, 1);
    type_text(session, " ");
    g_assert_cmpint(prism_session_get_executing_line(session), ==, -1);
}

static void test_long_text_is_assembled_on_a_thread(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 20000; i++)
        g_string_append(text, "nop\n");
    g_autoptr(PrismSession) session = harness_new_session(text->str);
    g_assert_true(prism_session_get_busy(session));
    harness_wait_until(!prism_session_get_busy(session));
    g_assert_cmpuint(prism_session_get_program(session)->sections[0].size, ==, 20000);

    type_text(session, "\ncld");
    g_cancellable_cancel(G_CANCELLABLE(prism_session_get_job(session)));
    harness_settle();
    g_assert_true(prism_session_get_busy(session));
    prism_session_restart(session);
    harness_wait_until(!prism_session_get_busy(session));
    g_assert_cmpstr(prism_session_get_explanation(session)->text, ==, "cld");

    /* The session may go while its thread is at work. */
    type_text(session, "\n");
}

void add_session_tests(void)
{
    g_test_add_func("/session/each-edit-is-one-undo-step", test_each_edit_is_one_undo_step);
    g_test_add_func("/session/edits-do-not-merge-with-typing", test_edits_do_not_merge_with_typing);
    g_test_add_func("/session/grouped-edits", test_grouped_edits);
    g_test_add_func("/session/mode-and-syntax-are-in-the-text", test_mode_and_syntax_are_in_the_text);
    g_test_add_func("/session/breakpoints-follow-their-lines", test_breakpoints_follow_their_lines);
    g_test_add_func("/session/current-line", test_current_line);
    g_test_add_func("/session/long-text-is-assembled-on-a-thread", test_long_text_is_assembled_on_a_thread);
}
