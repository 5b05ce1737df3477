/* What is refused, where, and in which words. */
#include "helpers.h"

#include <string.h>

/* Each has exactly one error. */
static const struct {
    const char *source;
    unsigned line, column;
    const char *words;
} cases[] = {
    {"mov eax, total\nret\ntotal: dd 7", 1, 10, "'offset total' for the address, or '[total]'"},
    {"org 100h\nmov bx, total\ntotal dw 7", 2, 9, "offset total"},
    {"section .text\nmov eax, 1\ncall prnitf", 3, 6, "'prnitf' is not defined"},
    {"section .text\nAgain: jmp again", 2, 12, "line 2 has 'Again'"},
    {"section .text\na:\n.x: ret\nb: jmp .x", 4, 8, "line 3 has 'a.x'"},
    {"jmp .L9\nmovl %eax, %ebx", 1, 5, "'.L9' is not defined"},
    {"jmp 1b\n1: movl %eax, %ebx", 1, 5, "no label '1:'"},
    {"mov eax, SYS_nonesuch", 1, 10, "no such system call"},
    {"a: nop\na: nop", 2, 1, "already defined on line 1"},
    {"rax: nop", 1, 1, "is a register"},
    {"incl eax", 1, 1, ""},
    {".intel_syntax noprefix\nmov eax, n\nn = 1", 2, 1, "further down"},
    {"nop\nrett", 2, 1, "rett"},
    {"\t.glob main", 1, 2, "not a directive"},
    {"a equ a + 1", 1, 7, "depends on itself"},
    {"a segment\ncall f\na ends\nb segment\nf: ret\nb ends", 2, 6, "in another segment"},
    {"again: mov eax, sizeof again", 1, 24, "'sizeof' needs the name of data"},
    {"mov eax, type nothing", 1, 15, "'nothing' is not defined"},
    {"db “open", 1, 4, "no closing quote"},
    {"gr\ufffdsse: nop", 1, 3, "was not UTF-8"},
    {"equ 5", 1, 1, "needs a name"},
    {"db 1, 256", 1, 7, "does not fit in 1 byte"},
    {"dw -32769", 1, 4, "does not fit in 2 bytes"},
    {"db 300 dup (0)\nx: db x", 2, 7, "does not fit"},
    {"db 1.5", 1, 4, "floating point takes"},
    {"dd 1e39", 1, 4, "too large for 32-bit"},
    {"pushq %rax\nmovb $'\u00e9, %al", 2, 7, "several bytes"},
    {"db 1 2", 1, 6, "end of the line"},
    {"times -1 db 0", 1, 7, "negative"},
    {"times 600 nop\ntimes 510 - ($ - $$) db 0", 2, 7, "is -90"},
    {"times 2 section .data", 1, 9, "to repeat"},
    {"a: times b - a + 1 db 0\nb:", 1, 4, "never settles"},
    {"times 100000 mov ah, sil", 1, 18, "REX"},
    {"x equ rax", 1, 7, "use %define"},
    {"mvo dword [rax], 1", 1, 1, "'mov'"},
    {"mvo BYTE PTR [rax], 1", 1, 1, "'mov'"},
    {"psuh dword 5", 1, 1, "'push'"},
    {"movl $1, %eax ; set it", 1, 17, "'#' a comment"},
    {"section .comment\nnop", 2, 1, "not loaded"},
    {"align 3", 1, 1, "power of two"},
    {"bits 8", 1, 6, "16, 32 or 64"},
    {"org 0\nnop\nnop\norg 1", 4, 5, "backwards"},
    {".bss\n.byte 1", 2, 1, "only reserves"},
    {".bss\njmp .", 2, 1, "only reserves"},
    {"loop far_away\ntimes 200 nop\nfar_away:", 1, 6, ""},
    {"push rax\npush eax", 2, 1, "32-bit"},
    {"%macro two 0\nnop\n%endmacro\n two 1", 4, 2, "does not take 1 argument"},
    {"%include \"my.inc\"\nPRINT x\ncall print", 1, 1, "until this text is saved"},
    {"movl %fs:x@tpoff, %eax", 1, 1, "thread-local"},
    {"%define BIG 1 2\n  db BIG", 2, 3, "end of the line"},
    {"nop\n/* open\nret", 2, 1, "never closed"},
    {".model tiny\n.code\nret\nend strat", 4, 5, "'strat' is not defined"},
    {"times 1000000000000 db 0", 1, 1, "larger than 64 MiB"},
    {"db 60000 dup (60000 dup (1))", 1, 1, "larger than 64 MiB"},
    {"resb 40000000\nresb 40000000", 2, 1, "larger than 64 MiB"},
    {"times n db 0\ntimes n db 0\nn equ 40000000", 2, 1, "larger than 64 MiB"},
    {"x: times 2000000 jmp x", 1, 10, "at most 1000000"},
};

static void test_cases(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i].source, -1, NULL);
        const PrismProblem *problem = prism_program_line_problem(program, cases[i].line - 1);
        const PrismDiagnostic *error = problem ? &problem->diagnostic : &(PrismDiagnostic){.message = "no error there"};
        if (program->error_count != 1 || error->column != cases[i].column || !strstr(error->message, cases[i].words))
            fail_case("%s\n%u errors; column %u: %s", cases[i].source, program->error_count, error->column,
                      error->message);
    }
}

