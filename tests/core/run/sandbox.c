/* The sandbox and the limits, tried against this test's own files and process. */
#include "running.h"

#include "config.h"
#include "run/steps/step.h"
#include "state/frames.h"
#include "state/index.h"
#include "state/story.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define RETURNS PRISM_RUN_RETURNED
#define BLOCKED PRISM_RUN_BLOCKED
#define FAULT PRISM_RUN_FAULT
#define NATIVE .native_only = true
#define CALL(name) "mov eax, SYS_" name "\nsyscall\nret"

/* clang-format off */
static const RunCase cases[] = {
    {"socket", CALL("socket"), BLOCKED, 0, 2, "socket (41)"},
    {"fork", CALL("fork"), BLOCKED, 0, 2, "fork"},
    {"execve", CALL("execve"), BLOCKED, 0, 2, "execve"},
    {"setitimer", CALL("setitimer"), BLOCKED, 0, 2, "setitimer"},
    {"setrlimit", CALL("setrlimit"), BLOCKED, 0, 2, "setrlimit"},
    {"prctl", CALL("prctl"), BLOCKED, 0, 2, "prctl"},
    {"int-80h", "mov rax, 2\nint 0x80\nret", BLOCKED, 0, 2, "fork (2)"},
    {"huge-number", "mov eax, 0x7fffffff\nsyscall\nret", BLOCKED, 0, 2, "no system call"},
    {"x32-getpid", "mov eax, 0x40000027\nsyscall\nret", BLOCKED, 0, 2},
    {"no-environment", "extern environ\nmov rax, [rel environ]\nmov rax, [rax]\nret", RETURNS, 0, NATIVE},
    {"no-descriptor-to-map", "xor edi, edi\nmov esi, 4096\nmov edx, 1\nmov r10d, 1\nxor r8d, r8d\nxor r9d, r9d\n" CALL("mmap"), RETURNS, -EBADF, .note = "EBADF"},

    {"memory-below-the-limit", "extern malloc\npush rax\nmov edi, 250 << 20\ncall malloc\npop rcx\nneg rax\nsbb rax, rax\nret", RETURNS, -1, NATIVE},
    {"break-past-the-limit", "mov eax, SYS_brk\nsyscall\nmov rdx, rax\nlea rdi, [rax+(257 << 20)]\nmov eax, SYS_brk\nsyscall\nsub rax, rdx\nret", RETURNS, 0},
    {"memory-past-the-limit", "extern malloc\nmov edi, 257 << 20\njmp malloc", RETURNS, 0},
    {"output-at-the-limit", "mov edi, 1\nmov esi, room\nmov edx, 1 << 20\n" CALL("write") "\nsection .bss\nroom: resb 2 << 20", RETURNS, 1 << 20},
    {"output-past-the-limit", "mov edi, 1\nmov esi, room\nmov edx, 1000\nagain: mov eax, 1\nsyscall\njmp again\nsection .bss\nroom: resb 1000", BLOCKED, 0, 5, "1 MiB"},
    {"masked-timer", "push -1\nxor edi, edi\nmov rsi, rsp\nxor edx, edx\nmov r10d, 8\nmov eax, SYS_rt_sigprocmask\nsyscall\njmp $", PRISM_RUN_TIMEOUT, 0, 8, .timeout = 0.05, NATIVE},

    {"changed-fs", "mov eax, ss\nmov fs, eax\nnop\nud2", FAULT, 0, 4, NATIVE},
    {"alignment-check", "pushf\nor dword [rsp], 1 << 18\npopf\nnop\nmov eax, [rsp+1]\nret", FAULT, 0, 5, "AC flag", NATIVE},
    {"direction-flag", "std\nmov edi, 1\nlea esi, [text]\nmov edx, 2\n" CALL("write") "\ntext: db 'ab', 0, 0", RETURNS, 2, .output = "ab"},
    {"thread-data-overwritten", "mov rdi, [fs:0]\nmov al, 0x55\nmov ecx, 0x940\nrep stosb\nud2", FAULT, 0, 5, NATIVE},
};
/* clang-format on */

static void assert_no_child(void)
{
    g_assert_cmpint(waitpid(-1, NULL, WNOHANG), ==, -1);
    g_assert_cmpint(errno, ==, ECHILD);
}

static void assert_untouched(const char *path)
{
    g_autofree char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, "precious");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(g_dir_read_name(entries));
    g_assert_null(g_dir_read_name(entries));
}

