#include "fuzz.h"
#include "program/edit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    PrismDocumentOptions options = {.program = {.for_running = size % 3 == 0, .allow_unknown = size % 5 == 0}};
    g_autoptr(PrismProgram) program = fuzz_open(data, size, "input.asm", &options);
    if (!program || program->architecture != PRISM_ARCHITECTURE_X86 || !fuzz_is_small(program))
        return 0;

    unsigned line = size % program->line_count;
    g_free(prism_edit_with_label(program, line, "label"));
    g_free(prism_edit_set_mode(program, PRISM_MODE_32).text);
    if (!program->error_count) {
        g_free(prism_edit_set_syntax(program, size % 4, NULL));
        g_bytes_unref(prism_output(program, size % 5));
    }
    return 0;
}
