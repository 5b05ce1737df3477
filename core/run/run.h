/* Runs an x86 program in the sandbox. */
#pragma once

#include "program/program.h"
#include "run/options.h"
#include "run/result.h"

#include <gio/gio.h>

/* Blocks until the run ends, on any thread. There is always a result: what keeps a program from running gives
 * PRISM_RUN_REFUSED, and cancelling gives PRISM_RUN_STOPPED. */
PrismRunResult *prism_run(const PrismProgram *program, const PrismRunOptions *options, GCancellable *cancellable);
