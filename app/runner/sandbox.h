/* The limits and the system-call filter that a runner puts on itself. */
#pragma once

#include <signal.h>

/* The runner passes this as an extra argument, where it makes a call that it catches from the program: exit_group,
 * to report the registers, and mprotect. It is no secret: code that uses it only spoils its own report. */
#define SANDBOX_OWN_CALL 0x65786974

/* Sends faults, refused system calls, SIGTERM and a regular SIGALRM to `handler`, on a stack of its own; limits
 * memory; and sets the filter. If any of that fails, it reports so and exits. */
void sandbox_enter(void (*handler)(int signal, siginfo_t *info, void *context));
