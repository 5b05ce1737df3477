/* The figure command on binaries and runs, in every format; and the commands of the gallery. */
#include "support/support.h"

static SupportOutput in_folder(const char *script)
{
    g_autofree char *folder = support_path(""),
                    *whole = g_strconcat("PATH=\"${ASMPRISM_CLI%/*}:$PATH\"; set -e; ", script, NULL);
    SupportOutput output = support_run(NULL, "env", "-C", folder, "sh", "-c", whole);
    g_assert_cmpstr(output.err, ==, "");
    g_assert_cmpint(output.status, ==, 0);
    return output;
}

/* The bytes are GNU as's. An object's text goes on with the functions that one calls. */
static void test_function_of_a_binary(void)
{
    g_free(support_write("two.s",
                         ".globl f\n.type f, @function\nf: push %r12\ncall g\n1: dec %eax\njnz 1b\nret\n.size f, "
                         ".-f\n.type g, @function\ng: cpuid\nret\n.size g, .-g\n",
                         -1));
    g_auto(SupportOutput) built = in_folder("as -o two.o two.s; ld -shared -o two.so two.o");
    g_assert_cmpstr(built.out, ==, "");
    static const char *const files[] = {"two.s", "two.o", "two.so"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = support_path(files[i]);
        g_auto(SupportOutput) output = support_cli(NULL, "figure", "--symbol", "f", "--file", path, "-o", "-");
        g_assert_cmpint(output.status, ==, 0);
        g_assert_nonnull(strstr(output.out, "The function f and its bytes"));
        g_assert_nonnull(strstr(output.out, "REX 41, Opcode 54"));
        g_assert_nonnull(strstr(output.out, "Opcode 75, Rel FC"));
        g_assert_null(strstr(output.out, "cpuid"));
    }
}

static void test_formats(void)
{
    g_free(support_write("p.asm", "call f\nret\nf: push rbp\nmov rbp, rsp\npop rbp\nret\n", -1));
    g_auto(SupportOutput) output = in_folder(
        "for format in svg png pdf html tex; do echo \"-o out/stack.$format --subject stack --step 2-3 --file p.asm\"; "
        "echo \"-o out/form.$format --subject format --note 'rex=Größe & 100%' --style auto 'ADD r/m64, imm32'\"; done "
        "| LC_ALL=C asmprism-cli figure --batch - >/dev/null; grep -q 'saved rbp' out/stack.html; grep -q 'Größe &amp; "
        "100%' out/form.svg; LC_ALL=C ls -m -w0 out");
    g_assert_cmpstr(output.out, ==,
                    "form.html, form.pdf, form.png, form.svg, form.tex, stack-1.png, stack-1.svg, stack-2.png, "
                    "stack-2.svg, stack.html, stack.pdf, stack.tex\n");
}

static void test_gallery(void)
{
    g_autofree char *docs = g_test_build_filename(G_TEST_DIST, "..", "docs", NULL);
    g_setenv("DOCS", docs, TRUE);
    g_auto(SupportOutput) output =
        in_folder("mkdir gallery; cd gallery; cp \"$DOCS\"/images/gallery/*.asm .; "
                  "sed -n '/^## Subjects/,/^## Options/s/^asmprism-cli figure //p' \"$DOCS/figures.md\" | asmprism-cli "
                  "figure --batch -; "
                  "test \"$(ls)\" = \"$(ls \"$DOCS/images/gallery\")\"; "
                  "for subject in $(LC_ALL=C asmprism-cli figure --help | sed -n 's/.*--subject=\\([a-z|]*\\).*/\\1/p' "
                  "| tr '|' ' '); do "
                  "grep -q \"^###.*\\`$subject\\`\" \"$DOCS/figures.md\" || echo $subject; done");
    g_assert_cmpstr(output.out, ==, "");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/figures/function-of-a-binary", test_function_of_a_binary);
    g_test_add_func("/figures/formats", test_formats);
    g_test_add_func("/figures/gallery", test_gallery);
    return g_test_run();
}
