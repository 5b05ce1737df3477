/* objdump's text, perf's, and a kernel's log. */
#include "disassembly.h"

#include "codec/decode.h"
#include "formats/hex.h"
#include "formats/listings/oops.h"

#include <dlfcn.h>
#include <stdio.h>

static const char program_source[] =
    "int puts(const char *);\nint counter; long table[64];\n"
    "__attribute__((noinline)) static int step(int x) { counter += x; return x * 3 + 1; }\n"
    "int main(int n) { for (long i = 0; i < n; i++) { table[i & 63] = step(i); if (counter == 42) puts(\"hi\"); } }\n";

static PrismProgram *open_text(const char *text, unsigned *line)
{
    g_autoptr(GBytes) contents = g_bytes_new_take(g_strdup(text), strlen(text));
    g_autoptr(GError) error = NULL;
    g_auto(PrismDocument) document = {0};
    prism_document_open(&document, contents, "pasted.txt", NULL, &error);
    g_assert_no_error(error);
    PrismProgram *program = prism_document_assemble(document.text, NULL);
    g_assert_cmpstr(program->problem_count ? program->problems->diagnostic.message : NULL, ==, NULL);
    if (line)
        *line = document.line;
    return program;
}

static char *line_of(const PrismProgram *program, unsigned line)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    return g_strstrip(g_strndup(text, length));
}

/* The bytes of the function's lines, which must be at the addresses that they have in the binary. */
static void assert_same_function(const PrismProgram *program, const PrismBinary *binary, const char *name)
{
    const PrismBinaryFunction *function = prism_binary_find_function(binary, name);
    g_autoptr(PrismProgram) expected = assert_comes_back(binary, &(PrismExcerpt){.function = function});
    PrismName label;
    g_assert_true(prism_program_find_name(program, name, &label));
    for (unsigned at = 0, line; at < function->size; at += expected->lines[line].size) {
        line = prism_program_line_at(expected, function->address + at);
        unsigned own = prism_program_line_at(program, label.value + at);
        g_assert_cmpmem(prism_program_line_bytes(program, own), program->lines[own].size,
                        prism_program_line_bytes(expected, line), expected->lines[line].size);
        g_assert_cmpint(program->lines[own].flags & PRISM_LINE_HAS_PLACEHOLDER, ==,
                        expected->lines[line].flags & PRISM_LINE_HAS_PLACEHOLDER);
    }
}

static void test_objdump(void)
{
    static const char *const builds[] = {"-O2", "-O1 -c", "-O2 -c -ffunction-sections", "-O1 -c -m32 -fno-pie"};
    static const char *const tools[] = {"objdump -dr", "objdump -drw -M intel",
                                        "objdump -drS | sed 's/$/ \\r/; s/ of / of\u00a0/; s/main/\033[33m&\033[0m/'",
                                        "llvm-objdump-22 -dr", "llvm-objdump-22 -dr -M intel"};
    g_free(support_write("listed.c", program_source, -1));
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        g_free(shell("gcc -w -g %s -o a.out listed.c", builds[i]));
        g_autoptr(PrismBinary) binary = read_binary("a.out");
        for (size_t tool = 0; tool < G_N_ELEMENTS(tools); tool++) {
            if (g_str_has_prefix(tools[tool], "llvm") && !g_file_test("/usr/bin/llvm-objdump-22", G_FILE_TEST_EXISTS))
                continue;
            g_test_message("%s, %s", builds[i], tools[tool]);
            g_autofree char *listing = shell("%s", tools[tool]);
            g_autoptr(PrismProgram) program = open_text(listing, NULL);
            assert_says(program->text, "^main:$");
            assert_says(program->text, "call +step$");
            assert_says(program->text, i ? "call +puts(  ; holds -4)?$" : "call +puts@plt$");
            assert_says(program->text, "\\[(rel )?counter\\]");
            assert_same_function(program, binary, "main");
            assert_same_function(program, binary, "step");
        }
    }
}

