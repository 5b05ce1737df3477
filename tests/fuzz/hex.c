/* Bytes that are pasted must be the bytes of the program that they become. */
#include "formats/hex.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!g_utf8_validate_len((const char *)data, size, NULL))
        return 0;
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(PrismDiagnostic) refusal = {0};
    uint64_t address = 0;
    prism_hex_recognize(text, -1);
    g_autoptr(GByteArray) bytes = prism_hex_read(text, -1, &address, &refusal);
    g_assert_true(bytes || refusal.message);

    g_autoptr(PrismProgram) program = fuzz_open(data, size, "input.hex", &(PrismDocumentOptions){.as_bytes = true});
    if (bytes && bytes->len && program && !prism_listing_recognize(text) &&
        program->architecture == PRISM_ARCHITECTURE_X86) {
        g_assert_cmpuint(program->error_count, ==, 0);
        g_assert_cmpmem(program->sections[0].bytes, program->sections[0].size, bytes->data, bytes->len);
    }
    return 0;
}
