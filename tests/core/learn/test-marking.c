/* Marking answers to a lesson's tasks, and trying the lesson itself. */
#include "config.h"
#include "learn/lesson/markdown.h"
#include "learn/marking/verify.h"
#include "support/support.h"

#define ASM(text) "```asm\n" text "\n```\n"
#define TEST(text) "```test\n" text "\n```\n"
#define PREDICT(text) "```predict\n" text "\n```\n"
#define LOOP ASM("mov ecx, 300\nxor eax, eax\nagain: sub al, 1\ndec ecx\njnz again\nret")
#define PRINTS(text)                                                                                                   \
    "mov eax, 1\nmov edi, 1\nlea rsi, [rel t]\nmov edx, e-t\nsyscall\nxor eax, eax\nret\nt: db " text "\ne:"
#define TIMES_NINE TEST("--arg 3 => 27\nwithout imul, sal, jz, mov")

typedef struct {
    const char *lesson, *answer;
    const char *says; /* "Right" or a part of what is wrong */
} Attempt;

static void expect(const Attempt *attempts, size_t count, const char *path)
{
    for (const Attempt *attempt = attempts; attempt < attempts + count; attempt++) {
        g_autoptr(PrismLesson) lesson = prism_lesson_parse(attempt->lesson, path, NULL);
        g_assert_cmpuint(lesson->mistakes->len, ==, 0);
        g_autoptr(PrismTaskMark) mark = prism_task_mark(lesson, lesson->tasks->pdata[0], attempt->answer, NULL);
        const char *says = mark->verdict == PRISM_MARK_RIGHT ? "Right" : mark->message;
        for (unsigned i = 0; i < mark->reports->len; i++)
            says = g_array_index(mark->reports, PrismTestReport, i).failure ?: says;
        if (!strstr(says, attempt->says))
            g_test_fail_printf("%s answered with %s: “%s”", attempt->lesson, attempt->answer, says);
    }
}

static void test_programs(void)
{
    static const Attempt attempts[] = {
        {TEST("--arg -9 => 81"), "mov rax, rdi\nimul rax, rax\nret", "Right"},
        {TEST("--arg -9 => 81"), "mov rax, rdi\nret", "The result is -9, not 81."},
        {TEST("=> -1"), "mov eax, -1\nret", "4294967295, not -1"},
        {TEST("=> 0xffffffffffffffff"), "mov rax, -1\nret", "Right"},
        {TEST("=> 3"), "mov edi, 3\nmov eax, 60\nsyscall", "Right"},
        {TEST("=> 0"), "xor eax, eax\nmov ecx, [rax]\nret", "0x0"},
        {TEST("=> 0"), "nop\nmov eax", "has an error"},
        {TEST("=> 0"), "", "."},
        {TEST("--input '=> x' => \"a => \\\"b\\\"\\n\""), PRINTS("'a => \"b\"', 10"), "Right"},
        {TEST("=> \"a\\n\""), PRINTS("'a', 13, 10"), "Right"},
        {TEST("=> \"a\\n\\nb\""), PRINTS("'a', 13, 13, 10, 10, 13, 'b'"), "Right"},
        {TEST("=> \"a\\nb\""), PRINTS("'a', 13, 'b'"), "It printed"},
        {TEST("=> \"ab\""), PRINTS("'a', 13, 'b'"), "It printed"},
        {TEST("=> \"a\\n\""), PRINTS("'a', 27, 0, 255"), "It printed \"a\\x1b\\0\\xff\", not \"a\\n\"."},
        {TEST("=> \"\""), PRINTS("'a'"), "It printed"},
        /* The lesson's run comment counts, and the answer's does not. */
        {ASM("; run: --arg 1 --entry f\nf: ret") TEST("--arg 7 => 7"), "ret\nf: mov eax, edi\nret", "Right"},
        {TEST("=> 7"), "; run: --arg 7\nmov eax, edi\nret", "not 7"},
        {TEST("=> 1") "<!-- test: --arg 1 => 2 -->", "mov eax, 1\nret", "Right"},
        {TEST("=> 0\nat most 3 bytes"), "xor eax, eax\nret\nsection .bss\nresb 99", "Right"},
        {TEST("=> 0\nat most 3 bytes"), "xor eax, eax\nret\nsection .data\ndb 1", "takes 4 bytes, and the limit is 3"},
        {ASM("irmovq $1, %rax") TEST("=> 2"), "irmovq $2, %rax\nhalt", "Right"},
        {ASM("ret") TEST("=> 2"), "irmovq $2, %rax\nhalt", "another processor"},
        {ASM("mov rax, rdi\nret") TEST("--arg 2 => 2"), "bits 32\nmov eax, [esp+4]\nret", "is 32-bit code"},
        {ASM("bits 32\nret") TEST("--arg 2 => 2"), "bits 64\nmov eax, edi\nret", "is 64-bit code"},
#if PRISM_HAVE_UNICORN
        {ASM("; Write it here.") TEST("--arg 2 => 2"), "bits 32\nmov eax, [esp+4]\nret", "Right"},
        {ASM("bits 32\nret") TEST("--arg -1 => 0xffffffff"), "mov eax, [esp+4]\nret", "Right"},
#endif
    };
    expect(attempts, G_N_ELEMENTS(attempts), NULL);
}