static void test_files_are_out_of_reach(void)
{
    static const char *const attempts[] = {
        CALL("unlink"),
        CALL("truncate"),
        CALL("creat"),
        CALL("open"),
        CALL("chmod"),
        "extern fopen\nmov esi, mode\npush rax\ncall fopen\nmode: db 'w', 0, 0",
        "extern remove\npush rax\ncall remove",
    };
    g_autofree char *path = support_write("scratch", "precious", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        g_autofree char *source =
            g_strdup_printf("mov edi, path\n%s\nsection .data\npath: db '%s', 0", attempts[i], path);
        g_autoptr(PrismRunResult) result = run_text(source, NULL, (PrismRunOptions){0}, NULL);
        g_assert_cmpint(result->status, ==, BLOCKED);
        g_assert_cmpuint(result->line, >, 1);
        assert_untouched(path);
    }
}

/* Signal 0 only asks whether this process is there. */
static void test_caller_is_out_of_reach(void)
{
    g_autofree char *call = g_strdup_printf("--arg %d --arg 0", getpid());
    g_autoptr(PrismRunResult) result = run_text(CALL("kill"), call, (PrismRunOptions){0}, NULL);
    g_assert_cmpint(result->status, ==, BLOCKED);
}

static void test_nothing_runs_without_the_filter(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
        g_test_trap_assert_passed();
        return;
    }
    /* As on a kernel that has no seccomp. */
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1, SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP));
    g_assert_cmpint(seccomp_load(filter), ==, 0);
    seccomp_release(filter);
    for (int emulate = 0; emulate <= PRISM_HAVE_UNICORN; emulate++) {
        g_autoptr(PrismRunResult) result = run_text("ret", NULL, (PrismRunOptions){.emulate = emulate}, NULL);
        g_assert_cmpint(result->status, ==, PRISM_RUN_REFUSED);
        assert_contains(result->message, "sandbox could not be set up");
    }
}

/* rt_sigreturn loads a signal mask from the stack, and so can silence the runner's timer. */
static void test_deadline(void)
{
    const char *source =
        "sub rsp, 1024\nmov [rsp+160], rsp\nmov qword [rsp+168], spin\nmov [rsp+184], cs\n"
        "mov [rsp+190], ss\nmov qword [rsp+296], -1\nmov eax, SYS_rt_sigreturn\nsyscall\nspin: jmp spin";
    g_autoptr(PrismRunResult) result =
        run_text(source, NULL, (PrismRunOptions){.timeout = 0.05, .record_limit = 1}, NULL);
    g_assert_cmpint(result->status, ==, PRISM_RUN_TIMEOUT);
    g_assert_cmpuint(result->line, ==, 0);
    assert_no_child();
}

/* The first child of a thread, once it is inside the sandbox; or 0. */
static pid_t sandboxed_child(pid_t process, pid_t thread)
{
    g_autofree char *list = g_strdup_printf("/proc/%d/task/%d/children", process, thread);
    g_autofree char *children = NULL;
    g_assert_true(g_file_get_contents(list, &children, NULL, NULL));
    pid_t child = (pid_t)strtol(children, NULL, 10);
    g_autofree char *path = g_strdup_printf("/proc/%d/status", child);
    g_autofree char *status = NULL;
    /* A container has a filter of its own, but only the runner catches SIGSYS. */
    const char *caught = g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "SigCgt:") : NULL;
    return caught && strtoull(caught + 7, NULL, 16) >> (SIGSYS - 1) & 1 && strstr(status, "Name:\tasmprism-runner") &&
                   strstr(status, "Seccomp:\t2")
               ? child
               : 0;
}

static pid_t wait_for_runner(pid_t process)
{
    pid_t runner = 0;
    while (!(runner = sandboxed_child(process, process)))
        g_usleep(1000);
    return runner;
}

static void *cancel_when_running(void *cancellable)
{
    wait_for_runner(getpid());
    g_cancellable_cancel(cancellable);
    return NULL;
}

static void test_stop(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    GThread *thread = g_thread_new(NULL, cancel_when_running, cancellable);
    g_autoptr(PrismRunResult) result = run_text("jmp $", NULL, (PrismRunOptions){0}, cancellable);
    g_thread_join(thread);
    g_assert_cmpint(result->status, ==, PRISM_RUN_STOPPED);
    assert_no_child();
}

