/* Which texts get whose bytes, and for which processor. MASM's bytes are from its listings and its documentation. */
#include "document/explain.h"
#include "explain/alternatives.h"
#include "formats/x86-records.h"
#include "program/edit.h"
#include "support/support.h"

#define NASM "section .text\n"
#define MASM_16 ".model small\n.code\n"
#define MASM_32 ".386\n.model flat\n.code\n"

static char *image_hex(const PrismProgram *program)
{
    g_autoptr(GBytes) image = prism_program_image(program);
    return support_hex(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
}

/* Each case is a text, and a pattern for its bytes or else its first error. */
static void check_cases(const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i][0], -1, NULL);
        g_autofree char *got = program->error_count ? NULL : image_hex(program);
        for (unsigned p = 0; !got; p++)
            got = program->problems[p].diagnostic.severity == PRISM_SEVERITY_ERROR
                      ? g_strdup(program->problems[p].diagnostic.message)
                      : NULL;
        if (!g_pattern_match_simple(cases[i][1], got)) {
            g_printerr("%s\ngives %s, not %s\n\n", cases[i][0], got, cases[i][1]);
            g_test_fail();
        }
    }
}

static void test_signs(void)
{
    static const char *const cases[][2] = {
        {"mov rax, 18", "48 c7 c0 12 00 00 00"},
        {"bits 64\nextern f\nmov rax, 18", "48 c7 c0 12 00 00 00"},
        {NASM "mov rax, 18", "b8 12 00 00 00"},
        {NASM "bits 32\nmov rax, 18", "*64-bit mode*"},
        {"%define n 18\nmov rax, n", "b8 12 00 00 00"},
        {"; encoding: gnu\n" NASM "mov rax, 18", "48 c7 c0 12 00 00 00"},
        {"mov rax, 18\r\n  ;encoding: NASM\r\n", "b8 12 00 00 00"},
        {"# encoding: masm\nmov %ebx, %eax", "8b c3"},
        {"; encoding: utf-8\n" NASM "mov rax, 18", "b8 12 00 00 00"},
        {"mov eax, ebx ; encoding: masm", "89 d8"},
        {"bits 16\nmov word ptr [bx], ax\nmov ax, bx", "89 07 89 d8"},
        {".intel_syntax noprefix\n.code16\nmov ax, bx", "89 d8"},
        {"org 100h\nx: mov dx, offset x\nmov ax, bx", "ba 00 01 8b c3"},
        {"x: mov edi, OFFSET FLAT:x\nmov rbp, rsp", "bf 00 00 00 00 48 89 e5"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));

    g_auto(SupportOutput) named =
        support_cli("; encoding: nasm\nmov ax, bx\n", "assemble", "--format", "hex", "--encoding", "masm", "-");
    g_assert_cmpstr(named.out, ==, "66 8b c3\n");
    g_auto(SupportOutput) single = support_cli("mov rax, 18\n", "assemble", "--format", "hex", "--syntax", "nasm", "-");
    g_assert_cmpstr(single.out, ==, "48 c7 c0 12 00 00 00\n");
}

static void test_labels_in_nasm(void)
{
    static const char *const lines[] = {
        "mov rax, at0",
        "mov rax, dword at0",
        "mov rax, qword 5",
        "mov rax, dword 5",
        "mov rax, at1-at0",
        "int 3",
        "push at0",
        "mov al, [rsi+rcx+at1+1]",
        "mov al, [at1+rsi+rcx]",
        "lea eax, [at0+rax*2]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *text = g_strconcat(NASM "bits 64\nat0: nop\nat1: ", lines[i], "\n", NULL);
        g_autofree char *path = support_write("labels.asm", text, -1);
        g_auto(SupportOutput) nasm =
            support_run(NULL, "sh", "-c", "nasm -f bin -o \"$0.bin\" \"$0\" && cat \"$0.bin\"", path);
        g_autofree char *wanted = support_hex((const uint8_t *)nasm.out, nasm.out_length);
        check_cases((const char *const[][2]){{text, wanted}}, 1);
    }
}