static void test_forbidden(void)
{
    static const Attempt attempts[] = {
        {TIMES_NINE, "lea eax, [rdi+rdi*8]\nret", "Right"},
        {TIMES_NINE, "lea eax, [rdi+rdi*8]\nret\ntext: db 'kinky'", "Right"},
        {TIMES_NINE, "imul eax, edi, 9\nret", "allow imul"},
        {TIMES_NINE, "imull $9, %edi, %eax\nret", "allow imul"},
        {TIMES_NINE, "lea eax, [rdi+rdi*8]\nret\nimul ecx", "allow imul"},
        {TIMES_NINE, "%define product imul\nproduct eax, edi, 9\nret", "allow imul"},
        {TIMES_NINE, "db 0x6b, 0xc7, 9\nret", "allow imul"},
        {TIMES_NINE, "dd 0xc309c76b", "allow imul"},
        {TIMES_NINE, "jmp $+3\npush 0x7309c76b - 0x73000000 + 0xc3000000 - 0x100000000", "allow imul"},
        {TIMES_NINE, "shl ecx, 1\nlea eax, [rdi+rdi*8]\nret", "allow shl"},
        {TIMES_NINE, "db 0xd1, 0xf1\nlea eax, [rdi+rdi*8]\nret", "allow shl"},
        {TIMES_NINE, "je next\nnext: lea eax, [rdi+rdi*8]\nret", "allow je"},
        {TIMES_NINE, "movabs rax, 27\nret", "allow mov"},
        {TEST("--header --arg 3 => 27\nwithout push, mov, ret"), "lea eax, [rdi+rdi*8]", "Right"},
        {ASM("irmovq $1, %rax") TEST("=> 0\nwithout xorq"), "xorq %rax, %rax\nhalt", "allow xorq"},
        {ASM("irmovq $1, %rax") TEST("=> 0\nwithout xorq"), ".quad 0x63", "allow xorq"},
    };
    expect(attempts, G_N_ELEMENTS(attempts), NULL);
}

