/* Starting a runner and waiting for it. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef enum {
    PRISM_PROCESS_ENDED,
    PRISM_PROCESS_OVERDUE,
    PRISM_PROCESS_CANCELLED,
} PrismProcessEnd;

/* Runs the installed or freshly built program `name`, with an empty environment and `shared` as its standard input.
 * It is killed after `seconds`. When this returns, it is gone. */
bool prism_process_run(const char *name, int shared, double seconds, GCancellable *cancellable, PrismProcessEnd *end,
                       GError **error);
