/* An object file's text keeps its bytes and its relocations, and runs as the linked program does. */
#include "disassembly.h"

#include "document/explain.h"
#include "document/run.h"
#include "explain/placeholder.h"

static PrismRunResult *run_function(const PrismBinary *binary, const char *name, PrismSyntax syntax)
{
    g_autoptr(PrismProgram) program =
        assert_comes_back(binary, &(PrismExcerpt){syntax, prism_binary_find_function(binary, name)});
    g_auto(PrismCall) call = {0};
    g_assert_true(prism_call_read_comment(&call, program->text, program->text_length, &(unsigned){0}, NULL));
    PrismRunResult *result = prism_run(program, &(PrismRunOptions){&call, .timeout = 60}, NULL);
    g_assert_cmpstr(prism_run_ended_well(result) ? NULL : result->message, ==, NULL);
    return result;
}

static void test_compiled(const void *name)
{
    static const char *const compilers[] = {
        "gcc -O2",
        "clang -O2 -fno-pic",
        "gcc -Os -fPIC -fno-plt -ffunction-sections -fdata-sections -fcommon",
        "clang -O1 -fPIC",
    };
    g_autofree char *file = g_strconcat(name, ".c", NULL);
    g_autofree char *source = g_test_build_filename(G_TEST_DIST, "core", "program", "compiled", file, NULL);
    g_autofree char *expected = shell("gcc -o program '%s' -lm && ./program; echo $?", source);
    for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++) {
        g_free(shell("%s -c -o program.o '%s'", compilers[i], source));
        g_autoptr(PrismBinary) binary = read_binary("program.o");
        assert_all_comes_back(binary, 1);
        g_autoptr(PrismRunResult) result = run_function(binary, "main", (i + strlen(name)) % SYNTAX_COUNT);
        g_autofree char *got = g_strdup_printf("%s%d\n", result->output->str, (int)(result->value & 0xff));
        g_assert_cmpstr(got, ==, expected);
    }
}

/* It needs no header, so it compiles for any system. `other` shares its data with `main`. */
static const char portable[] =
    "static int squares[8]; const char *words[] = {\"ab\", \"cde\"}; volatile int seed = 5;\n"
    "__attribute__((noinline)) static int twice(int x) { return 2 * x + seed; }\n"
    "__attribute__((noinline)) int pick(int x) { switch (x) { case 0: return twice(1); case 1: return seed * 7;\n"
    "case 2: return words[1][2]; case 3: return twice(seed) + 1; case 4: return -seed; case 5: return seed << 4; } "
    "return 1; }\n"
    "int other(void) { int sum = 0; for (int *p = squares; p != squares + 8; p++) sum += *p += pick(p - squares); "
    "return sum; }\n"
    "int main(void) { switch (seed) { case 1: return pick(2); case 2: return 9 * seed; case 3: return other();\n"
    "case 4: return seed / 3; case 6: return twice(2) - 1; } return 0; }\n";

static void test_systems(void)
{
    static const char *const compilers[] = {
        "gcc -O1",
        "gcc -O2 -m32 -fPIC",
        "gcc -O2 -m32 -fno-pie",
        "clang -O2 -m32 -fPIC",
        "clang -O2 -mcmodel=large -fno-pic",
        "clang -O2 -target i686-pc-windows-msvc",
        "clang -O2 -target x86_64-pc-windows-msvc",
    };
    g_free(support_write("portable.c", portable, -1));
    for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++) {
        g_test_message("%s", compilers[i]);
        g_free(shell("%s -c -o portable.o portable.c", compilers[i]));
        g_autoptr(PrismBinary) binary = read_binary("portable.o");
        assert_all_comes_back(binary, 1);
        for (PrismSyntax syntax = 0; syntax < SYNTAX_COUNT; syntax += PRISM_SYNTAX_ATT) {
            g_autoptr(PrismRunResult) result = run_function(binary, "other", syntax);
            g_assert_cmpint((int)result->value, ==, 7 + 35 + 'e' + 16 - 5 + 80 + 1 + 1);
        }
    }
}

static void test_handwritten(void)
{
    g_free(support_write("hand.asm",
                         "default rel\nglobal first, second\nsection .text\nnear_by: add eax, 100\nret\n"
                         "first: lea rcx, [numbers]\nmov eax, [rcx+4]\nsecond: call near_by\nadd eax, [among_code]\n"
                         "mov rdx, [pointer]\njmp rdx\n.back: jmp short near_by\namong_code: dd 20\n"
                         "section .data\nnumbers: dd 1, 3\npointer: dq second.back\n",
                         -1));
    g_free(shell("nasm -f elf64 hand.asm"));
    g_autoptr(PrismBinary) binary = read_binary("hand.o");
    assert_all_comes_back(binary, 1);
    g_autoptr(PrismRunResult) result = run_function(binary, "first", PRISM_SYNTAX_INTEL);
    g_assert_cmpint(result->value, ==, 223);
}

static void test_addends_in_fields(void)
{
    g_free(support_write(
        "held.s",
        "nop\nf: movl $there+3, here\nmovl $here, there\ncall there\nret\n.data\n.long 7\nhere: .long f, there-1\n",
        -1));
    g_free(shell("as --32 -o held.o held.s"));
    g_autoptr(PrismBinary) binary = read_binary("held.o");
    assert_all_comes_back(binary, 1);
    g_autoptr(PrismProgram) program = assert_comes_back(binary, &(PrismExcerpt){0});
    assert_says(program->text, "there\\+3  ; holds 4, 3$");
    assert_says(program->text, "call +there  ; holds -4$");
}

static void test_placeholders(void)
{
    g_free(support_write(
        "f.c", "int count; __thread int own;\nint g(void);\nint f(void) { return g() + count + own; }\n", -1));
    g_free(shell("gcc -O1 -c f.c"));
    g_autoptr(PrismBinary) binary = read_binary("f.o");
    g_autoptr(PrismProgram) program = assert_comes_back(binary, &(PrismExcerpt){0});
    g_autoptr(GString) reasons = g_string_new(NULL);
    unsigned drawn = 0;
    for (unsigned line = 0; line < program->line_count; line++) {
        g_autoptr(GPtrArray) all = prism_document_explain(program, line, PRISM_SYNTAX_INTEL, 1);
        const PrismExplanation *explanation = all->len ? all->pdata[0] : NULL;
        for (unsigned i = 0; explanation && i < explanation->field_count; i++)
            g_string_append_printf(reasons, "%s\n", explanation->fields[i].why);
        PrismField fields[PRISM_MAX_LENGTH];
        for (unsigned i = prism_document_line_fields(program, line, fields, G_N_ELEMENTS(fields)); i-- > 0;)
            drawn += fields[i].operand == PRISM_OPEN_FIELD;
    }
    assert_says(reasons->str, "S \\+ A − P here: the address S of g ");
    assert_says(reasons->str, "S \\+ A − P here: the address S of count ");
    assert_says(reasons->str, "Each thread has its own own");
    g_assert_cmpuint(drawn, ==, 3);
}

void add_object_tests(void)
{
    static const char *const programs[] = {"callbacks", "floating", "jump-table", "strings"};
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *path = g_strconcat("/disassembly/objects/", programs[i], NULL);
        g_test_add_data_func(path, programs[i], test_compiled);
    }
    g_test_add_func("/disassembly/objects/systems", test_systems);
    g_test_add_func("/disassembly/objects/handwritten", test_handwritten);
    g_test_add_func("/disassembly/objects/addends-in-fields", test_addends_in_fields);
    g_test_add_func("/disassembly/objects/placeholders", test_placeholders);
}
