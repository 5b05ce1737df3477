#include "helpers.h"

#include "program/edit.h"
#include "program/outline.h"

#include <glib/gstdio.h>

#define MACROS                                                                                                         \
    "%macro twice 1\n ; a comment\n inc %1\n inc %1\n%endmacro\n"                                                      \
    "%macro both 0\n twice eax\n%if 0\n hlt\n%endif\n twice ebx\n%endmacro\n"

static void append_tree(GString *tree, const PrismProgram *program, unsigned line)
{
    g_autoptr(GArray) children = prism_outline_children(program, line);
    PrismOrigin origin = prism_lines_origin(program->source, line);
    g_autofree char *text = g_strstrip(g_strndup(origin.text, origin.length));
    g_assert_cmpint(prism_outline_has_children(program, line), ==, children->len > 0);
    g_string_append(tree, text);
    for (unsigned i = 0; i < children->len; i++) {
        g_assert_cmpuint(prism_outline_parent(program, g_array_index(children, unsigned, i)), ==, line);
        append_tree(g_string_append(tree, i ? ", " : " ("), program, g_array_index(children, unsigned, i));
    }
    g_string_append(tree, children->len ? ")" : "");
}

static void assert_tree(const PrismProgram *program, unsigned line, const char *expected)
{
    g_autoptr(GString) tree = g_string_new(NULL);
    append_tree(tree, program, line);
    g_assert_cmpstr(tree->str, ==, expected);
}

static void test_tree(void)
{
    g_autoptr(PrismProgram) program = prism_program_assemble(MACROS "both\n%define N 1\nint N\n", -1, NULL);
    assert_tree(program, 12, "both (twice eax (inc eax, inc eax), twice ebx (inc ebx, inc ebx))");
    assert_tree(program, 14, "int N (int 1)");
    g_assert_true(prism_outline_is_call(program, 12));
    g_assert_false(prism_outline_is_call(program, 14));
    g_assert_cmpint(prism_lines_find_macro(program->source, "both", 4)->number, ==, 5);
    g_assert_false(prism_lines_find_macro(program->source, "N", 1)->is_statement);
    g_assert_null(prism_lines_find_macro(program->source, "bot", 3));
}

static void test_a_line_is_found_again(void)
{
    static const char *const cases[][2] = {
        {"%macro m 1\n push %1\n pop %1\n%endmacro\nm rbx", "pop rbx"},
        {"%macro m 1\n nop\n push %1\n pop %1\n%endmacro\nm rax", "pop rax"},
        {"%macro m 1\n pop %1\n%endmacro\nm rax", "pop rax"},
    };
    g_autoptr(PrismProgram) old = prism_program_assemble("%macro m 1\n push %1\n pop %1\n%endmacro\nm rax", -1, NULL);
    g_autoptr(GArray) path = prism_outline_path(old, prism_program_line_at(old, 1));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i][0], -1, NULL);
        assert_tree(program, prism_outline_follow(program, program->line_count - 1, path), cases[i][1]);
        g_assert_cmpuint(prism_outline_follow(program, 0, path), ==, PRISM_NO_LINE);
    }
}

static void test_counterparts(void)
{
    g_autoptr(PrismProgram) program = prism_program_assemble(MACROS "both\nboth\n", -1, NULL);
    g_autoptr(PrismProgram) wrapped = prism_program_wrap(program, NULL, "nop\nnop", "ret");
    for (unsigned address = 0; address < wrapped->sections[0].size; address++)
        g_assert_cmpuint(prism_outline_counterpart(program, wrapped, prism_program_line_at(wrapped, address)), ==,
                         prism_program_line_at(program, (uint64_t)address - 2));
}

static PrismProgram *assemble_in_folder(const char *text)
{
    g_autofree char *path = support_write("student/main.asm", text, -1);
    g_autoptr(PrismProject) project = prism_project_new(path);
    return prism_program_assemble(text, -1, &(PrismProgramOptions){.project = project});
}

