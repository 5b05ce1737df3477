/* Recording, and what a recorded step says. */
#include "running.h"

#include "config.h"
#include "run/steps/step.h"
#include "state/index.h"
#include "state/story.h"

#include <sys/personality.h>

typedef struct {
    const char *name;
    const char *source;
    unsigned steps;
    unsigned step;
    const char *changes;   /* part of them */
    const char *addresses; /* all of them, or NULL if that is not tested */
} StepCase;

#define DATA "\nsection .data\nroom: times 64 db 0\ntext: db 'abc', 0"

/* The data section is at 0x401000. */
/* clang-format off */
static const StepCase cases[] = {
    {"register-and-flags", "mov al, 255\ninc al\nret", 3, 2, "rax=0x0 PF=1 AF=1 ZF=1"},
    {"operand", "mov ecx, 3\nmov edx, room\nmov dword [rdx+rcx*4-2], 5\nret" DATA, 4, 3, "[0x40100a]=0x00000005", "rdx + rcx×4 − 2 = 0x401000 + 3×4 − 2 = 0x40100a"},
    {"rip-relative", "inc byte [rel room]\nret" DATA, 2, 1, "[0x401000]=0x01", "rip + 0xffa = 0x400006 + 0xffa = 0x401000"},
    {"real-mode", "bits 16\nmov bx, 0x200\nmov [bx+2], bx\nret", 3, 2, "[0x10202]=0x0200", "ds×16 + bx + 2 = 0x1000×16 + 0x200 + 2 = 0x10202"},
    {"table", "mov edx, ebx\nmov ebx, text\nmov al, 1\nxlatb\nret" DATA, 5, 4, "rax=0x62", "rbx + al = 0x401040 + 1 = 0x401041"},
    {"own-address", "nop\nlea rax, [rel $]\nret", 3, 2, "rax=0x400001"},
    {"indirect-jumps", "jmp [rel table]\none: mov ecx, two\njmp rcx\ntwo: inc eax\nret\nsection .data\ntable: dq one", 5, 4, "rax=0x1"},
    {"branches", "jz near out\njnz near on\nout: ud2\non: jrcxz end\nud2\nend: inc eax\nret", 5, 4, "rax=0x1"},
    {"far-bit", "mov eax, 70\nbts [room], eax\nret" DATA, 3, 2, "[0x401008]=0x00000040"},
    {"exchange", "mov al, 7\nxchg al, [room]\nret" DATA, 3, 2, "[0x401000]=0x07"},
    {"failing-instruction", "mov eax, 8\nmov eax, [rax+8]", 2, 2, "", "rax + 8 = 8 + 8 = 0x10"},
    {"after-syscall", "mov eax, 39\nsyscall\nmov edx, 1\nret", 4, 3, "rdx=0x1"},
    {"syscall-hides-the-trap-flag", "mov eax, 39\nsyscall\nret", 3, 2, "rcx=0x400007 r11=0x202"},
    {"pushf-hides-the-trap-flag", "pushf\npop rax\nret", 3, 2, "rax=0x202"},
    {"popf-keeps-stepping", "push 0\npopf\nnop\ninc eax\nret", 5, 4, "rax=0x1"},
    {"each-round", "mov edi, room\nmov esi, text\nmov ecx, 3\nrep movsb\nret" DATA, 7, 6, "[0x401002]=0x63", "rdi = 0x401002; rsi = 0x401042"},
    {"each-round-emulated", "bits 32\nmov edi, room\nmov esi, text\nmov ecx, 3\nrep movsb\nret" DATA, 7, 6, "[0x401002]=0x63"},
    {"library-output", "extern puts\npush rax\nmov edi, text\ncall puts\npop rax\nret" DATA, 5, 3, "output=\"abc\\n\""},
    {"library-write", "extern strcpy\npush rax\nmov edi, room\nmov esi, text\ncall strcpy\npop rax\nret" DATA, 6, 4, "[0x401000]={61 62 63}"},
    {"after-mprotect", "extern mprotect\npush rax\nmov edi, 0x400000\nmov esi, 4096\nmov edx, 7\ncall mprotect\ninc byte [0x400000]\npop rax\nret", 8, 6, "[0x400000]=0x51"},
    {"callback", "extern qsort\npush rax\nmov edi, text\nmov esi, 2\nmov edx, 1\nmov ecx, after\ncall qsort\npop rax\nret\nafter: mov eax, 1\nret" DATA, 10, 8, "[0x401040]=0x6162"},
    {"x87", "fld1\nfadd st0, st0\nfldz\nret", 4, 3, "st0=0 st1=2"},
    {"x87-emulated", "bits 32\nfld1\nfadd st0, st0\nfldz\nret", 4, 3, "st0=0 st1=2"},
    {"doubles", "mov eax, 3\ncvtsi2sd xmm1, eax\nmulsd xmm1, xmm1\nret", 4, 3, "xmm1={9, 0}"},
    {"mmx", "pcmpeqw mm2, mm2\nret", 2, 1, "mm2={-1, -1, -1, -1}"},
    {"wide-register-in-16-bit", "bits 16\nmov eax, 0x12345678\nret", 2, 1, "eax=0x12345678"},
};
/* clang-format on */

