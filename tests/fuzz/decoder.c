/* Whatever decodes must come back as the same bytes from the text that is printed for it. */
#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/spell.h"
#include "explain/explain.h"
#include "fuzz.h"
#include "text/parser.h"
#include "text/printer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    PrismMode mode = PRISM_MODE_16 << data[0] % 3;
    PrismSyntax syntax = data[0] / 3 % 4;
    prism_explanation_unref(prism_explain(data + 1, size - 1, &(PrismExplainOptions){mode, syntax}));

    PrismInstruction instruction;
    PrismEncoding read, written;
    if (prism_decode(data + 1, size - 1, mode, 0, &instruction, &read) != PRISM_OK ||
        !prism_spell(&instruction, &read, 0))
        return 0;
    g_autofree char *text = prism_instruction_text(&instruction, syntax, mode);
    if (!prism_parse_text(text, syntax, mode, 0, &instruction, NULL, NULL) ||
        prism_encode(&instruction, mode, 0, &written) != PRISM_OK || written.length != read.length ||
        memcmp(written.bytes, read.bytes, read.length) != 0)
        g_assert_cmpstr(text, ==, "a text that gives the bytes it was read from"); /* aborts, so the input is saved */
    return 0;
}
