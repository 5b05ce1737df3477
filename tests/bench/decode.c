#include "codec/decode.h"
#include "bench.h"

#include <Zydis/Zydis.h>

typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t instructions;
} Code;

static void decode_ours(void *data)
{
    Code *code = data;
    PrismInstruction instruction;
    PrismEncoding encoding;
    PrismField fields[PRISM_MAX_LENGTH];
    code->instructions = 0;
    for (size_t at = 0; at < code->size; code->instructions++) {
        bool is_good =
            prism_decode(code->bytes + at, code->size - at, PRISM_MODE_64, at, &instruction, &encoding) == PRISM_OK;
        if (is_good)
            prism_encoding_fields(&encoding, fields);
        at += is_good ? encoding.length : 1;
    }
}

static void decode_zydis(void *data)
{
    Code *code = data;
    ZydisDecoder decoder;
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    ZydisInstructionSegments segments;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    for (size_t at = 0; at < code->size;) {
        bool is_good =
            ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, code->bytes + at, code->size - at, &instruction, operands));
        if (is_good)
            ZydisGetInstructionSegments(&instruction, &segments);
        at += is_good ? instruction.length : 1;
    }
}

void bench_decode(void)
{
    static const char *const libraries[] = {"libc.so.6", "libm.so.6", "libcapstone.so.4", "libgtk-4.so.1"};
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        Code code;
        g_autofree char *work = g_strdup_printf("Decode %s into operands and fields, each", libraries[i]);
        if (!g_file_get_contents(bench_text_section(libraries[i]), (char **)&code.bytes, &code.size, NULL))
            g_error("cannot read %s", libraries[i]);
        decode_ours(&code);
        bench_compare(work, (double)code.instructions, (Contender){NULL, decode_ours, &code},
                      (Contender){"Zydis", decode_zydis, &code}, 4);
        g_free(code.bytes);
    }
}