static void test_case(const void *data)
{
    const StepCase *wanted = data;
    g_autoptr(PrismRunResult) result = run_recorded(wanted->source, NULL);
    g_assert_cmpuint(prism_trace_length(result->trace), ==, wanted->steps);
    g_autofree char *changes = prism_step_changes(result, wanted->step);
    assert_contains(changes, wanted->changes);
    g_autoptr(PrismHistory) history = prism_history_new(result);
    g_autoptr(PrismStory) story = prism_story_new(history, wanted->step);
    g_autofree char *addresses = prism_story_addresses(story);
    if (wanted->addresses)
        g_assert_cmpstr(addresses, ==, wanted->addresses);
}

static void test_upper_halves(void)
{
    if (!__builtin_cpu_supports("avx2")) {
        g_test_skip("this processor has no AVX2");
        return;
    }
    g_autoptr(PrismRunResult) result = run_recorded("vpcmpeqq ymm3, ymm3, ymm3\nret", NULL);
    g_autofree char *changes = prism_step_changes(result, 1);
    g_assert_cmpstr(changes, ==, "ymm3={-1, -1, -1, -1}");
}

/* Recording these steps takes many times the time allowed. */
static void test_record_limit(void)
{
    for (unsigned limit = 20001; limit <= 20002; limit++) {
        PrismRunOptions options = {.record_limit = limit, .timeout = limit == 20002 ? 0.001 : 0};
        g_autoptr(PrismRunResult) result = run_text("mov ecx, 20000\nloop $\nret", NULL, options, NULL);
        g_assert_cmpint(result->status, ==, PRISM_RUN_RETURNED);
        g_assert_cmpuint(prism_trace_length(result->trace), ==, limit);
        g_assert_cmpint(result->trace_is_whole, ==, limit == 20002);
    }
}

static void test_recording_of_large_writes_ends(void)
{
    const char *source =
        "extern memset\npush rbx\nmov ebx, 12\nagain: mov edi, room\nmov esi, ebx\nmov edx, 4 << 20\n"
        "call memset\ndec ebx\njnz again\npop rbx\nmovzx eax, byte [room]\nret\nsection .bss\nroom: resb 4 << 20";
    g_autoptr(PrismRunResult) result = run_text(source, NULL, (PrismRunOptions){.record_limit = PRISM_MAX_STEPS}, NULL);
    g_assert_cmpint(result->value, ==, 1);
    g_assert_false(result->trace_is_whole);
    uint8_t byte = 0;
    prism_trace_read(result->trace, 6, 0x401000 + 4000000, &byte, 1);
    g_assert_cmpuint(byte, ==, 12);
}

