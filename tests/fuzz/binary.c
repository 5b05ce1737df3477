/* A binary is refused or can be asked anything, and its code becomes a program. Its seeds come from make-samples. */
#include "../core/binary/probe.h"
#include "formats/compiled/compiled.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(GBytes) contents = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(PrismBinary) binary = prism_compiled_read(contents, 0, &error);
    g_assert_true(!binary != !error);
    if (!binary)
        return 0;
    probe_binary(binary);

    unsigned count;
    const PrismBinaryFunction *functions = prism_binary_functions(binary, &count);
    PrismProgram *program =
        fuzz_open(data, size, "input", &(PrismDocumentOptions){.symbol = count ? functions[size % count].name : NULL});
    g_clear_pointer(&program, prism_program_unref);
    return 0;
}
