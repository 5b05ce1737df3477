/* Lines of a shell script, and what they must and must not print. */
#include "support/support.h"

typedef struct {
    const char *name;
    const char *script; /* in which `cli` is asmprism-cli */
    int status;
    const char *says[5]; /* patterns, in any letter case; white space is one blank */
    const char *never;
} Script;

/* clang-format off */
static const Script scripts[] = {
    {"segment-override-is-no-notrack", "cli explain --bits 16 'jmp [ds:bp]'", .says = {"\\bss\\b"}, .never = "3E is notrack"},
    {"jmp-has-a-short-form", "cli explain --bits 32 --hex '66 e9 00 00'", .never = "no short form"},
    {"a-prefix-that-matters-is-not-dropped", "cli explain --all --bits 32 --hex '66 eb 00'", .never = "EB 01"},
    {"ret-takes-an-unsigned-count", "cli explain --hex 'c2 ff ff'", .says = {"65,?535"}},
    {"enter-nests-modulo-32", "cli explain 'enter 8, 33'", .never = "level is 33"},
    {"movsxd-without-rex-w", "cli explain --hex '63 c0'", .never = "filling the rest with its sign bit"},
    {"amd-reaches-cr8-with-lock", "cli explain --bits 32 --hex 'f0 0f 20 c0'", .says = {"cr8"}},
    {"a-fix-keeps-the-number", "cli explain --bits 32 'mov rax, 4'", .status = 1, .says = {"mov eax, 4"}},
    {"a-fix-keeps-the-operands", "cli explain 'pxor xmm16, xmm16'", .status = 1, .says = {"vpxor[dq] xmm16"}},
    {"no-fix-is-better-than-nonsense", "cli explain 'mov xmm0, 5'", .status = 1, .never = "mov ecx"},
    {"a-character-is-a-byte", "cli explain --bits 16 \"mov [di], '!'\"", .status = 1, .says = {"mov byte"}},
    {"figure-and-explain-agree-on-bad-bytes", "cli figure -o x.svg --hex '0f 04 c3 c3'", .status = 1, .never = "end after"},
    {"other-encodings-of-a-forward-jump", "printf 'jle done\\nnop\\ndone: ret\\n' >f.asm; cli figure --format html -o - --file f.asm --line 1 --subject encodings", .says = {"01 00 00 00"}, .never = "FD FF FF FF"},
    {"apx-register", "cli explain --json 'add r16, r17'", .says = {"\"d5 58 01 c8\"", "\"rex2\"", "APX_F"}},
    {"feature-of-pext", "cli explain --json 'pext eax, ebx, ecx'", .says = {"\"features\": ?\\[\"BMI2\"\\]"}},
    {"features-of-a-short-evex", "cli explain --json 'vpermb xmm1, xmm2, xmm3'", .says = {"AVX512_?VBMI\"", "AVX512VL"}},
    {"daa-uses-al", "cli explain --json --bits 16 daa", .says = {"\"reads\": ?\\[[^]]*\"al\"", "\"writes\": ?\\[[^]]*\"al\""}},
    {"les-writes-es", "cli explain --json --bits 16 'les bx, [si]'", .says = {"\"writes\": ?\\[[^]]*\"es\""}},
    {"division-names-its-operands", "cli explain --json 'idiv dword [rdi]'", .says = {"\"operation\": ?\"[^\"]*edx:eax[^\"]*rdi"}},
    {"branch-says-why", "printf 'mov edi, 3\\ncmp edi, 1\\njle done\\ninc eax\\ndone: ret\\n' >p.asm; cli run --trace p.asm", .says = {"not taken"}},
    {"object-file-keeps-its-names", "printf 'int puts(const char *);\\nint count;\\nint f(void) { puts(\"hi\"); return count; }\\n' >f.c; gcc -O1 -c f.c; cli disassemble --symbol f f.o", .says = {"call\\s+puts", "count"}},
    {"every-code-section", "printf 'int first(void) { return 1; }\\nint second(void) { return 2; }\\nint main(void) { return 0; }\\n' >f.c; gcc -O2 -ffunction-sections -c f.c; cli disassemble f.o", .says = {"first:", "second:", "main:"}},
    {"executable-keeps-its-names", "printf 'int puts(const char *);\\n__attribute__((noinline)) int helper(void) { return puts(\"good day\"); }\\nint main(void) { return helper() + 1; }\\n' >f.c; gcc -O1 -o f f.c; cli disassemble f", .says = {"main:", "call\\s+helper", "call\\s+puts", "good day"}},
    {"label-without-a-size", "printf 'global _start\\n_start: mov ecx, 3\\nagain: dec ecx\\njnz again\\nmov eax, 60\\nsyscall\\n' >f.asm; nasm -f elf64 f.asm; cli disassemble --symbol _start f.o", .says = {"syscall"}},
    {"windows-object", "printf 'extern other\\nglobal twice\\nsection .text\\ntwice: lea eax, [rcx+rcx]\\njmp other\\n' >f.asm; nasm -f win64 -o f.obj f.asm; cli disassemble f.obj", .says = {"twice:", "lea\\s+eax", "jmp\\s+other"}},
    {"a-picture-is-no-code", "printf '\\211PNG\\r\\n\\032\\n\\0\\0\\0\\rIHDR\\0\\0\\0\\1\\0\\0\\0\\1\\10\\0\\0\\0\\0' > picture; cli disassemble picture", .status = 1, .says = {"PNG"}},
    {"kernel-oops", "printf 'Code: 55 48 89 e5 <48> 8b 07 5d c3\\n' >oops.txt; cli disassemble oops.txt", .says = {"mov\\s+rax, (qword )?\\[rdi\\]"}},
    {"where-the-bytes-go", "printf 'mov rax, 18\\nadd rax, 4\\nret\\n' >p.asm; cli size --json p.asm", .says = {"\"bytes\": ?12", "\"rex\": ?2", "\"opcode\": ?3", "\"modrm\": ?2", "\"imm\": ?5"}},
    {"blank-format", "cli figure --subject format --format html -o -", .says = {"ModRM", "SIB", "0, 1, 2"}},
    {"form-as-a-template", "cli figure --subject format --format html -o - 'ADD r/m64, imm32'", .says = {"REX", "81"}},
    {"stack-figure", "printf 'call f\\nret\\nf: push rbp\\nmov rbp, rsp\\npop rbp\\nret\\n' >p.asm; cli figure --subject stack --step 3 --file p.asm --format html -o -", .says = {"saved rbp", "return address"}},
    {"lanes-figure", "cli figure --subject lanes --format html -o - 'punpcklwd xmm0, xmm1'", .says = {"xmm0", "xmm1"}},
};
/* clang-format on */

static void test_script(const void *data)
{
    const Script *wanted = data;
    g_autofree char *folder = support_path(wanted->name);
    static const char frame[] = "set -e -o pipefail; cli() { \"$ASMPRISM_CLI\" \"$@\" 2>&1 | tr -s '[:space:]' ' '; }; "
                                "mkdir \"$1\"; cd \"$1\"; eval \"$2\"";
    g_auto(SupportOutput) output = support_run(NULL, "bash", "-c", frame, "script", folder, wanted->script);
    g_test_message("%.2000s%s", output.out, output.err);
    g_assert_cmpint(output.status, ==, wanted->status);
    for (size_t i = 0; i < G_N_ELEMENTS(wanted->says) && wanted->says[i]; i++)
        g_assert_true(g_regex_match_simple(wanted->says[i], output.out, G_REGEX_CASELESS, 0));
    g_assert_false(wanted->never && g_regex_match_simple(wanted->never, output.out, G_REGEX_CASELESS, 0));
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autofree char *path = g_strconcat("/scripts/", scripts[i].name, NULL);
        g_test_add_data_func(path, &scripts[i], test_script);
    }
    return g_test_run();
}
