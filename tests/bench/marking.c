/* Marking a class, beside the script that a teacher would write. */
#include "bench.h"

enum {
    ANSWERS = 200,
    TESTS = 10
};

/* Reads a number, and prints its square. */
static const char square[] = "global _start\nsection .bss\nbuffer: resb 32\nsection .text\n"
                             "_start: xor eax, eax\nxor edi, edi\nlea rsi, [rel buffer]\nmov edx, 16\nsyscall\n"
                             "xor eax, eax\n"
                             "more: movzx ecx, byte [rsi]\nsub ecx, '0'\njb square\nimul eax, 10\nadd eax, ecx\n"
                             "inc rsi\njmp more\n"
                             "square: imul eax, eax\nlea rsi, [rel buffer+31]\nmov byte [rsi], 10\nmov ecx, 10\n"
                             "digit: xor edx, edx\ndiv ecx\nadd dl, '0'\ndec rsi\nmov [rsi], dl\ntest eax, eax\n"
                             "jnz digit\n"
                             "lea rdx, [rel buffer+32]\nsub rdx, rsi\nmov edi, 1\nmov eax, 1\nsyscall\n"
                             "xor edi, edi\nmov eax, 60\nsyscall\n";

static const char script[] =
    "for answer; do\n"
    "    nasm -f elf64 -o \"$answer.o\" \"$answer\" && ld -o \"$answer.x\" \"$answer.o\" || exit\n"
    "    for n in $NUMBERS; do\n"
    "        [ \"$(echo $n | $GUARD \"./$answer.x\")\" = $((n * n)) ] || exit\n"
    "    done\n"
    "done\n";

/* Each contender fails, and so ends the benchmark, unless all tests pass. */
#define IN_SCRATCH(name, command) BENCH_COMMAND(name, "sh", "-c", "cd \"$BENCH_SCRATCH\" && " command)

void bench_marking(void)
{
    g_autoptr(GString) lesson = g_string_new("```test\n");
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (unsigned i = 1; i <= TESTS; i++) {
        g_string_append_printf(lesson, "--input '%u\\n' => \"%u\\n\"\n", 7 * i, 49 * i * i);
        g_string_append_printf(numbers, " %u", 7 * i);
    }
    bench_write("lesson.md", g_string_append(lesson, "```\n")->str);
    bench_write("mark.sh", script);
    g_setenv("NUMBERS", numbers->str, TRUE);
    for (unsigned i = 0; i < ANSWERS; i++) {
        g_autofree char *name = g_strdup_printf("answer-%u.asm", i);
        g_autofree char *text = g_strdup_printf("%ssection .data\nstudent: dd %u\n", square, i);
        bench_write(name, text);
    }
    Contender ours = IN_SCRATCH(NULL, "\"$ASMPRISM_CLI\" check lesson.md answer-*.asm");
    bench_compare("Mark 200 answers with 10 tests each", 1, ours,
                  IN_SCRATCH("nasm, ld and exec, with no time limit", "sh mark.sh answer-*.asm"), 3);
    bench_compare("The same", 1, ours,
                  IN_SCRATCH("with timeout, on all cores",
                             "ls answer-*.asm | GUARD='timeout 5' xargs -n 10 -P $(nproc) sh mark.sh"),
                  3);
}
