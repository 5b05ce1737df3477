#include "export/export.h"
#include "ui/support/harness.h"

static void received(GObject *clipboard, GAsyncResult *result, gpointer slot)
{
    *(GAsyncResult **)slot = g_object_ref(result);
}

static void wait_for(GAsyncResult **result)
{
    harness_wait_until(*result);
}

static GdkClipboard *clipboard(void)
{
    return gdk_display_get_clipboard(gdk_display_get_default());
}

static char *clipboard_text(void)
{
    g_autoptr(GAsyncResult) result = NULL;
    gdk_clipboard_read_text_async(clipboard(), NULL, received, &result);
    wait_for(&result);
    return gdk_clipboard_read_text_finish(clipboard(), result, NULL);
}

static void export_to(const char *path)
{
    harness_click(NULL, "save_button");
    harness_choose_file(path);
}

/* Exports, runs the copied command in a shell, and compares the two files. */
static void assert_command_agrees(const char *name)
{
    g_autofree char *folder = support_path("");
    g_autofree char *saved = g_strconcat(folder, "/saved-", name, NULL);
    export_to(saved);
    harness_wait_until(g_file_test(saved, G_FILE_TEST_EXISTS) && !harness_shows(NULL, "Exporting…"));
    harness_click(NULL, "Copy Command");
    g_autofree char *command = clipboard_text();
    g_autofree char *script = g_strdup_printf(
        "PATH=\"${ASMPRISM_CLI%%/*}:$PATH\"; %s && cmp %s saved-%s && rm saved-%s", command, name, name, name);
    g_test_message("%s", command);
    g_auto(SupportOutput) output = support_run(NULL, "env", "-C", folder, "sh", "-c", script);
    g_assert_cmpstr(output.out, ==, "");
    g_assert_cmpstr(output.err, ==, "");
    g_assert_cmpint(output.status, ==, 0);
}

static void show_dialog(GtkWindow *window, PrismSession *session)
{
    g_autoptr(PrismFile) file = prism_file_new(session);
    prism_export_dialog_show(GTK_WIDGET(window), file);
}

static void close_dialog(GtkWindow *window)
{
    harness_click(NULL, "Close");
    harness_close(window);
}

static void test_figure(void)
{
    g_autoptr(PrismSession) session = harness_new_session("bits 32\nadd word [esp+ecx*2-16], 300");
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    show_dialog(window, session);
    assert_command_agrees("instruction.svg");

    harness_choose(NULL, "detail", "With Reasons");
    harness_choose(NULL, "highlight", "SIB");
    harness_choose(NULL, "style", "Dark");
    harness_choose(NULL, "format", "PNG");
    harness_click(NULL, "transparent");
    harness_click(NULL, "fixed_width");
    g_assert_true(harness_shows(NULL, "1440 ×"));
    assert_command_agrees("instruction.png");

    harness_choose(NULL, "format", "HTML");
    harness_choose(NULL, "subject", "ModRM Table");
    assert_command_agrees("modrm.html");
    close_dialog(window);
}

static void test_name_chooses_format(void)
{
    g_autoptr(PrismSession) session = harness_new_session("add word [rsp+r9*2-16], 300");
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    show_dialog(window, session);
    harness_choose(NULL, "style", "Light or Dark, as the Reader Has It");
    g_assert_true(harness_shows(NULL, "--style auto"));
    assert_command_agrees("instruction.html");
    close_dialog(window);
}

static void test_notes_need_no_program(void)
{
    g_autoptr(PrismSession) session = harness_new_session("; The upper half is cleared.\nnop\nmov eax, 42\n");
    prism_session_set_current_line(session, 2);
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    show_dialog(window, session);
    harness_choose(NULL, "detail", "With Reasons");
    g_assert_true(harness_shows(NULL, "reasons 'mov eax, 42'"));
    assert_command_agrees("instruction.svg");
    close_dialog(window);
}