/* A trace gives back, at any step, what a plain copy of the memory held then. */
static void test_random_access(void)
{
    enum {
        SIZE = 100,
        STEPS = 300,
        BASE = 0x1003
    };
    static uint8_t copies[STEPS][SIZE] = {"at the start"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(PrismTrace) trace = prism_trace_new();
    prism_trace_add_memory(trace, BASE, SIZE, copies[0], 12);
    PrismCpu cpu = {0};
    prism_trace_add_step(trace, &cpu, 0);
    for (unsigned step = 1; step < STEPS; step++) {
        memcpy(copies[step], copies[step - 1], SIZE);
        for (int writes = g_rand_int_range(random, 0, 3); writes > 0; writes--) {
            int at = g_rand_int_range(random, 0, SIZE - 20);
            int length = g_rand_int_range(random, 1, 20);
            memset(&copies[step][at], g_rand_int_range(random, 0, 256), length);
            prism_trace_add_write(trace, BASE + at, &copies[step][at], length, PRISM_WRITE_DATA);
        }
        cpu.general[3] = step / 7;
        prism_trace_add_step(trace, &cpu, 0);
    }
    prism_trace_finish(trace);
    for (unsigned step = STEPS; step-- > 0;) {
        uint8_t bytes[SIZE + 5];
        g_assert_cmpuint(prism_trace_read(trace, step, BASE, bytes, sizeof bytes), ==, SIZE);
        g_assert_cmpmem(bytes, SIZE, copies[step], SIZE);
        prism_trace_cpu(trace, step, &cpu);
        g_assert_cmpuint(cpu.general[3], ==, step / 7);
    }
}

static void test_writing_into_code(void)
{
    static const struct {
        const char *source;
        unsigned steps;
    } programs[] = {
        {"bits 16\nmov byte [next + 1], 7\nnext: mov ax, 1\nret", 3},
        {"bits 16\nmov di, next + 1\nmov cx, 2\nxor ax, ax\nrep stosb\nnext: mov ax, 0x101\nadd ax, 7\nret", 8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autoptr(PrismRunResult) result = run_recorded(programs[i].source, NULL);
        g_assert_cmpint(result->value, ==, 7);
        g_assert_cmpuint(prism_trace_length(result->trace), ==, programs[i].steps);
    }
}

/* A small block, a mapped one and a variable of the library. */
static void test_library_addresses_repeat(void)
{
    const char *source =
        "extern malloc, stdout\nmain: push rbx\nmov edi, 16\ncall malloc\nmov rbx, rax\nmov edi, 1 << 20\n"
        "call malloc\nmov rcx, rbx\nmov rdx, [stdout]\npop rbx\nret";
    int usual = personality(0xffffffff);
    if (personality(usual | ADDR_NO_RANDOMIZE) < 0) {
        g_test_skip("this system insists on random addresses");
        return;
    }
    personality(usual);
    g_autoptr(PrismRunResult) first = run_text(source, NULL, (PrismRunOptions){0}, NULL);
    g_autoptr(PrismRunResult) replay = run_recorded(source, NULL);
    g_assert_cmpint(first->status, ==, PRISM_RUN_RETURNED);
    for (unsigned i = PRISM_CPU_AX; i <= PRISM_CPU_DX; i++)
        g_assert_cmphex(first->cpu.general[i], ==, replay->cpu.general[i]);
    g_assert_cmpint(personality(0xffffffff), ==, usual);
}

static void test_long_write_by_the_library(void)
{
    g_autoptr(PrismRunResult) result = run_recorded(
        "extern malloc, memset\nmain: push rbx\nmov edi, 50000\ncall malloc\nmov byte [rax+49999], 1\nmov rdi, rax\n"
        "mov esi, 7\nmov edx, 50000\ncall memset\npop rbx\nret",
        NULL);
    uint8_t last = 0;
    prism_trace_read(result->trace, prism_trace_length(result->trace), result->cpu.general[PRISM_CPU_AX] + 49999, &last,
                     1);
    g_assert_cmpuint(last, ==, 7);
}

void add_step_tests(void)
{
    g_test_add_func("/run/steps/long-write-by-the-library", test_long_write_by_the_library);
    if (PRISM_HAVE_UNICORN)
        g_test_add_func("/run/steps/writing-into-code", test_writing_into_code);
    g_test_add_func("/run/steps/library-addresses-repeat", test_library_addresses_repeat);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/run/steps/", cases[i].name, NULL);
        if (PRISM_HAVE_UNICORN || !g_str_has_prefix(cases[i].source, "bits"))
            g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/run/steps/upper-halves", test_upper_halves);
    g_test_add_func("/run/steps/record-limit", test_record_limit);
    g_test_add_func("/run/steps/recording-of-large-writes-ends", test_recording_of_large_writes_ends);
    g_test_add_func("/run/steps/random-access", test_random_access);
}
