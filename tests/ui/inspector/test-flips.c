/* Flips each bit of one sample of every form, by the same edit of the text that the window makes. */
#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/spell.h"
#include "document/explain.h"
#include "sampler.h"
#include "support/support.h"

static PrismProgram *assemble(const char *line, PrismMode mode)
{
    g_autofree char *text = g_strdup_printf("bits %d\norg %d\n%s", mode, SAMPLER_ADDRESS, line);
    return prism_program_assemble(text, -1, NULL);
}

/* Whether the bytes are one instruction that the encoder can be asked for. */
static bool has_spelling(const uint8_t *bytes, size_t length, PrismMode mode)
{
    PrismInstruction instruction;
    PrismEncoding encoding;
    return prism_decode(bytes, length, mode, SAMPLER_ADDRESS, &instruction, &encoding) == PRISM_OK &&
           encoding.length == length && prism_spell(&instruction, &encoding, SAMPLER_ADDRESS);
}

/* The program whose third line has been rewritten to give the bytes. */
static PrismProgram *rewrite(const PrismProgram *program, const uint8_t *bytes, size_t length)
{
    g_autofree char *line = prism_document_line_with_bytes(program, 2, bytes, length);
    PrismProgram *changed = assemble(line, program->mode);
    const PrismSection *code = &changed->sections[0];
    bool is_exact = changed->error_count == 0 && code->size == length && memcmp(code->bytes, bytes, length) == 0;
    bool is_instruction = changed->lines[2].kind == PRISM_LINE_INSTRUCTION;
    if (!is_exact || (!is_instruction && has_spelling(bytes, length, program->mode))) {
        g_autofree char *hex = support_hex(bytes, length);
        g_test_fail();
        g_test_message("%s in %d-bit mode became: %s", hex, program->mode, line);
    }
    return changed;
}

static void test_every_form(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (unsigned i = 0; i < PRISM_FORM_COUNT; i++) {
        const PrismForm *form = &prism_forms[i];
        PrismMode mode;
        do
            mode = PRISM_MODE_16 << g_rand_int_range(random, 0, 3);
        while (!(form->modes & mode));
        PrismInstruction instruction = sampler_instruction(random, form, mode);
        PrismEncoding sample;
        g_assert_cmpint(prism_encode_as(&instruction, form, mode, SAMPLER_ADDRESS, &sample), ==, PRISM_OK);

        g_autoptr(PrismProgram) start = assemble("nop", mode);
        g_autoptr(PrismProgram) program = rewrite(start, sample.bytes, sample.length);
        for (unsigned bit = 0; bit < 8U * sample.length; bit++) {
            PrismEncoding flipped = sample;
            flipped.bytes[bit / 8] ^= 0x80 >> bit % 8;
            prism_program_unref(rewrite(program, flipped.bytes, flipped.length));
        }
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/flips/every-form", test_every_form);
    return g_test_run();
}
