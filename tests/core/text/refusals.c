/* A refusal points at the token and names the cause. */
#include "core/text/helpers.h"

static void test_refusals(void)
{
    static const struct {
        PrismSyntax syntax;
        const char *text;
        const char *place; /* column+length */
        const char *words;
    } cases[] = {
        {INTEL, "mvo eax, 1", "1+3", "did you mean 'mov'?"},
        {INTEL, "lock syscal", "6+6", "did you mean 'syscall'?"},
        {INTEL, "frobnicate", "1+10", "unknown instruction 'frobnicate'"},
        {INTEL, "movl eax, 1", "1+4", "AT&T syntax; in Intel syntax it is 'mov'"},
        {INTEL, "mov %eax, 1", "5+1", "AT&T syntax"},
        {INTEL, "mov eax, 8(rbp)", "11+1", "AT&T syntax"},
        {ATT, "movl [%rax], %eax", "6+1", "Intel syntax"},
        {INTEL, "mov eax, total", "10+5", "'offset total' for the address, or '[total]' for the contents"},
        {INTEL, "mov eax 1", "9+1", "expected a comma"},
        {INTEL, "mov eax,", "9+0", "expected a register"},
        {INTEL, "mov eax, [rax", "14+0", "']'"},
        {INTEL, "mov eax, rbx+4", "13+1", "inside [ ]"},
        {INTEL, "mov eax, 4+rbx", "12+3", "inside [ ]"},
        {INTEL, "mov eax, [rax-rbx]", "14+1", "only add a register"},
        {INTEL, "mov eax, [rax*rbx]", "14+1", "only add a register"},
        {INTEL, "mov eax, [rax+rbx+rcx]", "19+3", "at most two registers"},
        {INTEL, "mov eax, [rax*2+rbx*2]", "17+3", "only one register"},
        {INTEL, "mov eax, [rax+rbx*3]", "19+1", "1, 2, 4 or 8"},
        {ATT, "movl (%rax,%rbx,257), %eax", "17+3", "1, 2, 4 or 8"},
        {INTEL, "mov eax, [rbx*later]", "15+5", "defined before"},
        {INTEL, "mov eax, fs:[gs:rax]", "14+2", "two segments"},
        {INTEL, "mov eax, dwrod ptr [rax]", "10+5", "not a size"},
        {INTEL, "inc [qword rax]", "5+11", "write qword before the bracket"},
        {INTEL, "mov al, 0x", "9+2", "not a number"},
        {INTEL, "cmp al, '\\n'", "9+4", "backquotes"},
        {INTEL, "jmp short rax", "5+9", "to a label"},
        {INTEL, "push word eax", "6+4", "not the size of eax"},
        {ATT, "movw $5, %ecx", "10+4", "asks for 16 bits here, but %ecx has 32"},
        {ATT, "movl %exa, %eax", "6+4", "no register '%exa'"},
        {INTEL, "mov eax, 1.5", "10+3", "whole numbers"},
        {INTEL, "mov eax, ≠1", "10+3", "U+2260"},
        {INTEL, "mov al, 'a", "9+2", "no closing quote"},
        {MASM, "mov ax, type 5", "14+1", "expected a name"},
        {INTEL, "jmp far code", "5+8", "needs a segment"},
        {INTEL, "jmp 10b", "5+3", "undefined"},
        {INTEL, "call each", "6+4", "undefined"},
        {INTEL, "fld st(8)", "8+1", "st(0) to st(7)"},
        {INTEL, "{lod} nop", "1+5", "unknown hint"},
        {INTEL, "{opcode 100} nop", "1+12", "one hex byte"},
        {INTEL, "{imm8} nop", "1+6", "there is none"},
        {INTEL, "cs cs nop", "4+2", "{prefixes 2e 2e}"},
        {INTEL, "vpord zmm0, zmm1{k1}, zmm2", "13+4", "after the destination"},
        {INTEL, "vpord zmm0, zmm1, zmm2{1to16}", "23+7", "only a memory operand"},
        {INTEL, "add 1, 2, 3, 4, 5, 6", "20+1", "five operands"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *got = helper_assemble(cases[i].text, cases[i].syntax, 64);
        g_autofree char *place = g_strndup(got, strcspn(got, ":"));
        helper_expect(cases[i].text, place, cases[i].place);
        helper_expect(cases[i].text, strstr(got, cases[i].words) ? cases[i].words : got, cases[i].words);
    }
}

static void test_character_column(void)
{
    const char *line = "größe: nop x";
    PrismDiagnostic diagnostic = {.column = strlen(line)};
    g_assert_cmpuint(prism_diagnostic_character_column(&diagnostic, line, strlen(line)), ==, 12);
}

void add_refusal_tests(void)
{
    g_test_add_func("/text/refusals", test_refusals);
    g_test_add_func("/text/character-column", test_character_column);
}