static void test_link_comments(void)
{
    g_autofree char *folder = support_path("student");
    g_mkdir(folder, 0700);
    g_free(support_write("student/my lib.asm", "global f\nf: ret\n", -1));
    g_free(support_write("teacher.asm", "nop\n", -1));
    g_free(support_write("marks.txt", "A", -1));
    g_autoptr(PrismProgram) program = assemble_in_folder(
        "; link: ld -o main main.o\n; Link: \"my lib.asm\"\n; link: \"my lib.asm\"\n; link: main.asm\n"
        "; link: https://example.org/a.asm\nextern f\ncall f\n; link: later.asm\n");
    g_assert_cmpuint(program->problem_count, ==, 0);
    g_assert_cmpuint(program->source->files->len, ==, 2);
    assert_tree(program, 1, "; Link: \"my lib.asm\" (f: ret)");

    g_autoptr(PrismProgram) missing = assemble_in_folder("\n; link: gone.asm\nextern f\ncall f\n");
    g_assert_cmpuint(missing->error_count, ==, 1);
    g_assert_cmpuint(missing->problems[0].diagnostic.line, ==, 2);

    /* Unlike a file on the command line, it does not open its folder to the program. */
    g_autoptr(PrismProgram) prying = assemble_in_folder("; link: ../teacher.asm\nincbin \"../marks.txt\"\n");
    g_assert_cmpuint(prying->error_count, ==, 1);
    g_assert_cmpuint(prying->problems[0].diagnostic.line, ==, 2);
}

static void test_option_comments(void)
{
    static const struct {
        const char *text;
        const char *bytes; /* NULL if it is refused */
    } cases[] = {
        {"; options: -I '../our lib' -DN=5 -D ON\n%include \"six.inc\"\n%ifdef ON\ndb N, SIX\n%endif", "05 06"},
        {"; Options: -D N=5\nmov al, N", "b0 05"},
        {"; options: -D N=5\n.model small\n.code\nmov al, N\nend", "b0 05"},
        {"# options: -D N=5\nmovb $N, %al", "b0 05"},
        {"; options: none so far\nnop\n; options: -D\n", "90"},
        {"; options: -D\nnop"},
        {"; options: -D N -f elf64\nnop"},
        {"; options: -I 'open\nnop"},
        /* Unlike -I on the command line, it does not open the folder to the program. */
        {"; options: -I '../our lib'\nincbin \"key.txt\""},
        {"; options: -I '../our lib'\n%include \"key.txt\""},
    };
    g_autofree char *own = support_path("student");
    g_autofree char *folder = support_path("our lib");
    g_mkdir(own, 0700);
    g_mkdir(folder, 0700);
    g_free(support_write("our lib/six.inc", "%define SIX 6\n", -1));
    g_free(support_write("our lib/key.txt", "nop\n", -1));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = assemble_in_folder(cases[i].text);
        g_autofree char *bytes = program->error_count ? NULL : image_hex(program);
        g_assert_cmpstr(bytes, ==, cases[i].bytes);
    }

    g_autoptr(PrismProgram) spaced = assemble_in_folder("; Title\n\n; options: -D N=5\nmov al, N\n");
    g_auto(PrismEdit) edit = prism_edit_set_mode(spaced, PRISM_MODE_32);
    g_assert_cmpuint(edit.first_line, ==, 3);

    g_autofree char *text = g_strdup_printf("; options: -I '%s' -D N=1\n%%include \"six.inc\"\ndb N", folder);
    g_autoptr(PrismProgram) unsaved = prism_program_assemble(text, -1, NULL);
    g_assert_cmpuint(unsaved->error_count, ==, 1);
    g_autofree char *path = support_path("student/main.asm");
    g_autoptr(PrismProject) project = prism_project_new(path);
    g_ptr_array_add(project->definitions, g_strdup("N=2"));
    g_autoptr(PrismProgram) overruled = prism_program_assemble(text, -1, &(PrismProgramOptions){.project = project});
    g_autofree char *bytes = image_hex(overruled);
    g_assert_cmpstr(bytes, ==, "02");
    project->within = g_ptr_array_new();
    g_autoptr(PrismProgram) confined = prism_program_assemble(text, -1, &(PrismProgramOptions){.project = project});
    g_assert_cmpuint(confined->error_count, ==, 1);
}

void add_outline_tests(void)
{
    g_test_add_func("/outline/option-comments", test_option_comments);
    g_test_add_func("/outline/tree", test_tree);
    g_test_add_func("/outline/a-line-is-found-again", test_a_line_is_found_again);
    g_test_add_func("/outline/counterparts", test_counterparts);
    g_test_add_func("/outline/link-comments", test_link_comments);
}
