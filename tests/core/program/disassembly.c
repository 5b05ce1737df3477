/* Any bytes must come back from their disassembly. */
#include "helpers.h"
#include "program/disassemble.h"

static void assert_comes_back(const uint8_t *bytes, size_t size, PrismDisassemblyOptions options)
{
    g_autoptr(GString) text = prism_disassemble(bytes, size, &options);
    g_autoptr(PrismProgram) program = prism_program_assemble(text->str, text->len, NULL);
    for (unsigned line = 0; line < program->line_count; line++) {
        const PrismLine *record = &program->lines[line];
        const PrismProblem *problem =
            record->flags & PRISM_LINE_HAS_ERROR ? prism_program_line_problem(program, line) : NULL;
        if (!problem && (!record->size ||
                         (record->offset + record->size <= size &&
                          memcmp(prism_program_line_bytes(program, line), bytes + record->offset, record->size) == 0)))
            continue;
        size_t length;
        const char *written = prism_program_line_text(program, line, &length);
        g_autofree char *wanted = support_hex(bytes + record->offset, MIN(size - record->offset, PRISM_MAX_LENGTH));
        fail_case("%d-bit %s: %.*s is not %s %s", options.mode, prism_syntax_name(options.syntax), (int)length, written,
                  wanted, problem ? problem->diagnostic.message : "");
        return;
    }
    g_assert_cmpuint(program->sections[0].size, ==, size);
}

static void test_random_bytes(void)
{
    static const uint64_t addresses[] = {0, 0x100, 0x401000};
    uint8_t bytes[30000];
    for (unsigned seed = 0; seed < 36; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = g_rand_int(random);
        assert_comes_back(bytes, sizeof bytes,
                          (PrismDisassemblyOptions){PRISM_MODE_16 << seed % 3, seed % 4, addresses[seed / 12]});
    }
}

/* Near jumps at the edge of a short one's reach, which the assembler would shorten unless told not to. */
static void test_near_jumps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) source = g_string_new("bits 64\n");
    for (int i = 0; i < 3000; i++) {
        int near = i + g_rand_int_range(random, -24, 25);
        g_string_append_printf(source, "at%d: %s %s at%d\ntimes %d nop\n", i, i % 2 ? "jmp" : "jz",
                               g_rand_boolean(random) ? "near" : "", CLAMP(near, 0, 2999),
                               g_rand_int_range(random, 0, 6));
    }
    g_autofree char *hex = nasm_gives(source->str);
    g_autoptr(GByteArray) bytes = support_bytes(hex);
    assert_comes_back(bytes->data, bytes->len, (PrismDisassemblyOptions){PRISM_MODE_64});
}

static void test_labels(void)
{
    static const uint8_t bytes[] = {0xff, 0xc9, 0x75, 0xfc, 0x06};
    g_autoptr(GString) whole =
        prism_disassemble(bytes, sizeof bytes, &(PrismDisassemblyOptions){PRISM_MODE_64, .address = 0x10});
    g_assert_cmpstr(whole->str, ==, "bits 64\norg 0x10\n\nloc_10:\n    dec     ecx\n    jne     loc_10\n    db 0x06\n");

    g_autoptr(PrismProgram) program = prism_program_assemble(whole->str, -1, NULL);
    g_autoptr(GString) fragment =
        prism_disassemble(bytes, sizeof bytes,
                          &(PrismDisassemblyOptions){PRISM_MODE_64, .address = 0x10, .fragment = true, .in = program});
    g_autofree char *twice = we_give(g_string_append(whole, fragment->str)->str);
    g_assert_cmpstr(twice, ==, "ff c9 75 fc 06 ff c9 75 fc 06");
}

void add_disassembly_tests(void)
{
    g_test_add_func("/program/disassembly/random-bytes", test_random_bytes);
    g_test_add_func("/program/disassembly/near-jumps", test_near_jumps);
    g_test_add_func("/program/disassembly/labels", test_labels);
}
