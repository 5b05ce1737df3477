/* What a text's signs show, and what its expanded lines tell. */
#include "helpers.h"

static void test_modes(void)
{
    static const struct {
        const char *source;
        PrismMode mode;
        unsigned line; /* of the note, or 0 */
    } cases[] = {
        {"mov eax, 1\nint 80h", 32, 2},
        {"movl $1, %eax\nint $0x80", 32, 2},
        {"mov rax, 1\nint 80h", 64},
        {"nop\nint 21h", 16, 2},
        {"mov ah, 0eh\nint 0x10\npush eax", 16, 2},
        {"nop\nmov eax, [esp+4]", 32, 2},
        {"nop\nmovl 8(%ebp), %eax", 32, 2},
        {"nop\npushl $1", 32, 2},
        {"lea eax, [ebp+1]", 64},
        {"mov eax, [ebx]", 64},
        {"section .text\nmov eax, [ebx]", 32, 2},
        {"section .text\nmov eax, [ebx]\nsyscall", 64},
        {"nop\npush dword [x]\nx:", 32, 2},
        {"push ds", 32, 1},
        {"push fs", 64},
        {"jmp 8:0", 32, 1},
        {"mov eax, cr0", 32, 1},
        {"inb (%dx), %al", 64},
        {"mov ax, 5\nout 199, ax", 16, 2},
        {"in al, 125\ncmp al, 60", 16, 1},
        {"in al, 125", 64},
        {"mov eax, 5\nout 199, ax", 64},
        {"section .text\nin al, 60h\nret", 64},
        {"nop ; int 21h\ndb 'int 80h'", 64},
        {"int 10h\nbits 64\npush rax", 16, 1},
        {"bits 64\nint 21h", 64},
        {"mov ebp, esp", 64},
        {"global f\nf: mov ebp, esp", 32, 2},
        {"%macro m 1\npush ebx\n%ifidn %1, rax\n%endif\n%endmacro\nm 1", 32, 2},
        {"%macro wide 0\npush rax\n%endmacro\nint 80h", 32, 4},
        {"%macro narrow 0\nint 80h\n%endmacro\nnarrow", 32, 2},
        {"%ifdef WIDE\nbits 64\n%endif\npush ebp\npop ebp", 32, 4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i].source, -1, NULL);
        unsigned line = program->problem_count ? program->problems->diagnostic.line : 0;
        if (program->error_count || program->mode != cases[i].mode || line != cases[i].line)
            fail_case("%s\nis %d-bit, by line %u", cases[i].source, program->mode, line);
    }
}

static void test_lone_push(void)
{
    g_autoptr(PrismProgram) lone = prism_program_assemble("top: push eax ; keep\nret", -1, NULL);
    g_assert_cmpint(lone->mode, ==, PRISM_MODE_32);
    g_assert_cmpstr(lone->problems->fix, ==, "push rax");
    g_autoptr(PrismProgram) meant = prism_program_assemble("push ebp\npop ebp", -1, NULL);
    g_assert_null(meant->problems->fix);
}

static void test_one_error(void)
{
    static const struct {
        const char *source;
        unsigned line;
        const char *words;
    } cases[] = {
        {"; x\nformat ELF64 executable 3\nentry go\nsegment readable executable\ngo: ret", 2, "FASM"},
        {"org 100h\nmov dx, text\nmov al, [text]\ntext rb 4", 4, "FASM"},
        {"macro two a {\ndb a, a\n}\ntwo 1", 1, "FASM"},
        {"section '.text' executable\nret", 1, "FASM"},
        {"%use smartalign\nalignmode p6\nnop", 1, "'%use smartalign' is not supported"},
        {"%macro m\ndb 1\n%endmacro\nm\nm", 1, "number of the macro's parameters"},
        {"%macro m 0\nx: nop\njmp y\ny:", 1, "never closed with '%endmacro'"},
        {"%if X\nn equ 1\n%else\nn equ 2\n%endif\ndb n", 1, "'X'"},
        {"nop\n%endif", 2, "no condition"},
        {"%rep 1000\nmov al, bx\n%endrep", 3, ""},
        {"%if 1\n%error \"too big\"\n%endif", 2, "too big"},
        {"db %$n\nsection .text", 1, "needs a context"},
        {"struc s\n.a resb 1", 1, "'endstruc'"},
        {"a: times n nop\n%assign m $ - a\nn equ m + 1", 2, "never settles"},
        {"extern e\ndd e * 2", 2, "only a number can be added"},
        {"%rep 1000000000\n%rep 1000000000\nnop\n%endrep\n%endrep\njmp x\nx:", 5, "at most 1000000"},
        {"%rep 1000000\n%rep 1000000\n%if 0\n%endif\n%endrep\n%endrep", 6, "more than 2000000 lines"},
        {"%define s 'a'\n%rep 99\n%strcat s s, s\n%endrep", 4, "longer than 1 MiB"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i].source, -1, NULL);
        const PrismProblem *problem = prism_program_line_problem(program, cases[i].line - 1);
        if (program->error_count != 1 || !problem || !strstr(problem->diagnostic.message, cases[i].words))
            fail_case("%s\n%u errors: %s", cases[i].source, program->error_count,
                      program->problem_count ? program->problems->diagnostic.message : "");
    }
}

static void assert_text(const PrismProgram *program, unsigned line, const char *expected)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    g_assert_cmpmem(text, length, expected, strlen(expected));
}

static void test_expansions(void)
{
    g_autoptr(PrismProgram) program = prism_program_assemble(
        "%define N 3\n%macro go 1\nsection .data\ndb 1\nsection .text\nmov al, N\njmp %1\n%endmacro\nnop\ntop: go top\n"
        "last: mov bl, N",
        -1, NULL);
    assert_assembles(program);
    g_assert_true(program->lines[5].flags & PRISM_LINE_SET_ASIDE);
    g_assert_cmpuint(program->lines[9].kind, ==, PRISM_LINE_INSTRUCTION);
    g_assert_cmpmem(prism_program_line_bytes(program, 9), program->lines[9].size, "\xb0\x03\xeb\xfc", 4);
    g_autoptr(GArray) instructions = prism_program_line_instructions(program, 9, 9);
    g_assert_cmpuint(instructions->len, ==, 2);
    g_assert_cmpstr(g_array_index(instructions, PrismLineInstruction, 1).value_texts[0], ==, "top");

    unsigned jump = prism_program_line_at(program, 3);
    PrismOrigin origin = prism_lines_origin(program->source, jump);
    assert_text(program, jump, "jmp top");
    g_assert_cmpstr(origin.name, ==, "go");
    g_assert_cmpuint(origin.number, ==, 6);
    g_assert_cmpuint(origin.caller, ==, 9);
    assert_text(program, prism_program_line_at(program, 5), "last: mov bl, 3");

    for (unsigned line = 9; line <= 10; line++) {
        PrismName label;
        g_assert_true(prism_program_find_name(program, line == 9 ? "top" : "last", &label));
        g_assert_cmpuint(label.line, ==, line);
        g_assert_cmpuint(prism_program_line_parts(program, line).label_end, ==, strlen(label.name));
    }
}

void add_survey_tests(void)
{
    g_test_add_func("/program/survey/modes", test_modes);
    g_test_add_func("/program/survey/lone-push", test_lone_push);
    g_test_add_func("/program/survey/one-error", test_one_error);
    g_test_add_func("/program/survey/expansions", test_expansions);
}
