#include "suites.h"

#include "codec/decode.h"
#include "document/document.h"
#include "size/memo.h"
#include "size/words.h"

static PrismSizeReport *measure(const char *text, const char *label)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdup(text), strlen(text));
    g_autoptr(PrismProgram) program = prism_document_assemble(bytes, NULL);
    g_assert_cmpuint(program->error_count, ==, 0);
    return prism_size_of_program(program, label);
}

/* GNU as says how long each replacement is. */
static void test_shorter(void)
{
    static const struct {
        const char *written, *shorter;
    } cases[] = {
        {"mov rax, 18", "mov eax, 18"},
        {"movabs rax, -1", "mov rax, -1"},
        {"{disp32} mov eax, [rbx+8]", "mov eax, dword ptr [rbx+8]"},
        {"{vex3} vaddps xmm0, xmm1, xmm2", "vaddps xmm0, xmm1, xmm2"},
        {"{evex} vaddps ymm0, ymm1, ymm2", "vaddps ymm0, ymm1, ymm2"},
        {"xor rax, rax", "xor eax, eax"},
        {"test eax, 4", "test al, 4"},
        {"{disp32} jne 1f\n1:", "jne 1f"},
        /* Each of these would change a flag, a register or the place that it reads. */
        {"mov eax, 0"},
        {"add eax, 1"},
        {"mov rax, -1"},
        {"test eax, 128"},
        {"and rax, -16"},
        {"cmp eax, 0"},
        {".byte 0xcd, 3"},
        {".byte 0x87, 0xc0"},
        {"jmp 1f\n.skip 128\n1:"},
        /* Addresses that only the linker knows, and padding. */
        {"mov rax, offset outside"},
        {"here: mov rax, offset here"},
        {"here: mov eax, [rbx+here]"},
        {"jmp outside"},
        {"jmp cold\n.section .text.cold, \"ax\"\ncold: ret"},
        {"{disp32} nop dword ptr [rax+rax]"},
        {".byte 0x66, 0x66, 0x48, 0x01, 0xc0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(".intel_syntax noprefix\n", cases[i].written, NULL);
        g_autoptr(PrismSizeReport) report = measure(text, NULL);
        g_test_message("%s", cases[i].written);
        g_assert_cmpuint(report->totals.shortenable, ==, cases[i].shorter != NULL);
        if (!cases[i].shorter)
            continue;
        g_autofree char *shorter = NULL;
        unsigned saving = 0;
        g_free(prism_size_example_text(report, g_array_index(report->shorter, PrismSizeGroup, 0).examples,
                                       PRISM_SYNTAX_MASM, &shorter, &saving));
        g_assert_cmpstr(shorter, ==, cases[i].shorter);
        g_assert_cmpuint(report->totals.savings, ==, saving);
        g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(lines, g_strconcat(shorter, "; 1:", NULL));
        g_autoptr(GPtrArray) assembled = support_gnu_as(lines, 64, FALSE);
        g_autoptr(GByteArray) bytes = support_bytes(assembled->pdata[0]);
        g_assert_cmpuint(report->totals.bytes - saving, ==, bytes->len);
    }
}

static void test_parts(void)
{
    static const char text[] = "%macro twice 0\n inc eax\n inc eax\n%endmacro\n"
                               "section .data\nmessage: db 'not code'\n"
                               "section .text\n"
                               "first: twice\nagain: call second\n jnz again\n ret\n align 16\n"
                               "second: popcnt eax, ecx\n.on: endbr64\n nop\n ret\n db 'abc'\n"
                               "third: times 3 vpaddd ymm0, ymm1, ymm2\n";
    g_autoptr(PrismSizeReport) report = measure(text, NULL);
    g_autofree char *summary = prism_size_summary(report);
    g_assert_cmpstr(summary, ==, "12 instructions · needs AVX2, POPCNT");
    g_assert_cmpuint(report->totals.bytes, ==, 16 + 13 + 12);
    g_assert_cmpuint(report->totals.shares[PRISM_SHARE_PADDING], ==, 4 + 1);
    g_assert_cmpuint(report->totals.shares[PRISM_SHARE_DATA], ==, 3);
    g_assert_cmpuint(report->totals.shares[PRISM_FIELD_VEX], ==, 6);
    g_assert_cmpstr(g_array_index(report->commonest, PrismSizeGroup, 0).name, ==, "vpaddd");
    g_assert_cmpuint(g_array_index(report->longest, PrismSizeExample, 0).line, ==, 8);
    g_assert_cmpuint(g_array_index(report->features, PrismSizeGroup, 1).examples[0].line, ==, 12);

    g_assert_cmpuint(report->functions->len, ==, 3);
    const PrismSizeFunction *second = &g_array_index(report->functions, PrismSizeFunction, 1);
    g_assert_cmpstr(second->name, ==, "second");
    g_assert_true(prism_size_has_feature(&second->totals, PRISM_FEATURE_POPCNT));
    g_assert_false(prism_size_has_feature(&second->totals, PRISM_FEATURE_AVX2));
    g_autoptr(PrismSizeReport) one = measure(text, "second");
    g_assert_cmpuint(one->totals.bytes, ==, 13);
    g_assert_null(measure(text, "message"));
}

static void test_other_processors(void)
{
    g_autoptr(PrismSizeReport) old = measure("bits 16\nshl ax, 3\nret", NULL);
    g_autofree char *needs = prism_size_summary(old);
    g_assert_cmpstr(needs, ==, "2 instructions · needs the 186");

    g_autoptr(PrismSizeReport) y86 = measure("irmovq $5, %rax\naddq %rax, %rbx\naddq %rax, %rbx\nhalt\n", NULL);
    g_autofree char *verdict = prism_size_verdict(y86);
    g_autoptr(GArray) rows = prism_size_rows(y86, PRISM_SYNTAX_INTEL);
    g_assert_cmpuint(y86->totals.bytes, ==, 15);
    g_assert_cmpuint(y86->totals.shares[PRISM_FIELD_IMM], ==, 8);
    g_assert_cmpstr(y86->titles[PRISM_FIELD_MODRM], ==, "rA:rB");
    g_assert_cmpstr(g_array_index(rows, PrismSizeRow, 0).subject, ==, "addq");
    g_assert_cmpstr(verdict, ==, "");
}

/* Few kinds of bytes and a small table, so that much is found again, and much is pushed out. */
static void test_memos(void)
{
    static const uint8_t kinds[] = {0,    1,    5,    0x0f, 0x24, 0x48, 0x66, 0x67,
                                    0x84, 0x8b, 0xb8, 0xc5, 0xc7, 0xe8, 0xf7, 0x9b};
    g_autoptr(GRand) random = g_rand_new_with_seed(19);
    Memos *memos = memos_new(20000);
    for (unsigned tried = 0; tried < 300000; tried++) {
        size_t size = g_rand_int_range(random, 1, 20);
        g_autofree uint8_t *bytes = g_malloc(size);
        for (size_t i = 0; i < size; i++)
            bytes[i] = kinds[g_rand_int(random) % sizeof kinds];
        PrismMode mode = PRISM_MODE_16 << g_rand_int_range(random, 0, 3);
        PrismInstruction instruction;
        PrismEncoding encoding;
        const Memo *memo = memos_recall(memos, bytes, size, mode);
        g_assert_cmpint(memo != NULL, ==, prism_decode(bytes, size, mode, 0, &instruction, &encoding) == PRISM_OK);
        g_assert_true(!memo || (memo->length == encoding.length && &prism_forms[memo->form] == encoding.form));
    }
    memos_free(memos);
}

void add_program_sizes(void)
{
    g_test_add_func("/size/shorter", test_shorter);
    g_test_add_func("/size/parts", test_parts);
    g_test_add_func("/size/other-processors", test_other_processors);
    g_test_add_func("/size/memos", test_memos);
}
