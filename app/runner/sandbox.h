/* The limits and the system-call filter that a runner puts on itself. */
#pragma once

#include <signal.h>
#include <stdnoreturn.h>

/* The filter lets exit_group through only with this as a second argument. A program's own exit is caught instead, so
 * that its registers can be reported. It is no secret: code that uses it just ends without a report. */
#define SANDBOX_EXIT_MARK 0x65786974

/* Dies when the thread that started it does. */
void sandbox_follow_parent(pid_t parent);

/* Sends faults, refused system calls, SIGTERM and a regular SIGALRM to `handler`, on a stack of its own; limits
 * memory; and sets the filter. If any of that fails, it reports so and exits. */
void sandbox_enter(void (*handler)(int signal, siginfo_t *info, void *context));

noreturn void sandbox_exit(void);