static void test_objdump_refusals(void)
{
    static const char *const cases[][2] = {
        {"a.o:     file format elf64-littleaarch64\n0000000000000000 <f>:\n   0:\td6 5f 03 c0 \tret\n",
         "^1:22: .*aarch64"},
        {"00000000 <f>:\n   0:\t90\tnop\n   1:\t90\tnop\n   1:\tc3\tret\n", "0x1 is listed twice"},
        {"    0.00 :   1060:   nop\n    1.00 :   1063:   ret\n", "^1:22: .*--asm-raw"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) contents = g_bytes_new_static(cases[i][0], strlen(cases[i][0]));
        g_autoptr(GError) error = NULL;
        g_auto(PrismDocument) document = {0};
        g_assert_false(prism_document_open(&document, contents, NULL, NULL, &error));
        assert_says(error->message, cases[i][1]);
    }
}

/* perf needs rights that a test may lack, so its columns are put before objdump's lines, as perf itself does. */
static void test_perf(void)
{
    static const char *const options[] = {"--no-show-raw-insn", "--no-show-raw-insn -M intel", "-w"};
    g_free(support_write("listed.c", program_source, -1));
    g_free(shell("gcc -w -O2 -o a.out listed.c"));
    g_autoptr(PrismBinary) binary = read_binary("a.out");
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *listing = shell(
            "echo ' Percent |\tSource code & Disassembly of a.out for cycles (321 samples, percent: local period)' && "
            "objdump --disassemble=main %s | awk '/^ +[0-9a-f]+:/ { sub(/\\t/, \"   \"); gsub(/\\t/, \" \"); "
            "printf \"%%8.2f : %%s\\n\", /step/ ? 69.78 : /puts/ ? 1.5 : 0, $0; next } { print \"         : \" NR \"   "
            " \" $0 }'",
            options[i]);
        unsigned line;
        g_autoptr(PrismProgram) program = open_text(listing, &line);
        g_autofree char *hottest = line_of(program, line);
        g_assert_cmpstr(hottest, ==, "call    step  ; 69.78 %");
        assert_says(program->text, "call +puts@plt  ; 1.50 %$");
        assert_same_function(program, binary, "main");
    }
}

static void test_perf_screen(void)
{
    g_autoptr(PrismProgram) program = open_text("Percent│     0000000000001060 <main>:\n"
                                                "       │     int counter; long table[64];\n"
                                                "       │       lea  table,%r12\n"
                                                "       │     ↓ jmp  2d\n"
                                                "       │20:┌─→ add  $0x1,%rbx\n"
                                                " 11.84 │2d:│→ call step\n"
                                                "       │   └──jne  20\n"
                                                "       │     ← ret\n",
                                                NULL);
    g_assert_cmpstr(
        program->text, ==,
        ".att_syntax\n.code64\n\nmain:\n    lea  table(%rip),%r12\n    jmp  loc_2d\nloc_20:\n    add  $0x1,%rbx\n"
        "loc_2d:\n    call step  # 11.84 %\n    jne  loc_20\n    ret\n");
}

