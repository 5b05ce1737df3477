#include "sandbox.h"

#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#define TICK_MICROSECONDS 10000

static struct sock_filter filter[] = {
#include "filter.inc"
};

static void require(bool done)
{
    if (!done)
        runner_refuse(PRISM_END_NO_SANDBOX, errno);
}

static void catch_signals(void (*handler)(int, siginfo_t *, void *))
{
    static char stack[256 << 10];
    require(sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL) == 0);

    /* Faults stay unblocked, since the handler tries addresses that the program gave it. */
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGALRM);
    sigaddset(&action.sa_mask, SIGTERM);
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS, SIGALRM, SIGTERM};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        require(sigaction(signals[i], &action, NULL) == 0);

    struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    require(setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL) == 0);
}

/* The limit comes on top of what is mapped already: the emulator alone reserves 1 GiB. */
static void limit_memory(void)
{
    char pages[32] = "";
    int file = open("/proc/self/statm", O_RDONLY);
    require(file >= 0 && read(file, pages, sizeof pages - 1) > 0);
    close(file);

    struct rlimit limit;
    require(getrlimit(RLIMIT_AS, &limit) == 0);
    rlim_t wanted = strtoull(pages, NULL, 10) * getpagesize() + PRISM_MAX_RUN_MEMORY;
    limit.rlim_cur = limit.rlim_max = wanted < limit.rlim_cur ? wanted : limit.rlim_cur;
    require(setrlimit(RLIMIT_AS, &limit) == 0);
}

void sandbox_enter(void (*handler)(int, siginfo_t *, void *))
{
    limit_memory();
    catch_signals(handler);
    require(prctl(PR_SET_DUMPABLE, 0) == 0); /* no core file */
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    require(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0);
}