static void test_masm(void)
{
    static const char *const cases[][2] = {
        {MASM_16 "mov ax, bx\nor dl, dh\nint 3", "8b c3 0a d6 cc"},
        {MASM_16 "test ax, bx\nxchg bx, cx\nxchg ax, dx", "85 c3 87 d9 92"},
        {MASM_16 "ret 0\nret 2", "c3 c2 02 00"},
        {MASM_16 "mov al, ds:[bx]", "8a 07"},
        {MASM_16 ".386\nmov es:[ebx], eax", "67 66 26 89 03"},
        {MASM_16 "nop\nalign 4\nnop\nnop\nalign 4\nnop\neven", "90 2e 8b c0 90 90 8b c0 90 90"},
        {MASM_32 "add esi, ebx\nor ax, bx\nadd ax, 2\nrep stosw", "03 f3 66 0b c3 66 83 c0 02 f3 66 ab"},
        {MASM_32 "mov al, [ebx+esi]\nmov al, [ebx+esi*1]\nmov al, [esp+esi]", "8a 04 1e 8a 04 33 8a 04 34"},
        {MASM_32 "nop\nalign 4\nnop\nnop\nalign 4", "90 8d 49 00 90 90 8b ff"},
        {".code\nx: mov rax, 5\nmov rax, offset x", "48 c7 c0 05 00 00 00 48 b8 00 00 00 00 00 00 00 00"},
        {MASM_16 "top: db 130 dup (90h)\njnz top", "*90 74 03 e9 79 ff"},
        {MASM_16 "top: db 130 dup (90h)\njnz near ptr top", "*90 0f 85 7a ff"},
        {MASM_16 ".386\ntop: db 130 dup (90h)\njnz top", "*90 0f 85 7a ff"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_processors(void)
{
    static const char *const cases[][2] = {
        {".8086\n" MASM_16 "movzx ax, bl",
         "this form of movzx needs the 386 or a later processor, which '.8086' on line 1 rules out"},
        {".8086\n" MASM_16 "shl ax, 2", "*shl needs the 186*"},
        {".8086\n" MASM_16 "mov ax, [ebx]", "*386*"},
        {".8086\n" MASM_16 "shl ax, 1\n.186\npusha", "d1 e0 60"},
        {".8086\n" MASM_16 "fsin", "*386*"},
        {".8086\n.387\n" MASM_16 "fsin", "d9 fe"},
        {MASM_16 "shl ax, 2", "c1 e0 02"},
        {MASM_32 "bswap eax", "*486*"},
        {MASM_32 ".586\ncmove eax, ebx", "*Pentium Pro*"},
        {MASM_32 ".586\nemms", "*MMX*"},
        {MASM_32 ".586\n.mmx\nemms", "0f 77"},
        {MASM_32 ".686\nxorps xmm0, xmm0", "*SSE*"},
        {MASM_32 ".xmm\n.686p\nxorps xmm0, xmm0\nrdtscp", "0f 57 c0 0f 01 f9"},
        {"bits 16\ncpu 8086\nx: jz near x", "*386*"},
        {"bits 16\n[cpu 186]\npush 5\ncpu any\nbswap eax", "6a 05 66 0f c8"},
        {"cpu X86-64\nvzeroupper", "*AVX*"},
        {"cpu 8087", "'8087' is not the name of a processor*"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_arch(void)
{
    static const char *const names[] = {
        "i8086",
        "i186",
        "i386",
        "i486",
        "i686",
        "pentium4",
        "core2",
        "i686; .arch .avx2",
        "default; .arch .noavx",
        "i386; .arch .mmx",
        "i386; .arch push; .arch i686; .arch pop",
    };
    static const char *const instructions[] = {
        "nop",
        "pusha",
        "movzbw %al, %bx",
        "bswap %eax",
        "cmove %ax, %bx",
        "emms",
        "xorps %xmm0, %xmm0",
        "paddq %xmm0, %xmm0",
        "pabsb %xmm0, %xmm0",
        "vpaddb %ymm0, %ymm0, %ymm0",
    };
    for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, ".code16; .arch %s\n", names[n]);
        for (size_t i = 0; i < G_N_ELEMENTS(instructions); i++)
            g_string_append_printf(text, "%s\n", instructions[i]);
        g_autofree char *object = support_path("arch.o");
        g_auto(SupportOutput) as = support_run(text->str, "as", "--32", "-o", object, "-");
        g_autoptr(PrismProgram) program = prism_program_assemble(text->str, -1, NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(instructions); i++) {
            g_autofree char *complaint = g_strdup_printf(":%zu: Error", i + 2);
            if (!strstr(as.err, complaint) != !(program->lines[i + 1].flags & PRISM_LINE_HAS_ERROR)) {
                g_printerr(".arch %s: %s\n%s\n", names[n], instructions[i], as.err);
                g_test_fail();
            }
        }
    }
    static const char *const jumps[][2] = {
        {".code16\n.arch i8086\ntop: .fill 130, 1, 0x90\njnz top", "*90 74 03 e9 79 ff"},
        {".code16\n.arch i8086, nojumps\ntop: .fill 130, 1, 0x90\njnz top", "*386*"},
    };
    check_cases(jumps, G_N_ELEMENTS(jumps));
}

/* Before APX and the other recent extensions, these were ordinary names. */
static void test_new_words_as_names(void)
{
    static const char *const cases[][2] = {
        {"mov eax, [r16]\nr16: dd 7", "8b 04 25 07 00 00 00 07 00 00 00"},
        {"mov eax, R17D\nr17d equ 5", "b8 05 00 00 00"},
        {"push eax\njmp r31\nr31 ret", "50 eb 00 c3"},
        {"extern f, r20\ncall r20", "e8 00 00 00 00"},
        {"r16 equ 5\nadd r17, r16", "d5 18 83 c1 05"},
        {".intel_syntax noprefix\n.set r18b, 3\nmov al, r18b", "b0 03"},
        {MASM_32 "inc r16w\nr16w word 5", "66 ff 05 07 00 00 00 05 00"},
        {"jmp aor\naor\njmp push2\npush2 ret", "eb 00 eb 00 c3"},
        {"jmp erets\nerets nop\njmp ctestz\nctestz: ret", "eb 00 90 eb 00 c3"},
        {"mov al, [movrs]\nmovrs db 1\npopp equ 2", "8a 04 25 07 00 00 00 01"},
        {MASM_32 "inc aand\naand dword 5\naxor label byte\njmpabs proc\njmpabs endp", "ff 05 06 00 00 00 05 00 00 00"},
        {"aor", "*aor*"},
        {"aor dword [rax], ebx", "f2 0f 38 fc 18"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_explanations(void)
{
    static const char *const cases[][3] = {
        {NASM "mov rax, 18", "You wrote rax. NASM chose eax*GNU as gives 48 C7 C0 12 00 00 00.",
         "*; the choice of GNU as and MASM"},
        {MASM_16 "mov ax, bx", "MASM chose these bytes; GNU as gives 89 D8.", "*; the choice of GNU as and NASM"},
        {MASM_16 "{store} mov ax, bx", "Unless asked for these bytes, MASM gives 8B C3.", "*; the choice of MASM"},
        {NASM "mov al, [ds:rbx]", "NASM chose these bytes; GNU as gives 8A 03.",
         "no idle prefix; the choice of GNU as and MASM"},
        {NASM "lea rax, [rbx*2]", "NASM also makes this of rbx*2*", "*"},
        {MASM_32 "mov al, [ebx+esi]", "*MASM takes the second as the base*", "*"},
        {"mov eax, ebx", "*", "*; the choice of MASM"},
        {"mov rax, 18", "*", "*NASM chooses it unasked."},
        {MASM_16 "top: db 130 dup (90h)\njnz top", "*passes over a jmp*", "*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i][0], -1, NULL);
        g_autoptr(GPtrArray) all = prism_document_explain(program, program->line_count - 1, program->syntax, 1);
        const PrismExplanation *explanation = all->pdata[0];
        g_autoptr(GPtrArray) alternatives = prism_alternatives(explanation);
        bool is_noted = g_str_equal(cases[i][1], "*"), is_named = g_str_equal(cases[i][2], "*");
        for (unsigned n = 0; n < explanation->note_count; n++)
            is_noted |= g_pattern_match_simple(cases[i][1], explanation->notes[n]);
        for (unsigned n = 0; n < alternatives->len; n++)
            is_named |= g_pattern_match_simple(cases[i][2], ((const PrismAlternative *)alternatives->pdata[n])->why);
        if (!is_noted || !is_named) {
            g_printerr("%s\nlacks %s\n\n", cases[i][0], cases[i][is_noted ? 2 : 1]);
            g_test_fail();
        }
    }
}

static void test_comment_is_written(void)
{
    g_autoptr(PrismProgram) program = prism_program_assemble("; sum\n; encoding: masm\nmov eax, ebx\n", -1, NULL);
    g_auto(PrismEdit) edit = prism_edit_set_assembler(program, PRISM_ASSEMBLER_NASM);
    g_autoptr(GString) edited = prism_edit_apply(program, &edit);
    g_assert_cmpstr(edited->str, ==, "; sum\n; encoding: nasm\nmov eax, ebx\n");

    g_autoptr(PrismProgram) nasm = prism_program_assemble(NASM "mov rax, 18\n", -1, NULL);
    g_autofree char *att = prism_edit_set_syntax(nasm, PRISM_SYNTAX_ATT, NULL);
    g_assert_true(g_str_has_prefix(att, "# encoding: nasm\n"));
    check_cases((const char *const[][2]){{att, "b8 12 00 00 00"}}, 1);
}

/* Release 0.1 gave every text GNU as's bytes, and records hold both. */
static void test_old_records_keep_their_source(void)
{
    static const char records[] = "                      | x86, bits 64\n"
                                  "                      | section .text\n"
                                  "  0x000: 48c7c0120000 | mov rax, 18 ; eighteen\n"
                                  "  0x006: 00           |\n";
    uint64_t address;
    g_autoptr(GString) source = NULL;
    g_autoptr(GBytes) image = x86_records_read(records, strlen(records), &address, &source, NULL);
    g_assert_nonnull(image);
    g_assert_cmpstr(source->str, ==, "; encoding: gnu\nsection .text\nmov rax, 18 ; eighteen\n");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/habits/signs", test_signs);
    g_test_add_func("/habits/labels-in-nasm", test_labels_in_nasm);
    g_test_add_func("/habits/masm", test_masm);
    g_test_add_func("/habits/processors", test_processors);
    g_test_add_func("/habits/arch", test_arch);
    g_test_add_func("/habits/new-words-as-names", test_new_words_as_names);
    g_test_add_func("/habits/explanations", test_explanations);
    g_test_add_func("/habits/comment", test_comment_is_written);
    g_test_add_func("/habits/old-records", test_old_records_keep_their_source);
    return g_test_run();
}
