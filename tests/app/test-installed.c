/* Installs into a scratch folder, which is not the prefix that was configured, and uses what arrives there. */
#include "support/support.h"

static const char sixty[] = "mov rax, 18\nadd rax, 4\nsub rax, 2\nimul rax, 3\nret\n";

/* The script has the installed tree as $0 and the repository as $1. */
static void assert_prints(const char *prefix, const char *input, const char *script, const char *expected)
{
    g_auto(SupportOutput) output =
        support_run(input, "bash", "-ec", script, prefix, g_test_get_filename(G_TEST_DIST, "..", NULL));
    if (output.status != 0 || !strstr(output.out, expected))
        g_test_fail_printf("%s\nprinted: %s%s", script, output.out, output.err);
}

static void test_installed(void)
{
    g_autofree char *stage = support_path("stage");
    g_autofree char *prefix = g_strconcat(stage, g_getenv("ASMPRISM_PREFIX"), NULL);
    g_auto(SupportOutput) install = support_run(NULL, g_getenv("ASMPRISM_MESON"), "install", "--no-rebuild", "-C",
                                                g_test_get_filename(G_TEST_BUILT, "..", NULL), "--destdir", stage);
    g_assert_cmpint(install.status, ==, 0);

    assert_prints(prefix, sixty, "\"$0/bin/asmprism-cli\" run --json -", "\"value\":60");
    assert_prints(prefix, NULL, "cd \"$0\"; bin/asmprism-cli figure -o push.svg 'push r12'; cat push.svg", "#EE8866");
    assert_prints(prefix, "```asmprism\npush r12\n```\n",
                  "cd \"$0/share/asmprism\"; test -f sphinx/asmprism_sphinx.py;"
                  "PATH=$0/bin:$PATH pandoc -L pandoc/asmprism.lua",
                  "<img src=");
    assert_prints(prefix, NULL,
                  "cd \"$0\"; localedef -i de_DE -f UTF-8 ./de_DE.UTF-8; LOCPATH=. LC_ALL=de_DE.UTF-8 bin/asmprism-cli "
                  "explain 'push r12'",
                  "Warum");
    assert_prints(prefix, "times 9000 nop\n",
                  "cd \"$0\"; echo old > out.bin; ulimit -f 4; ! bin/asmprism-cli assemble -o out.bin -; cat out.bin; "
                  "ls -A | grep -c asmprism- || :",
                  "old\n0\n");
    assert_prints(prefix, NULL, "! ldd \"$0/bin/asmprism-cli\" | grep libgtk && echo no GTK", "no GTK");
    assert_prints(prefix, NULL, "GSETTINGS_BACKEND=memory \"$0/bin/asmprism\" --version", "asmprism ");
    assert_prints(prefix, NULL,
                  "cd \"$0\"; awk '/^```/ { n++; next } n == 1' \"$1/docs/library.md\" > sixty.c;"
                  "export PKG_CONFIG_PATH=$(dirname \"$(find \"$0\" -name asmprism.pc)\");"
                  "$ASMPRISM_CC -std=c11 -Wall -Wextra -Wpedantic -Werror sixty.c -o sixty "
                  "$(pkg-config --define-variable=prefix=\"$0\" --cflags --libs asmprism);"
                  "LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./sixty",
                  "60\n");
    /* The compiler lists the header's functions, and refuses a signature in the manual that differs from one. */
    assert_prints(
        prefix, NULL,
        "cd \"$0\"; echo '#include <asmprism.h>' > calls.c;"
        "$ASMPRISM_CC -E -Iinclude/asmprism calls.c | tr '\\n' ' ' | grep -o 'prism_[a-z0-9_]*(' | sort -u > declared;"
        "sed -n '/^## Every call/,$p' \"$1/docs/library.md\" | sed '1,/^```c/d; /^```/,$d' >> calls.c;"
        "$ASMPRISM_CC -std=c11 -Werror -Iinclude/asmprism -fsyntax-only calls.c;"
        "grep -v '^/' calls.c | grep -o 'prism_[a-z0-9_]*(' | sort | diff declared - && grep -c prism_emit5 declared",
        "1\n");
    assert_prints(prefix, NULL,
                  ". \"$0/share/bash-completion/completions/asmprism-cli\"; set +e;"
                  "try() { COMP_WORDS=(x \"$@\") COMP_CWORD=$#; _asmprism_cli \"$0/bin/asmprism-cli\"; echo -n "
                  "\"${COMPREPLY[*]};\"; };"
                  "try dis; try run --conv; try explain --bits ''; try run --y86 = e",
                  "disassemble;--convention;16 32 64;ed1 ed2 ed3;");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/installed", test_installed);
    return g_test_run();
}
