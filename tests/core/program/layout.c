/* Seeded programs whose layout and data must be GNU as's and NASM's. */
#include "helpers.h"

enum {
    SEEDS = 12,
    LABELS = 400
};

static void assert_same(const char *source, char *expected, unsigned seed)
{
    g_autofree char *ours = we_give(source);
    size_t at = 0;
    while (ours[at] && ours[at] == expected[at])
        at++;
    if (ours[at] != expected[at])
        fail_case("seed %u: byte %zu differs: %.30s, not %.30s", seed, at / 3, ours + at, expected + at);
    g_free(expected);
}

static char *random_jumps(unsigned seed, bool is_gnu)
{
    static const char *const jumps[] = {"jmp", "jne", "jl", "jmp", "call"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *text = g_string_new(is_gnu ? ".att_syntax\n" : seed % 3 ? "bits 64\n" : "bits 16\n");
    for (int i = 0; i < LABELS; i++) {
        int near = i + g_rand_int_range(random, -14, 15);
        g_string_append_printf(text, "at%d: %s at%d\n", i, jumps[g_rand_int_range(random, 0, G_N_ELEMENTS(jumps))],
                               CLAMP(near, 0, LABELS - 1));
        g_string_append_printf(text, is_gnu ? ".skip %d, 7\n" : "times %d db 7\n", g_rand_int_range(random, 1, 22));
        if (is_gnu && seed % 2 && g_rand_int_range(random, 0, 6) == 0)
            g_string_append_printf(text, ".p2align %d,,%d\n", g_rand_int_range(random, 1, 6),
                                   g_rand_int_range(random, 0, 20));
    }
    return g_string_free(text, FALSE);
}

static void test_jumps(void)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        g_autofree char *gnu = random_jumps(seed, true);
        g_autofree char *nasm = random_jumps(seed, false);
        assert_same(gnu, gnu_as_gives(gnu), seed);
        assert_same(nasm, nasm_gives(nasm), seed);
    }
}

/* Each jump just reaches, over the next one, until that one grows. Only the last is too far from the start. */
static GString *chain(int length, int last_gap)
{
    GString *text = g_string_new(".att_syntax\n");
    for (int i = 0; i < length; i++)
        g_string_append_printf(text, "jmp at%d\n.skip 25\nat%d: .skip 75\n", i + 1, i);
    g_string_append_printf(text, ".skip %d\nat%d: jmp at%d\n.skip 120\njmp at%d\n", last_gap, length, length - 1,
                           length);
    return text;
}

static void test_chains(void)
{
    for (int last_gap = 27; last_gap <= 28; last_gap++) {
        g_autoptr(GString) text = chain(300, last_gap);
        assert_same(text->str, gnu_as_gives(text->str), last_gap);
    }

    /* A sweep for each jump would take minutes here. */
    g_autoptr(GString) text = chain(100000, 28);
    g_autoptr(PrismProgram) program = prism_program_assemble(text->str, -1, NULL);
    assert_assembles(program);
    g_assert_cmpuint(program->lines[1].size, ==, 5);
}

static void test_padding(void)
{
    g_autoptr(GString) text = g_string_new(".att_syntax\n");
    for (int used = 1; used < 64; used++)
        g_string_append_printf(text, ".skip %d, 0xcc\nret\n.p2align 6\n", used - 1);
    assert_same(text->str, gnu_as_gives(text->str), 0);

    g_string_assign(text, "bits 32\n");
    for (int i = 1; i < 200; i++)
        g_string_append_printf(text, "at%d: jmp at%d\nadd ebx, at%d - at1\ntimes %d - ($ - $$) db %d\n", i, 200 - i, i,
                               16 * i, i);
    assert_same(text->str, nasm_gives(text->str), 0);
}

static void test_floats(void)
{
    static const struct {
        const char *directive;
        int lowest, highest; /* powers of ten, from subnormal numbers to the largest */
    } formats[] = {{"dw", -8, 3}, {"dd", -46, 37}, {"dq", -324, 307}, {"dt", -4951, 4931}, {"do", -4966, 4931}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 1500; i++) {
        int format = i % G_N_ELEMENTS(formats);
        int exponent = i % 2 ? g_rand_int_range(random, formats[format].lowest, formats[format].highest + 1)
                             : g_rand_int_range(random, -3, 4);
        g_string_append_printf(text, "%s %s%d.%ue%d\n", formats[format].directive, i % 3 ? "" : "-",
                               g_rand_int_range(random, 1, 10), g_rand_int(random), exponent);
    }
    assert_same(text->str, nasm_gives(text->str), 1);
}

/* NASM does not round halfway cases to even, so here the C compiler is the judge. */
static void test_halfway_floats(void)
{
    const float singles[] = {16777217.0F, 16777219.0F, 16777217.000000001F, 7.1e-46F, 3.4028235e38F};
    const double doubles[] = {9007199254740993.0, 9007199254740995.0, 2.2250738585072011e-308};
    assert_same("dd 16777217.0, 16777219.0, 16777217.000000001, 7.1e-46, 3.4028235e38",
                support_hex((const uint8_t *)singles, sizeof singles), 0);
    assert_same("dq 9007199254740993.0, 9007199254740995.0, 2.2250738585072011e-308",
                support_hex((const uint8_t *)doubles, sizeof doubles), 0);
}

/* The fields that GNU as leaves to the linker stay open, until the program is run. */
static void test_object_layout(void)
{
    static const char source[] = "# layout: object\n.globl shared\nf: call own\ncall shared\ncall own@plt\ncall puts\n"
                                 "jne cold\nlea own(%rip), %rax\nlea text+1(%rip), %rdi\nmov $own+4, %eax\n"
                                 "mov text+2(%rax), %cl\nmov text@gotpcrel(%rip), %rax\njmp own\n"
                                 ".quad own, own-f\nown: ret\nshared: ret\n.globl puts\n"
                                 ".section .text.cold\ncold: ret\n.section .rodata\ntext: .string \"hi\"\n";
    g_autofree char *object = support_path("open.o"), *code = support_path("open.bin"), *expected = NULL;
    /* To a label that is not global, GNU as drops the @plt. */
    g_autoptr(GString) plain = g_string_new(source);
    g_string_replace(plain, "own@plt", "shared", 1);
    g_auto(SupportOutput) assembled = support_run(plain->str, "as", "-o", object);
    g_auto(SupportOutput) copied = support_run(NULL, "objcopy", "-O", "binary", "-j", ".text", object, code);
    g_assert_cmpint(assembled.status, ==, 0);
    g_assert_cmpint(copied.status, ==, 0);
    size_t size;
    g_assert_true(g_file_get_contents(code, &expected, &size, NULL));
    g_autoptr(PrismProgram) program = prism_program_assemble(source, -1, NULL);
    assert_assembles(program);
    g_assert_cmpmem(program->sections[0].bytes, program->sections[0].size, expected, size);

    g_autoptr(PrismProgram) loaded = prism_program_reassemble(program, &(PrismProgramOptions){.for_running = true});
    assert_assembles(loaded);
    for (unsigned line = 0; line < loaded->line_count; line++)
        g_assert_false(loaded->lines[line].flags & PRISM_LINE_HAS_PLACEHOLDER);
}

void add_layout_tests(void)
{
    g_test_add_func("/program/layout/object", test_object_layout);
    g_test_add_func("/program/layout/jumps", test_jumps);
    g_test_add_func("/program/layout/chains", test_chains);
    g_test_add_func("/program/layout/padding", test_padding);
    g_test_add_func("/program/layout/floats", test_floats);
    g_test_add_func("/program/layout/halfway-floats", test_halfway_floats);
}
