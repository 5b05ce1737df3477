#include "suites.h"

#include "config.h"

#include <glib/gstdio.h>

static void test_save_and_reopen(void)
{
    g_autofree char *path = support_path("first_program.asm");
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    type_text(session, "ret ; größer\n");
    g_assert_true(g_str_has_prefix(gtk_window_get_title(window), "• Untitled"));
    harness_activate(window, "win.save");
    harness_choose_file(path);
    assert_file(path, "ret ; größer\n");
    g_assert_true(g_str_has_prefix(gtk_window_get_title(window), "first_program.asm"));

    harness_activate(window, "win.new");
    harness_assert_text(session, "");
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = g_path_get_basename(parent);
    g_autofree char *recent = g_strdup_printf("first_program.asm (%s)", folder);
    adw_split_button_popup(harness_find(window, "open_button"));
    harness_click(window, recent);
    harness_wait_until(prism_session_get_line_count(session) == 2);
    harness_assert_text(session, "ret ; größer\n");
    harness_close(window);
}

static void test_line_ends_are_kept(void)
{
    g_autofree char *path = support_write("dos.asm", "nop\r\nret\r\n", -1);
    GtkWindow *window = harness_open_window("");
    harness_activate(window, "win.open");
    harness_choose_file(path);
    harness_wait_until(prism_session_get_line_count(harness_get_session(window)) == 3);
    g_assert_false(prism_session_get_modified(harness_get_session(window)));
    type_text(harness_get_session(window), "\ncld");
    harness_activate(window, "win.save");
    assert_file(path, "nop\r\ncld\r\nret\r\n");
    harness_close(window);
}

static void test_unsaved_question(void)
{
    g_autofree char *path = support_write("asked.asm", "nop", -1);
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    open_path(window, path);
    type_text(session, "\nret");

    prism_session_open_example(session, "Example", "cld");
    harness_click(NULL, "Cancel");
    start_opening(window, path);
    harness_click(NULL, "Cancel");
    gtk_window_close(window);
    harness_click(NULL, "Cancel");
    harness_assert_text(session, "nop\nret");

    prism_session_open_example(session, "Example", "cld");
    harness_click(NULL, "Save");
    assert_file(path, "nop\nret");
    harness_assert_text(session, "cld");

    /* The example has taken the file's place, and must not be saved over it. */
    type_text(session, "\nstd");
    harness_activate(window, "win.new");
    harness_click(NULL, "Save");
    harness_choose_file(NULL);
    harness_assert_text(session, "cld\nstd");

    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(window);
    harness_click(NULL, "Discard");
    harness_wait_until(window == NULL);
    assert_file(path, "nop\nret");
}

static void test_failed_save(void)
{
    g_autofree char *folder = support_path("vanishing");
    g_assert_no_errno(g_mkdir(folder, 0700));
    g_autofree char *path = support_write("vanishing/a.asm", "nop", -1);
    g_autofree char *elsewhere = support_path("rescued.asm");
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    open_path(window, path);
    type_text(session, "\nret");
    g_assert_no_errno(g_unlink(path));
    g_assert_no_errno(g_rmdir(folder));

    harness_activate(window, "win.new");
    harness_click(NULL, "Save");
    harness_find(NULL, "Not Saved");
    harness_assert_text(session, "nop\nret");
    g_assert_true(prism_session_get_modified(session));
    harness_click(NULL, "Save As…");
    harness_choose_file(elsewhere);
    assert_file(elsewhere, "nop\nret");
    harness_assert_text(session, "");
    harness_close(window);
}

static void test_changed_behind_a_link(void)
{
    g_autofree char *path = support_write("target.asm", "nop", -1);
    g_autofree char *link_path = g_strconcat(path, ".link", NULL);
    g_assert_no_errno(symlink(path, link_path));
    GtkWindow *window = harness_open_window("");
    open_path(window, link_path);
    g_free(support_write("target.asm", "cld", -1));
    harness_click(window, "Reload");
    await_text(harness_get_session(window), "cld");
    harness_close(window);
}

static void test_changed_on_disk(void)
{
    g_autofree char *path = support_write("shared.asm", "nop", -1);
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    open_path(window, path);
    type_text(session, " ; mine");
    g_free(support_write("shared.asm", "cld", -1));

    harness_activate(window, "win.save");
    harness_find(NULL, "File Changed on Disk");
    harness_click(NULL, "Cancel");
    assert_file(path, "cld");
    harness_click(window, "Reload");
    await_text(session, "cld");
    g_assert_false(prism_session_get_modified(session));

    /* Without a save to prompt it, too. The text is now the only copy of itself. */
    g_free(support_write("shared.asm", "std", -1));
    harness_find(window, "Reload");
    g_assert_true(prism_session_get_modified(session));

    harness_activate(window, "win.undo");
    harness_activate(window, "win.save");
    harness_click(NULL, "Overwrite");
    assert_file(path, "nop ; mine");
    g_assert_null(harness_lookup(window, "Reload"));
    harness_close(window);
}

