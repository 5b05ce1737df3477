#include "document/run.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(PrismProgram) program = fuzz_open(data, size, "input.yo", &(PrismDocumentOptions){0});
    if (!program || program->error_count || program->architecture != PRISM_ARCHITECTURE_Y86)
        return 0;
    prism_run_result_unref(prism_document_run(program, &(PrismRunOptions){&(PrismCall){0}, .timeout = 0.001}, NULL));
    return 0;
}
