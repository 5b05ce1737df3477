#include "document/run.h"

#include "y86/run.h"

PrismRunResult *prism_document_run(const PrismProgram *program, const PrismRunOptions *options,
                                   GCancellable *cancellable)
{
    bool is_y86 = program->architecture == PRISM_ARCHITECTURE_Y86;
    return (is_y86 ? prism_y86_run : prism_run)(program, options, cancellable);
}
