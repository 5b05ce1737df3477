/* A runner's process. It dies with the thread that started it. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define PRISM_NATIVE_RUNNER "asmprism-runner"
#define PRISM_EMULATING_RUNNER "asmprism-emulator"

typedef struct {
    pid_t id;
    int handle;
} PrismProcess;

/* Starts the installed or freshly built program `name`, with an empty environment and `shared` as its standard input.
 */
bool prism_process_start(PrismProcess *process, const char *name, int shared, GError **error);

/* The same for a child that runs already. */
bool prism_process_adopt(PrismProcess *process, pid_t child, const char *name, GError **error);

/* Returns whether it has ended. Cancelling cuts the wait short. */
bool prism_process_wait(const PrismProcess *process, int milliseconds, GCancellable *cancellable);

/* The processor's time that it has used. */
double prism_process_seconds(const PrismProcess *process);

void prism_process_signal(const PrismProcess *process, int signal);

/* Kills it if need be. When this returns, it is gone. */
void prism_process_end(PrismProcess *process);
