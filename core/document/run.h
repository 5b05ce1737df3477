/* Runs any program, x86 or Y86. */
#pragma once

#include "run/run.h"

/* As prism_run(). */
PrismRunResult *prism_document_run(const PrismProgram *program, const PrismRunOptions *options,
                                   GCancellable *cancellable);
