/* Each mistake is found on its line, and its right twin, or the idiom that looks like it, gets no note. */
#include "config.h"
#include "running.h"

typedef struct {
    const char *name;
    const char *source;
    const char *says; /* a pattern for the message and the notes; NULL: there is no note */
} Case;

#define START "global _start\n_start:\n"
#define EXIT "mov eax, 60\nxor edi, edi\nsyscall\n"
#define MAIN "extern printf, puts, scanf\nglobal main\nmain: push rbx\n"
#define LEAVE_MAIN "xor eax, eax\npop rbx\nret\nsection .data\n"
#define EXE ".model small\n.stack 64\n.data\ntext db 'Hi$'\n.code\ngo:\n"
#define LOAD_DS "mov ax, @data\nmov ds, ax\n"
#define END_EXE "mov ax, 4c00h\nint 21h\nend go\n"
#define LONG_LOOP "mov r12d, 100000\nwait_: dec r12d\njnz wait_\n"

static const Case cases[] = {
    {"call/value-for-address", START "mov eax, 1\nmov edi, 1\nmov esi, '7'\nmov edx, 1\nsyscall\n" EXIT,
     "Line 7: write failed with EFAULT: rsi is 0x37"},
    {"call/late", START LONG_LOOP "mov eax, 1\nmov edi, 1\nmov esi, 7\nmov edx, 1\nsyscall\n" EXIT,
     "Line 10: write failed with EFAULT"},
    {"call/descriptor", START "mov eax, 1\nmov edi, 9\nmov rsi, rsp\nmov edx, 1\nsyscall\n" EXIT,
     "Line 7: write failed with EBADF: rdi is 9"},
    {"call/other", START "mov eax, 228\nmov edi, 999\nmov rsi, rsp\nsyscall\n" EXIT,
     "Line 6: clock_gettime failed with EINVAL"},
    {"call/32-bit", "bits 32\n" START "mov eax, 4\nmov ebx, 1\nmov ecx, 65\nmov edx, 1\nint 80h\nmov eax, 1\nint 80h\n",
     "Line 8: write failed with EFAULT: ecx is 0x41"},
    {"exit/cut", START "mov eax, 60\nmov edi, 450\nsyscall\n", "Line 5: .*450 became 194"},
    {"exit/whole", START "mov eax, 60\nmov edi, 255\nsyscall\n"},

    {"destroyed/loop-around-puts",
     MAIN "mov ecx, 3\nagain: mov edi, text\ncall puts\ndec ecx\njs $+2\n" LEAVE_MAIN "text: db 0\n",
     "Line 7: This uses rcx, which the call on line 6"},
    {"destroyed/saved",
     MAIN "mov ecx, 3\nagain: push rcx\npush rcx\nmov edi, text\ncall puts\npop rcx\npop rcx\nloop again\n" LEAVE_MAIN
          "text: db 0\n"},
    {"destroyed/argument",
     MAIN "mov edi, text\nmov esi, 1\nxor eax, eax\ncall printf\nmov edi, text\nxor eax, eax\ncall printf\n" LEAVE_MAIN
          "text: db '%d', 0\n",
     "Line 10: This uses rsi, which the call on line 7"},
    {"destroyed/only-copied", MAIN
     "mov edi, text\ncall puts\npush rcx\npop rdx\nmov dl, 1\ntest dl, dl\njz $+2\nsub esi, esi\njz $+2\n" LEAVE_MAIN
     "text: db 0\n"},
    {"destroyed/syscall", START "mov ecx, 3\nmov eax, 39\nsyscall\nloop $+2\n" EXIT,
     "Line 6: This uses rcx, which the syscall on line 5"},
    {"destroyed/own-function", "mov ecx, 3\nagain: call f\nloop again\nret\nf: mov ecx, 1\nret\n",
     "Line 3: loop counts in rcx, but the function that line 2 calls has changed it, on line 5"},
    {"destroyed/count-returned", "call f\nagain: loop again\nret\nf: mov ecx, 2\nret\n"},

    {"division/no-cdq", "mov eax, -60\nmov ebx, 4\nidiv ebx\nret\n", "Line 3: .*4294967236 and not -60.*cdq"},
    {"division/zeroed-for-negative", "mov rax, -60\nxor edx, edx\nmov ecx, 4\nidiv rcx\nret\n",
     "Line 4: .*line 2.*18446744073709551556 and not -60.*cqo"},
    {"division/by-luck", "mov eax, 60\nmov ecx, 4\ndiv ecx\nret\n", "Line 3: .*nothing has set edx"},
    {"division/remainder", "mov eax, 123\nxor edx, edx\nmov ecx, 10\ndiv ecx\ndiv ecx\nret\n",
     "Line 5: .*line 4.*12884901900 and not 12"},
    {"division/digit-left", "mov eax, 123\nxor edx, edx\nmov ecx, 10\ndiv ecx\nadd dl, '0'\ndiv ecx\nret\n",
     "does not fit eax.\nLine 6: .*line 5"},
    {"division/too-large", "mov eax, 1000\nmov cl, 2\ndiv cl\nret\n", "ax, which is 1000, by 2.*does not fit al.\n$"},
    {"division/late-zero", LONG_LOOP "mov eax, -7\ncdq\nidiv r12d\nret\n", "idiv divided -7 by zero"},
    {"division/long", "mov eax, 7\nxor edx, edx\nmov ecx, 10\ndiv ecx\nmov eax, 5\ndiv ecx\nret\n"},
    {"division/product", "mov eax, -1\nmov ecx, 1000\nmul ecx\ndiv ecx\nret\n"},
    {"division/wide-constant", "mov edx, 1\nmov eax, 0\nmov ecx, 10\ndiv ecx\nret\n"},
    {"division/extended", "mov eax, -60\ncdq\nmov ecx, 4\nidiv ecx\nret\n"},

    {"slot/never-written", "sub rsp, 8\nmov eax, [rsp]\nadd eax, 1\nadd rsp, 8\nret\n",
     "Line 2: This reads a stack slot"},
    {"slot/of-an-earlier-call",
     "call f\ncall g\nret\nf: push 1\npop rax\nret\ng: sub rsp, 8\ncmp dword [rsp], 1\nje $+2\nadd rsp, 8\nret\n",
     "Line 8: This reads a stack slot.*line 9"},
    {"slot/written-with-zero", "mov dword [rsp-8], 0\nmov eax, [rsp-8]\nret\n"},
    {"slot/padding-copied", "mov byte [rsp-8], 1\nmov rax, [rsp-8]\nmovzx eax, al\nret\n"},
    {"slot/stored-by-string", "lea rdi, [rsp-32]\nmov ecx, 32\nxor eax, eax\nrep stosb\nmov eax, [rsp-8]\nret\n"},
    {"slot/filled-by-a-call",
     "lea rsi, [rsp-16]\nmov eax, 228\nxor edi, edi\nsyscall\ncmp byte [rsp-9], 0\nje $+2\nret\n"},

    {"ret/push-left", "call f\nret\nf: push rbp\nmov eax, 1\npush rax\npop rax\nret\n",
     "what line 3 put on the stack.*8 bytes"},
    {"ret/room-left", "sub rsp, 24\nret\n", "line 1.*24 bytes"},
    {"ret/overwritten", "mov qword [rsp], 5\nret\n", "line 1 wrote over"},
    {"ret/as-jump", "lea rax, [rel there]\npush rax\nret\nthere: ret\n"},

    {"string/runs-into-the-next", MAIN "mov edi, one\ncall puts\n" LEAVE_MAIN "one: db 'One'\ntwo: db 'Two', 0\n",
     "Line 10: This string has no 0 at its end, so puts, called on line 5"},
    {"string/format", MAIN "mov edi, one\nxor eax, eax\ncall printf\n" LEAVE_MAIN "one: db 'One'\n",
     "Line 11: .*printf"},
    {"string/shares-its-end", MAIN "mov edi, one\ncall puts\n" LEAVE_MAIN "one: db 'One'\nend_: db 13, 10, 0\n"},
    {"string/with-precision", MAIN "mov edi, format\nmov esi, one\nxor eax, eax\ncall printf\n" LEAVE_MAIN
                                   "format: db '%.3s', 0\none: db 'One'\n"},

    {"printf/float",
     MAIN "movss xmm0, [x]\nmov edi, format\nmov eax, 1\ncall printf\n" LEAVE_MAIN "x: dd 1.5\nformat: db '%f', 0\n",
     "Line 7: .*line 4 left a float in xmm0"},
    {"printf/as-on-windows", MAIN "mov ecx, format\nxor eax, eax\ncall printf\n" LEAVE_MAIN "format: db 'a', 0\n",
     "Line 6: printf takes its first argument in rdi, but line 4 put an address in rcx"},
    {"printf/address-in-rcx-too",
     MAIN "mov ecx, format\nmov edi, format\nxor eax, eax\ncall printf\n" LEAVE_MAIN "format: db 'a', 0\n"},
    {"printf/no-al",
     MAIN "cvtss2sd xmm0, [x]\nmov edi, format\nxor eax, eax\ncall printf\n" LEAVE_MAIN
          "x: dd 1.5\nformat: db '%f', 0\n",
     "Line 7: al must tell printf"},
    {"printf/double",
     MAIN "cvtss2sd xmm0, [x]\nmov edi, format\nmov al, 1\ncall printf\n" LEAVE_MAIN "x: dd 1.5\nformat: db '%f', 0\n"},

    {"segment/ds-for-a-variable", EXE "mov al, text\n" END_EXE, "Line 7: This goes through ds"},
    {"segment/ds-for-dos", EXE "mov dx, offset text\nmov ah, 9\nint 21h\n" END_EXE, "Line 9: This goes through ds"},
    {"segment/es", EXE LOAD_DS "lea di, text\nstosb\n" END_EXE, "Line 10: This goes through es"},
    {"segment/command-line", EXE "mov si, 80h\nlodsb\n" END_EXE},
    {"segment/loaded", EXE LOAD_DS "mov dx, offset text\nmov ah, 9\nint 21h\n" END_EXE},
    {"data/at-the-start", "org 100h\ntext: db 'AB@'\nret\n", "Line 2: This data is run"},
    {"ret/as-far-jump", "org 100h\nmov word [200h], 20cdh\npush cs\npush 200h\nretf\n"},
    {"data/jumped-over", "org 100h\njmp go\ntext: db 'AB@'\ngo: ret\n"},
};

static void test_finding(const void *data)
{
    const Case *wanted = data;
    g_autoptr(PrismRunResult) result = run_text(wanted->source, NULL, (PrismRunOptions){}, NULL);
    if (!PRISM_HAVE_UNICORN && result->engine == PRISM_ENGINE_EMULATOR) {
        g_test_skip("built without the emulator");
        return;
    }
    g_autoptr(GString) said = g_string_new(result->message);
    g_string_append_c(said, '\n');
    for (unsigned i = 0; i < result->notes->len; i++)
        g_string_append_printf(said, "%s\n", (const char *)result->notes->pdata[i]);
    g_test_message("%s", said->str);
    g_assert_cmpint(result->status, !=, PRISM_RUN_REFUSED);
    if (wanted->says ? !g_regex_match_simple(wanted->says, said->str, 0, 0)
                     : result->notes->len || !prism_run_ended_well(result))
        g_test_fail_printf("wanted %s", wanted->says ? wanted->says : "a good end without notes");
}

void add_finding_tests(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/run/findings/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_finding);
    }
}