static void test_close_waits_for_saving(void)
{
    g_autofree char *path = support_write("hasty.asm", "nop", -1);
    GtkWindow *window = harness_open_window("");
    open_path(window, path);
    for (int i = 0; i < 3; i++) {
        type_text(harness_get_session(window), "\ncld");
        g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
    }
    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(window);
    harness_wait_until(window == NULL);
    assert_file(path, "nop\ncld\ncld\ncld");
}

static void test_typing_during_a_save(void)
{
    g_autofree char *path = support_write("busy.asm", "nop", -1);
    GtkWindow *window = harness_open_window("");
    open_path(window, path);
    type_text(harness_get_session(window), "\ncld");
    g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
    type_text(harness_get_session(window), "\nret");
    assert_file(path, "nop\ncld");
    g_assert_true(prism_session_get_modified(harness_get_session(window)));
    harness_close(window);
}

static void test_binary_is_never_overwritten(void)
{
    g_autofree char *path = support_write("code.bin", "\x48\x89\xe5\xc3", -1);
    g_autofree char *source = support_path("code.asm");
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    open_path(window, path);
    harness_activate(window, "win.mode(32)");
    harness_wait_until(prism_session_get_mode(session) == PRISM_MODE_32);
    g_assert_cmpstr(prism_session_get_explanation(session)->text, ==, "dec eax");
    harness_assert_bytes(session, "48 89 e5 c3");

    harness_activate(window, "win.save");
    harness_choose_file(path);
    harness_find(NULL, "Not Saved");
    harness_click(NULL, "Save As…");
    harness_choose_file(source);
    assert_file(path, "\x48\x89\xe5\xc3");

    harness_activate(window, "win.write::bin");
    harness_choose_file(source);
    harness_click(NULL, "Close");
    assert_file(source, prism_session_get_program(session)->text);

    prism_session_insert_below(session, prism_session_get_current_line(session), "nop");
    harness_activate(window, "win.write::bin");
    harness_choose_file(path);
    assert_file(path, "\x48\x90\x89\xe5\xc3");
    harness_close(window);
}

static void test_unreadable_file(void)
{
    g_autofree char *path = support_path("<no> & such.asm");
    GtkWindow *window = harness_open_window("ret");
    start_opening(window, path);
    harness_wait_until(harness_shows(NULL, "“<no> & such.asm” could not be opened"));
    harness_click(NULL, "Close");
    harness_assert_text(harness_get_session(window), "ret");
    harness_close(window);
}

static void test_same_bytes_as_the_command_line(void)
{
    static const char *const files[][2] = {
        {"nasm.asm", "\xef\xbb\xbf; für\r\nBITS 32\r\ntop:\tINC EAX\r\n\tjnz top\r\nsection .data\r\ndb 'é', 0\r\n"},
        {"latin.asm", "mov al, '\xe4' ; f\xfcr\ndb '\x95\x5c\x81'\n"},
        {"gcc.s",
         "\t.text\nmain:\n\t.cfi_startproc\n\tleaq .LC0(%rip), %rdi\n\tret\n\t.cfi_endproc\n.LC0: .string \"hi\"\n"},
        {"dos.asm", ".model tiny\n.code\norg 100h\nstart: mov dx, offset text\nint 21h\ntext db 'hi$'\nend start\n"},
        {"dos.com", "\xb4\x09\xba\x08\x01\xcd\x21\xc3hi$"},
        {"sum.yo", "  0x000: 30f005000000 | irmovl $5, %eax\n  0x006: 00           | halt\n"},
    };
    GtkWindow *window = harness_open_window("");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = support_write(files[i][0], files[i][1], -1);
        g_auto(SupportOutput) cli = support_cli(NULL, "assemble", "--format", "bin", path);
        g_assert_cmpint(cli.status, ==, 0);
        g_assert_cmpuint(cli.out_length, >, 0);
        g_autofree char *expected = support_hex((const uint8_t *)cli.out, cli.out_length);
        open_path(window, path);
        harness_settle();
        harness_assert_bytes(harness_get_session(window), expected);
    }
    harness_close(window);
}

void add_file_tests(void)
{
    g_test_add_func("/files/save-and-reopen", test_save_and_reopen);
    g_test_add_func("/files/line-ends-are-kept", test_line_ends_are_kept);
    g_test_add_func("/files/unsaved-question", test_unsaved_question);
    g_test_add_func("/files/close-waits-for-saving", test_close_waits_for_saving);
    g_test_add_func("/files/typing-during-a-save", test_typing_during_a_save);
    g_test_add_func("/files/failed-save", test_failed_save);
    g_test_add_func("/files/changed-on-disk", test_changed_on_disk);
    g_test_add_func("/files/changed-behind-a-link", test_changed_behind_a_link);
    g_test_add_func("/files/binary-is-never-overwritten", test_binary_is_never_overwritten);
    g_test_add_func("/files/unreadable-file", test_unreadable_file);
    g_test_add_func("/files/same-bytes-as-the-command-line", test_same_bytes_as_the_command_line);
}