static void test_program_in_command(void)
{
    g_autoptr(PrismSession) session = harness_new_session("again: dec ecx ; it's $(false) `false` %s \\n\njnz again\n");
    prism_session_set_current_line(session, 1);
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    show_dialog(window, session);
    assert_command_agrees("instruction.svg");
    harness_choose(NULL, "subject", "Program or Function");
    harness_choose(NULL, "format", "LaTeX (TikZ)");
    assert_command_agrees("program.tex");
    close_dialog(window);
}

static void set_text(const char *name, const char *text)
{
    gtk_editable_set_text(GTK_EDITABLE(harness_find(NULL, name)), text);
}

static void wait_for_pages(void)
{
    harness_wait_until(gtk_widget_is_sensitive(harness_find(NULL, "save_button")));
}

static void test_further_subjects(void)
{
    g_autoptr(PrismSession) session =
        harness_new_session("bits 64\ncall f\nret\nf: push r12\nagain: jc again\npop r12\nret\n");
    prism_session_set_current_line(session, 3);
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    show_dialog(window, session);
    harness_choose(NULL, "highlight", "REX");
    harness_choose(NULL, "highlight", "Opcode");
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(harness_find(NULL, "notes_view"))),
                             "rex.b=it’s `r12`\n", -1);
    set_text("caption", "-Größe");
    harness_click(NULL, "arrows");
    g_assert_true(harness_shows(NULL, "--highlight rex --highlight opcode"));
    assert_command_agrees("instruction.svg");

    harness_choose(NULL, "subject", "Blank Format");
    assert_command_agrees("format.svg");
    harness_choose(NULL, "stencil", "General Format");
    assert_command_agrees("format.svg");

    harness_choose(NULL, "subject", "Program or Function");
    set_text("lines", "4-x");
    g_assert_true(harness_shows(NULL, "a first and a last line"));
    harness_choose(NULL, "function", "f");
    g_assert_true(harness_shows(NULL, "--symbol f"));
    assert_command_agrees("program.svg");

    harness_choose(NULL, "subject", "Stack at a Step");
    harness_wait_until(harness_shows(NULL, "shows no “rex.b”"));
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(harness_find(NULL, "notes_view"))), "", -1);
    set_text("highlights", "rsp");
    set_text("steps", "1-4");
    harness_choose(NULL, "format", "HTML");
    wait_for_pages();
    g_assert_true(harness_shows(NULL, "Page 1 of 4"));
    assert_command_agrees("stack.html");
    /* The name chooses another format, whose pages have yet to be drawn. */
    assert_command_agrees("stack.pdf");

    /* Closing does not wait for the drawing. */
    harness_choose(NULL, "subject", "Machine at a Step");
    close_dialog(window);
}

static void opened(GObject *unused, GAsyncResult *result, gpointer file)
{
    g_autoptr(PrismOpening) opening = prism_opening_finish(result, NULL);
    prism_file_adopt(file, opening);
}

/* The text of an object's function holds its callee too, here one that the labels do not tell from it. */
static void test_compiled_function(void)
{
    g_autofree char *source = support_write("two.s",
                                            ".globl main\n.type main, @function\nmain: inc %edi\njmp helper\n"
                                            ".size main, .-main\n.type helper, @function\nhelper: bswap %edi\nret\n",
                                            -1);
    g_autofree char *object = support_path("two.o");
    g_auto(SupportOutput) assembled = support_run(NULL, "as", "-o", object, source);
    g_assert_cmpint(assembled.status, ==, 0);
    g_autoptr(PrismSession) session = harness_new_session("");
    g_autoptr(PrismFile) file = prism_file_new(session);
    g_autoptr(GFile) location = g_file_new_for_path(object);
    g_autoptr(PrismOpening) opening = prism_opening_new(location, 0);
    g_autoptr(PrismJob) job = prism_job_new();
    prism_opening_start(opening, job, opened, file);
    harness_wait_until(strstr(prism_session_get_program(session)->text, "bswap"));

    GtkWindow *window = harness_show(gtk_label_new(NULL));
    prism_export_dialog_show(GTK_WIDGET(window), file);
    harness_choose(NULL, "subject", "Program or Function");
    assert_command_agrees("program.svg");
    g_autofree char *path = support_path("program.svg"), *svg = NULL;
    g_assert_true(g_file_get_contents(path, &svg, NULL, NULL));
    g_assert_nonnull(strstr(svg, "inc edi"));
    g_assert_null(strstr(svg, "bswap"));

    harness_choose(NULL, "subject", "Where the Bytes Go");
    g_assert_true(harness_shows(NULL, "--symbol main") && harness_shows(NULL, "two.o"));
    assert_command_agrees("size.svg");
    close_dialog(window);
}