static void test_oops(void)
{
    static const char *const cases[][3] = {
        {"Code: 55 48 89 e5 <48> 8b 07 5d c3\n", "mov     rax, qword [rdi]  ; ← it stopped here",
         "\\A.*\n\n +push +rbp$"},
        {"[   12.345678] BUG: kernel NULL pointer dereference, address: 0000000000000000\n"
         "[   12.345679] RIP: 0010:peek+0x4/0x20 [demo]\n"
         "[   12.345680] Code: 00 00 00 5b c3 90 55 48 89 e5 <48> 8b 07 75 f7 5d c3 48 8b\n"
         "[   12.345681] RSP: 0018:ffffb6e0c0013e08 EFLAGS: 00010246\n[   12.4] RIP: 0033:0x7f3a2c\n"
         "[   12.5] Code: 90 90 <0f> 05\n",
         "mov     rax, qword [rdi]  ; ← it stopped here, at peek+0x4",
         "db 0x00, 0x00, 0x00  ; the line may start.*\n +pop +rbx$[^$]*^peek:\n +push +rbp$[^$]*jne +peek$[^$]*0x8b "
         " ; the start"},
        {"Jan  2 10:00:00 box kernel: a.out[71]: segfault at 0 ip 0000000008049176 sp 00000000ffc1 error 6\r\n"
         "Jan  2 10:00:00 box kernel: Code: 31 c0 <c7> 00 01 00 00 00 c3\r\n",
         "mov     dword [rax], 1  ; ← it stopped here", "^org 0x8049174$"},
        {"EIP: peek+0x103/0x200\nCode: 55 89 e5 <8b> 00\n 40 5d c3\n",
         "mov     eax, dword [eax]  ; ← it stopped here, at peek+0x103", "^bits 32\norg 0x100$[^$]*inc +eax"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        unsigned line;
        g_autoptr(PrismProgram) program = open_text(cases[i][0], &line);
        g_autofree char *marked = line_of(program, line);
        g_assert_cmpstr(marked, ==, cases[i][1]);
        assert_says(program->text, cases[i][2]);
        g_assert_true(prism_hex_recognize(cases[i][0], -1));
    }
    g_assert_false(prism_listing_recognize("nop ; Code: 55 48 89 e5 <48> 8b 07\n"));
    g_assert_false(prism_listing_recognize("Code: Unable to access opcode bytes at 0xffffffffffffffd6.\n"));
}

/* Windows of 42 bytes before an instruction, as the kernel takes them, from real code whose instructions are known. */
static void test_oops_starts(void)
{
    enum {
        BEFORE = 42,
        TRIES = 2000
    };
    Dl_info library;
    g_assert_true(dladdr(stdout, &library));
    g_autoptr(PrismBinary) binary = read_binary(library.dli_fname);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned count, right = 0, skipped = 0;
    const PrismBinaryFunction *functions = prism_binary_functions(binary, &count);
    for (unsigned tried = 0; tried < TRIES;) {
        const PrismBinaryFunction *function = &functions[g_rand_int_range(random, 0, (int)count)];
        g_autofree bool *starts = g_new0(bool, function->size + 1);
        PrismEncoding encoding;
        for (unsigned at = 0; prism_decode(function->bytes + at, function->size - at, PRISM_MODE_64, 0,
                                           &(PrismInstruction){0}, &encoding) == PRISM_OK;
             at += encoding.length)
            starts[at] = true;
        unsigned mark = g_rand_int_range(random, 0, (int)function->size + 1);
        if (mark < BEFORE || !starts[mark])
            continue;
        g_autofree char *before = support_hex(function->bytes + mark - BEFORE, BEFORE);
        g_autofree char *line = g_strdup_printf("Code: %s <90>", before);
        KernelCode code;
        g_assert_true(oops_find_code(line, 0, &code));
        right += starts[mark - BEFORE + code.first];
        skipped += code.first;
        tried++;
    }
    g_test_message("%u of %u start at an instruction, after %.1f bytes", right, TRIES, (double)skipped / TRIES);
    g_assert_cmpuint(skipped, <, TRIES * BEFORE / 4);
    g_assert_cmpuint(right, >, TRIES * 97 / 100);
}

void add_listing_tests(void)
{
    g_test_add_func("/disassembly/listings/objdump", test_objdump);
    g_test_add_func("/disassembly/listings/refusals", test_objdump_refusals);
    g_test_add_func("/disassembly/listings/perf", test_perf);
    g_test_add_func("/disassembly/listings/perf-screen", test_perf_screen);
    g_test_add_func("/disassembly/listings/oops", test_oops);
    g_test_add_func("/disassembly/listings/oops-starts", test_oops_starts);
}