static void test_includes(void)
{
#define OFFERS ASM("%include \"given.inc\"") TEST("=> 7")
    static const Attempt attempts[] = {
        {OFFERS, "%include \"given.inc\"\nmov eax, SEVEN\nret", "Right"},
        {ASM("%include \"helper.inc\"") TEST("=> 7\nwithout mov"), "jmp seven\n%include \"helper.inc\"", "Right"},
        {ASM("%include \"helper.inc\"") TEST("=> 7\nwithout mov"), "%include \"helper.inc\"\nmov ecx, 1", "allow mov"},
        {OFFERS, "%include \"solution.asm\"", "not among the files"},
        {OFFERS, "%include \"SOLUTION.ASM\"", "not among the files"},
        {OFFERS, "%include \"given.inc/../solution.asm\"", "not among the files"},
        {OFFERS, ".include \"solution.asm\"", "not among the files"},
        {OFFERS, "; link: solution.asm\nnop", "not among the files"},
        {OFFERS, "incbin \"lesson.md\"", "not among the files"},
        {OFFERS, "%include \"missing.asm\"", "not among the files"},
    };
    g_free(support_write("given.inc", "SEVEN equ 7\n", -1));
    g_free(support_write("helper.inc", "seven: mov eax, 7\nret\n", -1));
    g_free(support_write("solution.asm", "mov eax, 7\nret\n", -1));
    g_autofree char *path = support_write("lesson.md", OFFERS, -1);
    expect(attempts, G_N_ELEMENTS(attempts), path);
}

static void test_predictions(void)
{
    static const Attempt attempts[] = {
        {LOOP PREDICT("al after again"), "255", "Right"},
        {LOOP PREDICT("al after again"), " −1", "Right"},
        {LOOP PREDICT("al after again"), "0xFF", "Right"},
        {LOOP PREDICT("al after again"), "511", "Not quite"},
        {LOOP PREDICT("eax after again"), "-1", "Not quite"},
        {LOOP PREDICT("al after again"), "many", "whole number"},
        {LOOP PREDICT("CF after sub al, 1"), "1", "Right"},
        {LOOP PREDICT("cf after 2nd sub al, 1"), "1", "Not quite"},
        {LOOP PREDICT("CF after sub al, 1"), "2", "0 or 1"},
        {LOOP PREDICT("ecx after 299th dec ecx"), "1", "Right"},
        {LOOP PREDICT("ecx after 301st dec ecx"), "1", "does not get that far"},
        {LOOP PREDICT("ecx"), "0", "Right"},
        {LOOP PREDICT("result"), "212", "Right"},
        {ASM("lea rdi, [rsp-9]\nmov ecx, 3\nrep stosb\nret") PREDICT("rcx after rep stosb"), "0", "Right"},
        {ASM("; run: --arg 4\nlea eax, [rdi+1]\nud2") PREDICT("eax after lea eax, [rdi+1]"), "5", "Right"},
        {ASM(PRINTS("'a', 10, 'b', 10")) PREDICT("output"), "a b", "Right"},
        {ASM(PRINTS("'a', 10, 'b', 10")) PREDICT("output"), "\"a\\nb\\n\"", "Right"},
        {ASM(PRINTS("'a', 10, 'b', 10")) PREDICT("output"), "ab", "Not quite"},
        {ASM("irmovq $2, %r9\nsubq %r9, %rbx\nhalt") PREDICT("%rbx after subq %r9, %rbx"), "-2", "Right"},
        {ASM("irmovq $2, %r9\nsubq %r9, %rbx\nhalt") PREDICT("SF"), "1", "Right"},
    };
    expect(attempts, G_N_ELEMENTS(attempts), NULL);
}

