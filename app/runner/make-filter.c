/* Prints the sandbox's system-call filter as a C initializer. Loading libseccomp and compiling the rules on every
 * run would take longer than the run.
 *
 * Whatever is not named here raises SIGSYS. That includes read, write and exit, which the runner then does itself:
 * the process has no descriptors at all. */
#include "sandbox.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define FAILS SCMP_ACT_ERRNO(ENOSYS)
#define DOES_NOTHING SCMP_ACT_ERRNO(0)

static const struct {
    const char *name;
    uint32_t action;
    struct scmp_arg_cmp condition; /* none if its `op` is 0 */
} rules[] = {
    {"rt_sigreturn", SCMP_ACT_ALLOW},
    {"exit_group", SCMP_ACT_ALLOW, {1, SCMP_CMP_EQ, SANDBOX_OWN_CALL}},

    {"brk", SCMP_ACT_ALLOW},
    {"mmap", SCMP_ACT_ALLOW},
    {"munmap", SCMP_ACT_ALLOW},
    {"mremap", SCMP_ACT_ALLOW},
    {"mprotect", SCMP_ACT_ALLOW, {0, SCMP_CMP_GT, UINT32_MAX}}, /* the program's code lies below */
    {"mprotect", SCMP_ACT_ALLOW, {3, SCMP_CMP_EQ, SANDBOX_OWN_CALL}},

    {"clock_gettime", SCMP_ACT_ALLOW, {0, SCMP_CMP_LT, 16}}, /* other numbers name the clocks of other processes */
    {"gettimeofday", SCMP_ACT_ALLOW},
    {"getpid", SCMP_ACT_ALLOW},
    {"gettid", SCMP_ACT_ALLOW},

    /* The C library tries these, and does without them. */
    {"fstat", FAILS},      /* stdio */
    {"newfstatat", FAILS}, /* stdio */
    {"ioctl", FAILS},      /* isatty */
    {"lseek", SCMP_ACT_ERRNO(ESPIPE)},
    {"dup", FAILS},       /* perror */
    {"sysinfo", FAILS},   /* qsort */
    {"getrandom", FAILS}, /* malloc */
    {"madvise", FAILS},   /* free */
    {"close", DOES_NOTHING},
    {"futex", DOES_NOTHING},          /* there is no other thread to wake */
    {"rt_sigprocmask", DOES_NOTHING}, /* abort and longjmp; the timer stays unmasked */
};

static bool export_rules(FILE *file)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_TRAP);
    /* Otherwise int 0x80 would kill without a report. */
    bool done = filter && seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_TRAP) == 0;
    for (size_t i = 0; done && i < sizeof rules / sizeof *rules; i++) {
        done = seccomp_rule_add_array(filter, rules[i].action, seccomp_syscall_resolve_name(rules[i].name),
                                      rules[i].condition.op != 0, &rules[i].condition) == 0;
    }
    done = done && seccomp_export_bpf(filter, fileno(file)) == 0;
    seccomp_release(filter);
    return done;
}

int main(void)
{
    FILE *file = tmpfile();
    if (!file || !export_rules(file)) {
        fputs("make-filter: the filter could not be compiled\n", stderr);
        return EXIT_FAILURE;
    }
    /* Linux tries a new filter on every call's number, to cache what it allows, which takes as long as a short run.
     * It gives up at once on a filter that first loads anything else. */
    printf("{%#x, 0, 0, %#zx},\n", BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, instruction_pointer));
    rewind(file);
    for (struct sock_filter step; fread(&step, sizeof step, 1, file) == 1;)
        printf("{%#x, %u, %u, %#x},\n", step.code, step.jt, step.jf, step.k);
    return fclose(file) == 0 && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