static void test_all_errors_and_good_lines(void)
{
    g_autoptr(PrismProgram) program =
        prism_program_assemble("jmp gone\nmov rax, ebx\nnop\ndb 999\nmvo rax, 1\nret", -1, NULL);
    static const unsigned lines[] = {1, 2, 4, 5};
    g_assert_cmpuint(program->problem_count, ==, G_N_ELEMENTS(lines));
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        g_assert_cmpuint(program->problems[i].diagnostic.line, ==, lines[i]);
    g_assert_cmphex(*prism_program_line_bytes(program, 2), ==, 0x90);
    g_assert_cmphex(*prism_program_line_bytes(program, 5), ==, 0xc3);
    g_assert_null(prism_program_line_bytes(program, 1));
}

static void test_fixes(void)
{
    g_autoptr(PrismProgram) program = prism_program_assemble("bits 64\npusha\nmov rax, ebx", -1, NULL);
    g_assert_cmpint(prism_program_line_problem(program, 1)->fix_mode, ==, PRISM_MODE_32);
    g_autofree char *fixed = we_give(prism_program_line_problem(program, 2)->fix);
    g_assert_cmpstr(fixed, !=, "");

    g_autoptr(PrismProgram) mistyped = prism_program_assemble("a: mvo eax, [a] ; x\nrett\nmvo eax, ]", -1, NULL);
    g_assert_cmpstr(prism_program_line_problem(mistyped, 0)->fix, ==, "mov eax, [a]");
    g_assert_cmpstr(prism_program_line_problem(mistyped, 1)->fix, ==, "ret");
    g_assert_null(prism_program_line_problem(mistyped, 2)->fix);
}

static void assert_refused(GString *source, const char *words)
{
    g_autoptr(GBytes) text = g_string_free_to_bytes(source);
    g_autoptr(PrismProgram) program = prism_program_assemble_bytes(text, NULL);
    g_assert_cmpuint(program->error_count, >, 0);
    bool found = false;
    for (unsigned i = 0; i < program->problem_count; i++)
        found |= strstr(program->problems[i].diagnostic.message, words) != NULL;
    if (!found)
        fail_case("no message has \"%s\"; the first is: %s", words, program->problems[0].diagnostic.message);
}

/* `count` copies of the pattern, in which each %d is the copy's number and the next. */
static GString *repeated(const char *start, const char *pattern, int count)
{
    GString *text = g_string_new(start);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, pattern, i, i + 1, i + 1);
    return text;
}

static void test_limits(void)
{
    assert_refused(repeated("db 0", ",0      ", PRISM_MAX_LINE_SIZE / 8), "longer than 1 MiB");
    assert_refused(repeated("db ", "1 dup (", 300), "more than 256 deep");
    assert_refused(repeated("", "db 0 dup (60000000 dup (1))\n", 50), "copy more than 256 MiB");
    assert_refused(repeated("", "times 1 ", 300), "more than 256 deep");
    assert_refused(g_string_append(repeated("", "a%d equ a%d\n", 300), "a300 equ $"), "more than 256 deep");
    assert_refused(g_string_append(repeated("", "%%define a%d a%d\n", 300), "db a0"), "more than 256 deep");
    assert_refused(g_string_append(repeated("", "%%define a%d a%d a%d\n", 60), "db a0"), "longer than 1 MiB");
    assert_refused(repeated("", "%%macro m %d\n%%endmacro\n", 1001), "more than 1000 definitions");
    assert_refused(repeated("", "db 1000 + %d\n", 1500), "500 more errors");

    GString *huge = g_string_set_size(g_string_new(NULL), PRISM_MAX_SOURCE_SIZE + 1);
    memset(huge->str, '\n', huge->len);
    assert_refused(huge, "larger than 64 MiB");

    GString *blank = g_string_set_size(g_string_new(NULL), PRISM_MAX_LINES);
    memset(blank->str, '\n', blank->len);
    assert_refused(blank, "more than 16777216 lines");

    GString *sums = g_string_new("a:\n");
    for (int line = 0; line < 50; line++) {
        g_string_append(sums, "dd a");
        for (int term = 0; term < 50000; term++)
            g_string_append(sums, "+a-a");
        g_string_append_c(sums, '\n');
    }
    assert_refused(sums, "in 768 MiB of memory");
}

static bool stop_at_once(double fraction, void *calls)
{
    ++*(int *)calls;
    return false;
}

static void test_cancelling(void)
{
    int calls = 0;
    g_autoptr(GString) source = repeated("", "a%d: jmp a%d\n", 20000);
    g_assert_null(prism_program_assemble(source->str, -1, &(PrismProgramOptions){.progress = stop_at_once, &calls}));
    g_assert_cmpint(calls, ==, 1);
}

void add_refusal_tests(void)
{
    g_test_add_func("/program/refusals/cases", test_cases);
    g_test_add_func("/program/refusals/all-errors-and-good-lines", test_all_errors_and_good_lines);
    g_test_add_func("/program/refusals/fixes", test_fixes);
    g_test_add_func("/program/refusals/limits", test_limits);
    g_test_add_func("/program/refusals/cancelling", test_cancelling);
}
