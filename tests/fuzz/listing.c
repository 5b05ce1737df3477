/* A listing with names is refused with a message, or becomes a program. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    PrismDocumentOptions options = {.program.syntax = size % PRISM_SYNTAX_GNU_INTEL, .as_bytes = true};
    PrismProgram *program = fuzz_open(data, size, "listing.txt", &options);
    g_clear_pointer(&program, prism_program_unref);
    return 0;
}
