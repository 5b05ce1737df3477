/* asmprism-cli run. */
#include "config.h"
#include "support/support.h"

#include <json-glib/json-glib.h>

typedef struct {
    const char *name;
    const char *source;
    const char *options;
    int status;
    const char *out; /* part of standard output */
    const char *err; /* part of standard error, or NULL if it must be empty */
    const char *input;
} CommandCase;

#define ECHO_BYTE "xor eax, eax\nxor edi, edi\nlea rsi, [rsp-8]\nmov edx, 1\nsyscall\nmovzx eax, byte [rsi]\nret"
#define Y86_HALF "  0x000: 30f005000000 | irmovl $5, %eax\n"

/* clang-format off */
static const CommandCase cases[] = {
    {"value", "mov eax, 60\nret", "", 0, "Returned 60 (0x3c in rax)\n"},
    {"json", "mov eax, 60\nret", "--json", 0, "{\"status\":\"returned\",\"value\":60,\"output\":\"\",\"line\":2,"},
    {"json-registers", "mov eax, 60\nret", "--json", 0, "\"registers\":{\"rax\":\"0x3c\","},
    {"json-stays-text", "push 0x22ff\nmov eax, 1\nmov edi, 1\nmov rsi, rsp\nmov edx, 3\nsyscall", "--json", 0, "\"output\":\"�\\\"\\u0000\""},
    {"trace", "mov eax, 60\nret", "--trace", 0, "    1  line 1     mov eax, 60                     rax=0x3c\n                    eax ← 60  (0x3c)\n    2  line 2     ret"},
    {"json-trace", "mov eax, 60\nret", "--trace --json", 0, "\"steps\":[{\"line\":1,\"text\":\"mov eax, 60\",\"changes\":\"rax=0x3c\",\"says\":[\"eax ← 60  (0x3c)\"]},{"},
    {"generated-lines", "nop", "--header --trace", 0, "1  generated  push rbp"},
    {"fault", "nop\n  mov eax, [rax]", "", 1, "", "program:2:3: error: The program tried to read"},
    {"note", "inc ebx\nret", "", 0, "Returned 0", "warning: rbx came back changed"},
    {"timeout", "spin: jmp spin", "--json --timeout 0.05", 1, "{\"status\":\"timeout\",\"output\":\"\",\"line\":1,"},
    {"comment", "; run: --arg 4\nmov rax, rdi\nret", "", 0, "Returned 4"},
    {"comment-overridden", "; run: --arg 4\nmov rax, rdi\nret", "--arg 5", 0, "Returned 5"},
    {"bad-comment", "nop\n; run: --arg x", "--json", 1, "{\"error\":{\"line\":2,"},
    {"piped-input", ECHO_BYTE, "", 0, "Returned 65", .input = "A"},
    {"given-input", ECHO_BYTE, "--input B", 0, "Returned 66", .input = "A"},
    {"missing-symbol", "extern nothing_here\ncall nothing_here", "--json", 1, "{\"error\":{\"line\":2,\"column\":1,"},
    {"address-or-contents", "mov eax, total\nret\ntotal: dd 7", "--json", 1, "{\"error\":{\"line\":1,"},
    {"too-much-data", "times 1000000000000 db 0", "--json", 1, "{\"error\":{\"line\":1,"},
    {"y86", Y86_HALF "  0x006: 00 | halt\n", "--json", 0, "{\"status\":\"halted\",\"stat\":\"HLT\",\"value\":5,"},
    {"y86-address", Y86_HALF "  0x006: 403003000000 | rmmovl %ebx, 3(%eax)\n", "--trace --y86 ed2", 0, "; eax + 3 = 5 + 3 = 0x8"},
    {"y86-text-is-from-the-bytes", "  0x000: 30f005000000 | nop\n", "--trace --y86 ed2", 0, "line 1     irmovl", "says nop"},
    {"y86-instruction-of-a-course", "  0x000: c1f003000000 | isubl $3, %eax\n  0x006: 00 | halt\n", "--y86 ed2", 0, "", "Line 1 is run as “iaddl $3, %eax”. The text after “|” says isubl"},
    {"y86-half-a-byte", Y86_HALF "  0x006: 600 | addl %eax, %eax\n", "--json", 1, "{\"error\":{\"line\":2,"},
    {"y86-overlap", Y86_HALF "  0x005: 10 | nop\n", "--json", 1, "{\"error\":{\"line\":2,"},
    {"bad-timeout", "ret", "--timeout soon", 2, "", "--timeout"},
    {"bad-argument", "ret", "--arg x", 2, "", "“x”"},
#if PRISM_HAVE_UNICORN
    {"convention-names-the-mode", "mov eax, [esp+4]\nret 4", "--convention stdcall --arg 9", 0, "Returned 9 (0x9 in eax)"},
    {"stdcall-from-a-comment", "; run: --convention stdcall --arg 10 --arg 3\nbits 32\nmov eax, [esp+4]\nsub eax, [esp+8]\nret 8", "", 0, "Returned 7"},
    {"emulate", "mov eax, 1\nhlt", "--emulate", 0, "Halted 1"},
#endif
};
/* clang-format on */