static void *hold_up_runner(void *data)
{
    pid_t runner = wait_for_runner(getpid());
    kill(runner, SIGSTOP);
    g_usleep(G_USEC_PER_SEC / 2);
    kill(runner, SIGCONT);
    return NULL;
}

/* It works for 0.15 s by its own clock, and is kept from the processor for longer than its limit. */
static void test_busy_machine(void)
{
    static const char source[] = "again: mov edi, 2\nlea rsi, [rsp-16]\nmov eax, SYS_clock_gettime\nsyscall\n"
                                 "cmp qword [rsp-8], 150000000\njb again\nret";
    GThread *rival = g_thread_new(NULL, hold_up_runner, NULL);
    g_autoptr(PrismRunResult) result =
        run_text(source, NULL, (PrismRunOptions){.timeout = 0.4, .record_limit = 1}, NULL);
    g_thread_join(rival);
    g_assert_cmpint(result->status, ==, PRISM_RUN_RETURNED);
}

static void test_dies_with_its_parent(void)
{
    g_assert_no_errno(prctl(PR_SET_CHILD_SUBREAPER, 1));
    g_autofree char *path = support_write("spin.asm", "jmp $\n", -1);
    const char *argv[] = {g_getenv("ASMPRISM_CLI"), "run", "--timeout", "200", path, NULL};
    GPid parent = 0;
    g_assert_true(g_spawn_async(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &parent, NULL));
    pid_t runner = wait_for_runner(parent);
    kill(parent, SIGKILL);
    int status = 0;
    g_assert_cmpint(waitpid(parent, NULL, 0), ==, parent);
    g_assert_cmpint(waitpid(runner, &status, 0), ==, runner);
    g_assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

static char *random_program(GRand *random, int bits)
{
    GString *source = g_string_new(NULL);
    g_string_printf(source, "bits %d\n", bits);
    /* With nothing but null pointers, almost every program would end at its first instruction. */
    if (bits == 64 && g_rand_boolean(random))
        g_string_append(
            source,
            "mov rax, rsp\nmov rbx, rsp\nmov rcx, rsp\nmov rdx, rsp\nmov rsi, rsp\nmov rdi, rsp\nmov rbp, rsp\n");
    for (int count = g_rand_int_range(random, 1, 64); count > 0; count--)
        g_string_append_printf(source, "db %d\n", g_rand_int_range(random, 0, 256));
    return g_string_free(source, FALSE);
}

/* 10,000 runs with "-m thorough". */
static void test_random_bytes(void)
{
    g_autofree char *path = support_write("scratch", "precious", -1);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *before = g_get_current_dir();
    g_assert_no_errno(g_chdir(folder));
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (unsigned i = 0; i < (g_test_thorough() ? 10000 : 300); i++) {
        g_autofree char *source = random_program(random, i % 10 > 1 || !PRISM_HAVE_UNICORN ? 64 : i % 2 ? 32 : 16);
        g_autoptr(PrismRunResult) result = run_text(source, NULL, (PrismRunOptions){.timeout = 0.02}, NULL);
        g_assert_cmpint(result->status, <, PRISM_RUN_STOPPED);
        g_assert_true(g_utf8_validate(result->message, -1, NULL));
        unsigned last = prism_trace_length(result->trace);
        g_free(prism_step_changes(result, last));
        g_autoptr(PrismHistory) history = prism_history_new(result);
        prism_story_free(prism_story_new(history, last));
        g_ptr_array_unref(prism_stack_at(history, last, NULL));
    }
    assert_no_child();
    assert_untouched(path);
    g_assert_no_errno(g_chdir(before));
}

void add_sandbox_tests(void)
{
    add_run_cases("/run/sandbox", cases, G_N_ELEMENTS(cases));
    g_test_add_func("/run/sandbox/files-are-out-of-reach", test_files_are_out_of_reach);
    g_test_add_func("/run/sandbox/caller-is-out-of-reach", test_caller_is_out_of_reach);
    g_test_add_func("/run/sandbox/nothing-runs-without-the-filter", test_nothing_runs_without_the_filter);
    g_test_add_func("/run/sandbox/deadline", test_deadline);
    g_test_add_func("/run/sandbox/busy-machine", test_busy_machine);
    g_test_add_func("/run/sandbox/stop", test_stop);
    g_test_add_func("/run/sandbox/dies-with-its-parent", test_dies_with_its_parent);
    g_test_add_func("/run/sandbox/random-bytes", test_random_bytes);
}