static void test_numbered_files_are_kept(void)
{
    g_autofree char *old = support_write("step-2.svg", "precious", -1);
    g_autofree char *path = support_path("step.svg");
    g_autoptr(PrismSession) session = harness_new_session("push r12");
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    show_dialog(window, session);
    harness_click(NULL, "reveal");
    harness_click(NULL, "Next Page");
    g_assert_true(harness_shows(NULL, "Page 2 of 2"));

    export_to(path);
    harness_wait_until(harness_shows(NULL, "is already there"));
    g_autofree char *before = NULL, *after = NULL;
    g_assert_true(g_file_get_contents(old, &before, NULL, NULL));
    g_assert_cmpstr(before, ==, "precious");
    harness_click(NULL, "Replace All");
    harness_wait_until(harness_shows(NULL, "step-1.svg"));
    g_assert_true(g_file_get_contents(old, &after, NULL, NULL));
    g_assert_true(g_str_has_prefix(after, "<?xml"));
    close_dialog(window);
}

static void test_nothing_to_draw(void)
{
    g_autoptr(PrismSession) session = harness_new_session("mov ax, ebx");
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    show_dialog(window, session);
    harness_wait_until(harness_shows(NULL, "has errors"));
    g_assert_false(gtk_widget_is_sensitive(harness_find(NULL, "save_button")));
    close_dialog(window);
}

static void test_copy_image(void)
{
    g_autoptr(PrismSession) session = harness_new_session("push r12");
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    prism_export_copy_image(GTK_WIDGET(window), session);
    g_assert_true(gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard()), "image/svg+xml"));

    g_autoptr(GAsyncResult) result = NULL;
    gdk_clipboard_read_texture_async(clipboard(), NULL, received, &result);
    wait_for(&result);
    g_autoptr(GdkTexture) texture = gdk_clipboard_read_texture_finish(clipboard(), result, NULL);
    g_assert_cmpint(gdk_texture_get_width(texture), >, 400);
    harness_close(window);
}

static void test_worksheet(void)
{
    g_autoptr(PrismSession) session = harness_new_session("add rcx, rdx\npush r12\n");
    GtkWindow *window = harness_show(gtk_label_new(NULL));
    prism_worksheet_dialog_show(GTK_WIDGET(window), session, NULL, NULL);
    harness_type(NULL, "heading", "Today's <quiz> & more");
    assert_command_agrees("worksheet.pdf");
    harness_choose(NULL, "source", "From This Program");
    harness_click(NULL, "answers");
    assert_command_agrees("answers.pdf");
    close_dialog(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/export/notes-need-no-program", test_notes_need_no_program);
    g_test_add_func("/export/name-chooses-format", test_name_chooses_format);
    g_test_add_func("/export/figure", test_figure);
    g_test_add_func("/export/program-in-command", test_program_in_command);
    g_test_add_func("/export/further-subjects", test_further_subjects);
    g_test_add_func("/export/compiled-function", test_compiled_function);
    g_test_add_func("/export/numbered-files-are-kept", test_numbered_files_are_kept);
    g_test_add_func("/export/nothing-to-draw", test_nothing_to_draw);
    g_test_add_func("/export/copy-image", test_copy_image);
    g_test_add_func("/export/worksheet", test_worksheet);
    return g_test_run();
}