/* Y86's bytes are those of the textbook's figure of instruction encodings. */
static void test_exercises(void)
{
    static const Attempt attempts[] = {
        {"```encode\nadd rcx, rdx\n```", "48 03 CA", "Right"},
        {"```encode\nbits 16\nadd ax, cx\n```", "01 C8", "Right"},
        {ASM("bits 32\nnop") "```encode\ninc eax\n```", "40", "Right"},
        {"```decode\n48 01 D1\n```", "addq %rdx, %rcx", "Right"},
        {"```fill\nrex of add r9, rdx\n```", "49", "Right"},
        {"```encode\ny86\nrmmovq %rsp, 0x123456789abcd(%rdx)\n```", "4042cdab896745230100", "Right"},
        {"```encode\ny86 ed2\nirmovl $15, %ebx\n```", "30 f3 0f 00 00 00", "Right"},
        {"```encode\ny86 ed2\nirmovl $15, %ebx\n```", "30 f3 00 00 00 0f", "wrong order"},
        {"```encode\ny86\naddq %rbx, %rcx\n```", "60 13", "rA and rB are swapped"},
        {"```decode\ny86\n60 31\n```", "addq %rbx,%rcx", "Right"},
        {"```decode\ny86\n60 31\n```", "subq %rbx, %rcx", "ifun is wrong"},
        {"```decode\ny86\n00\n```", ".byte 0", "cannot be read"},
    };
    expect(attempts, G_N_ELEMENTS(attempts), NULL);
}

static void test_verify(void)
{
#define FIVE ASM("mov   eax, 5\nret")
    static const char *const cases[][2] = {
        {FIVE "`B8` gives 5.\n<!-- check: line='mov eax, 5' result=5 -->", NULL},
        {FIVE "`B9` gives 5.\n<!-- check: line='mov eax, 5' result=5 -->", "5: the bytes “B9”"},
        {FIVE "`10 111 001`\n<!-- check: line='mov eax, 5' -->", "5: the bytes"},
        {FIVE "It gives 6.\n<!-- check: result=6 -->", "5: The result is 5, not 6"},
        {FIVE "It gives 55.\n<!-- check: result=5 -->", "5: the paragraph does not state"},
        {FIVE "`12` gives 12.\n<!-- check: change=5 to=12 result=12 -->", NULL},
        {FIVE "`13` gives 12.\n<!-- check: change=5 to=12 result=12 -->", "5: the paragraph does not quote"},
        {FIVE "`bl` is refused.\n<!-- check: change=5 to=bl refused -->", NULL},
        {FIVE "`ebx` is refused.\n<!-- check: change=5 to=ebx refused -->", "5: the program is not refused"},
        {FIVE "`C2`\n<!-- check: line=ret recipe -->", "5: the paragraph does not quote “C3”"},
        {"# Title", "1: this lesson is empty"},
        {FIVE "[a](#glossary \"Bit\") [b](#glossary \"Bat\")", "5: the glossary has no term “bat”"},
        {FIVE PREDICT("result") "<!-- right: 4 -->", "8: this answer is not right; the run shows 5"},
        {FIVE PREDICT("eax after 2nd ret"), "6: this has no answer"},
        {TEST("=> 1") "<!-- test: --arg 2 => 2 -->\n<!-- right\nmov eax, 1\nret\n-->",
         "6: this answer fails the test on line 4"},
        {TEST("=> 1") "<!-- wrong\nmov eax, 1\nret\n-->", "5: this answer is meant to be wrong"},
        {TEST("=> 1") "<!-- wrong: mvo eax, 2 -->", "4: this is no attempt"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismLesson) lesson = prism_lesson_parse(cases[i][0], NULL, NULL);
        g_auto(PrismVerification) verification = prism_lesson_verify(lesson, NULL);
        const PrismLessonMistake *first = (const PrismLessonMistake *)verification.mistakes->data;
        g_autofree char *says =
            verification.mistakes->len ? g_strdup_printf("%u: %s", first->line, first->message) : NULL;
        if (cases[i][1] ? verification.mistakes->len != 1 || !g_str_has_prefix(says, cases[i][1]) : says != NULL)
            g_test_fail_printf("%s gives “%s”", cases[i][0], says ? says : "");
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/marking/programs", test_programs);
    g_test_add_func("/marking/forbidden", test_forbidden);
    g_test_add_func("/marking/includes", test_includes);
    g_test_add_func("/marking/predictions", test_predictions);
    g_test_add_func("/marking/exercises", test_exercises);
    g_test_add_func("/marking/verify", test_verify);
    return g_test_run();
}
