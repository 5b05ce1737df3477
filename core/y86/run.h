/* Runs a Y86 program in the interpreter. */
#pragma once

#include "run/run.h"

/* As prism_run(). The program starts at address 0, in its own dialect. */
PrismRunResult *prism_y86_run(const PrismProgram *program, const PrismRunOptions *options, GCancellable *cancellable);