static void test_case(const void *data)
{
    const CommandCase *wanted = data;
    g_autofree char *path = support_write("program", wanted->source, -1);
    g_auto(GStrv) options = g_strsplit(wanted->options, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, g_getenv("ASMPRISM_CLI"), "run", path, NULL);
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    g_auto(SupportOutput) output = support_spawn(wanted->input, (const char *const *)argv);
    assert_contains(output.out, wanted->out);
    if (wanted->err)
        assert_contains(output.err, wanted->err);
    else
        g_assert_cmpstr(output.err, ==, "");
    g_assert_cmpint(output.status, ==, wanted->status);
    g_autoptr(JsonNode) answer =
        strstr(wanted->options, "--json") ? json_from_string(output.out, NULL) : json_node_alloc();
    g_assert_nonnull(answer);
}

/* JSON-GLib reads what it should not, so Python is the judge. */
static void test_json_of_every_byte(void)
{
    g_autofree char *path = support_write(
        "bytes.asm",
        "xor ebx, ebx\nagain: push rbx\nmov eax, 1\nmov edi, 1\nmov rsi, rsp\nmov edx, 1\nsyscall\npop rbx\n"
        "inc bl\njnz again\nret",
        -1);
    g_auto(SupportOutput) output = support_cli(NULL, "run", "--json", "--trace", path);
    g_auto(SupportOutput) judged = support_run(
        output.out, "python3", "-c",
        "import json, sys\n"
        "assert json.loads(sys.stdin.buffer.read())['output'] == bytes(range(256)).decode(errors='replace')");
    g_assert_cmpstr(judged.err, ==, "");

    g_autoptr(GString) lines = g_string_new(NULL);
    for (unsigned byte = 1; byte < 256; byte++)
        g_string_append_printf(lines, "mov al, '%c'\nmov %cx%c\njmp \"a%cb\"\n", byte, byte, byte, byte);
    g_auto(SupportOutput) explained = support_cli(lines->str, "explain", "--json", "-");
    g_auto(SupportOutput) counted =
        support_run(explained.out, "python3", "-c",
                    "import json, sys\nassert len([json.loads(x) for x in sys.stdin.buffer]) > 700");
    g_assert_cmpstr(counted.err, ==, "");
}

static void test_pasted_comments(void)
{
    static const char *const texts[][3] = {
        {"run", "; options: -D W=2\n; run: --arg 7 --entry go\nsection .text\nret\ngo: lea eax, [rdi+W]\nret\n", "9"},
        {"assemble", "; encoding: gnu\nsection .text\nmov rax, 1\n", "48 c7 c0 01"},
        {"assemble", "f: dd f, f ; holds 1, 2\n; layout: object\n", "01 00 00 00 02 00 00 00"},
        {"assemble", "bits 32\nsection .text ; at 0x40\nf: mov dword [f], f ; holds 1, 2\n; layout: object\n",
         "0040  c7 05 01 00 00 00 02 00"},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(texts); i++) {
        g_autoptr(GString) text = g_string_new(texts[i / 2][1]);
        g_string_replace(text, i % 2 ? " " : "\n", i % 2 ? "\u00a0" : " \t\r\n", 0);
        g_auto(SupportOutput) output = support_cli(text->str, texts[i / 2][0], "-");
        assert_contains(output.out, texts[i / 2][2]);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/run/json-of-every-byte", test_json_of_every_byte);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/run/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/run/pasted-comments", test_pasted_comments);
    return g_test_run();
}
