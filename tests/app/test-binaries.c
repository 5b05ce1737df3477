/* Binaries on the command line: the list of functions, the names of calls, and what is refused. */
#include "core/binary/samples.h"
#include "support/support.h"

#include <dlfcn.h>
#include <stdio.h>

static void assert_matches(const char *text, const char *pattern)
{
    if (!g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))
        g_error("no %s in:\n%s", pattern, text);
}

static void test_list(void)
{
    static const char *const cases[][2] = {
        {"labels-elf64.o", "\\A0x00 +27  function  first\n0x1b +15  function  called\n"},
        {"library.so", "^0x\\w+ +16  stub      fast@plt\n(.*\n)+0x\\w+ +8  resolver  fast$"},
        {"shapes.o", "  function  px::Image::crop\\(int, int\\)$"},
        {"elf.a", "\\Agcc.o:\n(0x.*\n)+\na-member-with-a-long-name.o:\n0x.* elsewhere\n\\z"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(SupportOutput) output = support_cli(NULL, "disassemble", "--list", sample_path(cases[i][0]));
        g_assert_cmpint(output.status, ==, 0);
        assert_matches(output.out, cases[i][1]);
    }
}

/* For each call its name without version or suffix, or "" if objdump has only an offset from something. */
static GStrv objdump_call_names(const char *path)
{
    g_autofree char *names =
        sample_shell("objdump -drw --no-show-raw-insn %s | grep -E '^ *[0-9a-f]+:\t([a-zA-Z0-9.]+ +)*call ' | sed -E '"
                     "s/.*(R_|IMAGE_REL_|DISP32)[A-Z0-9_]*\t([^.][^+-]*)(-0x4)?$/<\\2>/; "
                     "s/.*(R_|IMAGE_REL_|DISP32)[A-Z0-9_]*\t.*//; "
                     "s/.*<([^+*@>]+)(@[^+>]*)?>$/\\1/; t; s/.*//'",
                     path);
    return g_strsplit(names, "\n", -1);
}

static bool mentions(const char *line, const char *name)
{
    g_auto(GStrv) words = g_strsplit_set(line, " []@", -1);
    return g_strv_contains((const char *const *)words, name);
}

/* The two find the same calls, so they are compared in order. */
static void assert_calls_named_alike(const char *path)
{
    g_auto(GStrv) theirs = objdump_call_names(path);
    g_autofree char *calls = sample_shell("\"$ASMPRISM_CLI\" disassemble %s | grep -E '^    ([^;]* )?call '", path);
    g_auto(GStrv) ours = g_strsplit(calls, "\n", -1);
    g_assert_cmpuint(g_strv_length(ours), ==, g_strv_length(theirs));
    unsigned named = 0, alike = 0;
    for (unsigned i = 0; theirs[i]; i++) {
        named += theirs[i][0] != 0;
        alike += theirs[i][0] && mentions(ours[i], theirs[i]);
    }
    g_test_message("%s: %u of %u", path, alike, named);
    g_assert_cmpuint(named, >, 0);
    g_assert_cmpuint(100 * alike, >=, 99 * named);
}

static void test_calls_named_as_by_objdump(void)
{
    static const char *const samples[] = {"gcc.o",
                                          "gcc32.o",
                                          "sections.o",
                                          "clang.o",
                                          "shapes.o",
                                          "labels-elf64.o",
                                          "labels-win64.o",
                                          "x86_64.obj",
                                          "i686.obj",
                                          "elf.a",
                                          "pie",
                                          "pie32",
                                          "ibt",
                                          "lld",
                                          "x32",
                                          "/usr/bin/objdump"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        assert_calls_named_alike(samples[i]);
    Dl_info library;
    g_assert_true(dladdr(stdout, &library));
    assert_calls_named_alike(library.dli_fname);
}

/* A hole makes the file larger than any source may be, and takes no room. */
static void test_large_file(void)
{
    g_free(sample_shell("cp pie large; truncate -s 3G large"));
    g_auto(SupportOutput) output = support_cli(NULL, "disassemble", "--symbol", "pass_on", sample_path("large"));
    g_assert_cmpint(output.status, ==, 0);
    assert_matches(output.out, "^pass_on:");
}

#define COMPILE(options) "echo 'int f(void) { return 1; }' | " options " -c -xc -o refused -"

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {COMPILE("clang --target=aarch64-linux-gnu"), "for ARM64 processors"},
        {COMPILE("clang --target=powerpc-linux-gnu"), "for PowerPC processors"},
        {COMPILE("clang --target=aarch64-windows-msvc"), "for ARM64 processors"},
        {COMPILE("clang --target=x86_64-apple-macos"), "Mach-O"},
        {COMPILE("clang --target=wasm32"), "WebAssembly"},
        {COMPILE("clang -flto"), "LLVM bitcode"},
        {COMPILE("gcc -flto"), "-flto"},
        {"printf 'section code\\nret' >ret.asm; nasm -f obj -o refused ret.asm", "OMF"},
        {"objcopy --only-keep-debug pie refused", "no code"},
        {"ar rcT refused gcc.o", "thin archive"},
        {"ar rc refused gcc.o gcc32.o", "gcc32.o: .*differs"},
        {"echo hello >note; ar rc refused note", "no ELF or COFF objects.* note"},
        {"head -c 2000 pie >refused", "cut off.* 2000 bytes"},
        {"gzip <pie >refused", "(?i)gzip"},
        {"tar cf refused pie", "(?i)tar archive"},
        {"printf '\\211PNG\\r\\n\\032\\n\\0\\0\\0\\rIHDR' >refused", "PNG"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_free(sample_shell("rm -f refused; %s", cases[i][0]));
        g_auto(SupportOutput) output = support_cli(NULL, "disassemble", sample_path("refused"));
        assert_matches(output.err, cases[i][1]);
        g_assert_cmpint(output.status, ==, 1);
        g_auto(SupportOutput) forced = support_cli(NULL, "disassemble", "--binary", sample_path("refused"));
        g_assert_cmpint(forced.status, ==, 0);
    }
}

/* 4C 01 is also the processor of a COFF header, and MZ may be a name. */
static void test_lookalikes(void)
{
    g_autofree char *code =
        support_write("code", "\x4c\x01\xc0\x90\x90\x90\x90\x90\x90\x90\x90\x90\x90\xb8\1\0\0\0\x90\x90\xc3", 21);
    g_auto(SupportOutput) output = support_cli(NULL, "disassemble", code);
    assert_matches(output.out, "add +rax, r8");
    g_auto(SupportOutput) source = support_cli("MZ equ 5\nmov al, MZ\n", "assemble", "--format", "hex", "-");
    assert_matches(source.out, "(?i)b0 05");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/binaries/list", test_list);
    g_test_add_func("/binaries/calls-named-as-by-objdump", test_calls_named_as_by_objdump);
    g_test_add_func("/binaries/large-file", test_large_file);
    g_test_add_func("/binaries/refusals", test_refusals);
    g_test_add_func("/binaries/lookalikes", test_lookalikes);
    return g_test_run();
}
