/* `assemble` and `disassemble`, as a user runs them. */
#include "support/support.h"

static void assert_output(SupportOutput output, int status, const char *out, const char *err_start)
{
    g_assert_cmpstr(g_str_has_prefix(output.err, err_start) && !*err_start == !*output.err ? err_start : output.err, ==,
                    err_start);
    g_assert_cmpstr(output.out, ==, out);
    g_assert_cmpint(output.status, ==, status);
    support_output_clear(&output);
}

static void test_formats(void)
{
    const char *source = "top: mov rax, 18\n  ret ; done\n";
    assert_output(support_cli(source, "assemble", "-"), 0,
                  "0000  48 c7 c0 12 00 00 00           top: mov rax, 18\n"
                  "0007  c3                               ret ; done\n",
                  "");
    assert_output(support_cli(source, "assemble", "--format", "hex", "-"), 0, "48 c7 c0 12 00 00 00 c3\n", "");
    assert_output(support_cli("ret", "assemble", "--format", "c", "-"), 0,
                  "const unsigned char code[] = {\n    0xc3,\n};\n", "");
    assert_output(support_cli(source, "assemble", "--format", "yo", "-"), 0,
                  "                      | x86, bits 64\n"
                  "  0x000: 48c7c0120000 | top: mov rax, 18\n"
                  "  0x006: 00           |\n"
                  "  0x007: c3           |   ret ; done\n",
                  "");
    assert_output(
        support_cli("mov eax, x\nx: dd 0", "assemble", "--format", "hex", "--bits", "32", "--syntax", "masm", "-"), 0,
        "a1 05 00 00 00 00 00 00 00\n", "");
    assert_output(support_cli("40 c3", "disassemble", "--bits", "32", "--syntax", "att", "-"), 0,
                  ".att_syntax\n.code32\n\n    inc     %eax\n    ret\n", "");
}

static void test_messages(void)
{
    assert_output(support_cli("nop\n\303\251:\tdb 300", "assemble", "-"), 1, "",
                  "<stdin>:2:7: error: 300 does not fit in 1 byte\n  \303\251:\tdb 300\n    \t   ^~~\n");
    assert_output(support_cli("push eax", "assemble", "--format", "hex", "-"), 0, "50\n", "<stdin>:1:1: note: ");
    assert_output(support_cli("extern f\ncall f", "assemble", "--format", "hex", "-"), 0, "e8 00 00 00 00\n",
                  "<stdin>:2:1: warning: ");
    assert_output(support_cli("48\n89 e", "disassemble", "-"), 1, "", "<stdin>:2:4: error: ");
    assert_output(support_cli(NULL, "assemble", "missing.asm"), 1, "", "missing.asm: error: No such file");
    assert_output(support_cli(NULL, "assemble"), 2, "", "asmprism-cli: error: an argument is missing");
    assert_output(support_cli(NULL, "assemble", "--bits", "8", "-"), 2, "", "asmprism-cli: error: --bits cannot be");
}

static void test_damaged_text(void)
{
    static const char text[] = "mov eax, 1\0\nret\n";
    g_autofree char *path = support_write("damaged", text, sizeof text - 1);
    assert_output(support_cli(NULL, "assemble", path), 1, "", path);
}

static void test_files_survive(void)
{
    g_autofree char *path = support_write("kept.bin", "PX", -1);
    assert_output(support_cli("db 300", "assemble", "-o", path, "-"), 1, "", "<stdin>:1:4: error: ");
    assert_output(support_cli(NULL, "disassemble", "-o", path, path), 2, "",
                  "asmprism-cli: error: the output would replace");
    assert_output(support_cli(NULL, "assemble", "--format", "hex", path), 0, "50 58\n", "");
    assert_output(support_cli("ret", "assemble", "-o", path, "-"), 0, "", "");
    assert_output(support_cli(NULL, "assemble", "--format", "hex", path), 0, "c3\n", "");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/assemble/formats", test_formats);
    g_test_add_func("/assemble/messages", test_messages);
    g_test_add_func("/assemble/damaged-text", test_damaged_text);
    g_test_add_func("/assemble/files-survive", test_files_survive);
    return g_test_run();
}
