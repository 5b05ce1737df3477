#include "helpers.h"
#include "program/edit.h"

static void test_statement_and_label(void)
{
    static const char *const cases[][3] = {
        {"top: nop       ; why", "top: ret       ; why", "x:   nop       ; why"},
        {"    nop", "    ret", "x:  nop"},
        {"top:", "top: ret", "x:"},
        {"\tnop\t; why", "\tret\t; why", "x:  nop\t; why"},
        {"", "ret", "x:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i][0], -1, NULL);
        g_autofree char *with_statement = prism_edit_with_statement(program, 0, "ret");
        g_autofree char *with_label = prism_edit_with_label(program, 0, "x");
        g_assert_cmpstr(with_statement, ==, cases[i][1]);
        g_assert_cmpstr(with_label, ==, cases[i][2]);
    }
}

static void test_mode(void)
{
    static const struct {
        const char *source, *text;
        unsigned line, count;
    } cases[] = {
        {"; title\nret\n", "bits 32\n", 1, 0},
        {"\n[BITS 64] ; why\nret\n", "[BITS 32] ; why\n", 1, 1},
        {"bits 16", "bits 32\n", 0, 1},
        {"pushq %rax\n", ".code32\n", 0, 0},
        {".code16\npushw %ax\n", ".code32\n", 0, 1},
        {".model tiny\n.code\nret\n", "bits 32\n", 1, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i].source, -1, NULL);
        g_auto(PrismEdit) edit = prism_edit_set_mode(program, PRISM_MODE_32);
        g_assert_cmpstr(edit.text, ==, cases[i].text);
        g_assert_cmpuint(edit.first_line, ==, cases[i].line);
        g_assert_cmpuint(edit.line_count, ==, cases[i].count);
    }
}

static void test_bytes(void)
{
    static const char *const cases[][3] = {
        {"top: jz top", "75 fe", "jne top"},
        {"top: lea rax, [rel top]", "48 8d 0d f9 ff ff ff", "lea rcx, [rel top]"},
        {"mov eax, ebx", "8b c3", "{load} mov eax, ebx"},
        {"mov eax, ebx", "89 04", "db 0x89, 0x04"},
        {"movl %eax, %ebx", "90 90", ".byte 0x90, 0x90"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i][0], -1, NULL);
        g_autoptr(GByteArray) bytes = support_bytes(cases[i][1]);
        g_autofree char *statement = prism_edit_statement_for_bytes(program, 0, bytes->data, bytes->len);
        g_assert_cmpstr(statement, ==, cases[i][2]);
    }
}

static char *translated(const char *source, PrismSyntax syntax)
{
    g_autoptr(PrismProgram) program = prism_program_assemble(source, -1, NULL);
    g_autoptr(GError) error = NULL;
    char *text = prism_edit_set_syntax(program, syntax, &error);
    g_assert_no_error(error);
    return text;
}

/* The other assemblers must read what we write for them. */
static void test_syntax(void)
{
    static const char source[] =
        "; A title\nbits 64\ndefault rel\nglobal main\nLIMIT equ 0Ah\n"
        "main: mov esi, text ; the address\n.loop: add ecx, [count]\ncmp ecx, LIMIT\njb .loop\n"
        "other:\n.loop: mov edx, length\njmp .loop\n"
        "text db 'Say \"hi\"', 10\nlength equ $ - text\ncount dd 1, count\ndq 1.5\ntimes 3 db 0\n";
    g_autofree char *expected = nasm_gives(source);
    for (PrismSyntax syntax = PRISM_SYNTAX_MASM; syntax <= PRISM_SYNTAX_ATT; syntax++) {
        g_autofree char *gnu = translated(source, syntax);
        g_autofree char *gnu_bytes = gnu_as_gives(gnu);
        g_autofree char *back = translated(gnu, PRISM_SYNTAX_NASM);
        g_autofree char *back_bytes = nasm_gives(back);
        g_assert_cmpstr(gnu_bytes, ==, expected);
        g_assert_cmpstr(back_bytes, ==, expected);
        g_assert_true(g_str_has_prefix(gnu, "# A title\n") && strstr(back, "; the address\n"));
    }
}

void add_edit_tests(void)
{
    g_test_add_func("/program/edits/statement-and-label", test_statement_and_label);
    g_test_add_func("/program/edits/mode", test_mode);
    g_test_add_func("/program/edits/bytes", test_bytes);
    g_test_add_func("/program/edits/syntax", test_syntax);
}
