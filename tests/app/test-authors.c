/* Figures in an author's build: batches, and documents made by the real pandoc and Sphinx. */
#include "support/support.h"

#include <glib/gstdio.h>

#define PANDOC "pandoc -L \"$0/integrations/asmprism.lua\" "
#define CONFIGURE_SPHINX                                                                                               \
    "printf '%s\\n' 'import sys' \"sys.path.append('$0/integrations')\" 'extensions = [\"asmprism_sphinx\"]' "         \
    ">conf.py;"
/* Prints the text of the first SVG that a page shows. */
#define SHOWN(page) "cat \"$(dirname " page ")/$(grep -o 'src=\"[^\"]*svg' " page " | head -1 | cut -c6-)\""

static void put(const char *name, const char *contents)
{
    g_autofree char *relative = g_build_filename(g_test_get_path(), name, NULL);
    g_autofree char *path = support_path(relative);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, contents, -1, NULL));
}

/* Runs the script in the test's own folder, with the repository as $0. Its output must hold each of `expected`, in
 * which any blank also stands for a line end. */
static void check_script(const char *script, const char *const *expected)
{
    g_autofree char *folder = support_path(g_test_get_path());
    g_autofree char *whole = g_strdup_printf("mkdir -p \"$1\"; cd \"$1\"; PATH=$(dirname \"$ASMPRISM_CLI\"):$PATH;"
                                             "export PYTHONDONTWRITEBYTECODE=1; exec 2>&1; %s",
                                             script);
    g_auto(SupportOutput) output =
        support_run(NULL, "bash", "-ec", whole, g_test_get_filename(G_TEST_DIST, "..", NULL), folder);
    g_strdelimit(output.out, "\n", ' ');
    if (output.status != 0)
        g_error("%s\nended with %d: %.3000s", script, output.status, output.out);
    for (; *expected; expected++) {
        if (!strstr(output.out, *expected))
            g_error("%s\ndid not print “%s”: %.3000s", script, *expected, output.out);
    }
}
#define CHECK(script, ...) check_script(script, (const char *const[]){__VA_ARGS__, NULL})

/* The second run has another order, time and time zone, and one changed line. */
static void test_batch_leaves_files_alone(void)
{
    CHECK("for e in svg png pdf html tex; do"
          "  echo \"-o out/a/a.$e --detail reasons 'add word [rsp+r9*2-16], 300'\";"
          "  echo \"-o out/b.$e --reveal 'push r12'\";"
          "done >list; echo '-o out/c.svg nop' >>list;"
          "asmprism-cli figure --batch list >/dev/null; find out -type f | wc -l;"
          "find out -exec touch -d @1 {} +; tac list | sed s/nop/ret/ >again;"
          "TZ=XYZ-5 asmprism-cli figure --batch again >/dev/null; echo \"[$(find out -newermt @2 -type f)]\"",
          "13 [out/c.svg]");
    CHECK("touch file; echo '-o file/a.svg ret' | asmprism-cli figure --batch - || echo status $?",
          "<stdin>:1: error: file: ", "status 1");
    CHECK("echo '-o wrong/a.svg mov ax, ebx' | asmprism-cli figure --batch - || ls wrong || echo none", "none");
}

static void test_pandoc(void)
{
    put("book/one.md",
        "```asmprism\n:caption: A *short* push\n:name: fig-push\npush r12 ; $(touch ran) `touch ran`\n```\n\n"
        "> ```{.asmprism file=sum.asm}\n> :alt: \"Two\" <lines>\n> ```\n\n"
        "```asmprism\n:interactive:\n:reveal:\npush r13\n```\n\n```asm\nnop\n```\n");
    put("book/sum.asm", "%include \"more.inc\"\nmov eax, SUM\nret\n");
    put("book/more.inc", "%define SUM 0x5a\n");
    CHECK("mkdir out;" PANDOC "book/one.md -o out/one.html; test ! -e ran; cat out/one.html;" SHOWN("out/one.html"),
          "id=\"fig-push\"", "alt=\"The encoding of push r12. REX: 41", "A <em>short</em> push</figcaption>",
          "alt=\"&quot;Two&quot; &lt;lines&gt;\"", "<input type=\"range\"", "sourceCode asm", "<desc>push r12");
    CHECK("touch -d @1 out/*/*; echo '%define SUM 0x6b' >book/more.inc;" PANDOC "book/one.md -o out/one.html;"
          "new=$(find out/*/ -type f -newermt @2); grep -c \"${new#out/}\" out/one.html; cat \"$new\"",
          "1 <?xml", "6B");
    CHECK(PANDOC "-t beamer book/one.md -o out/one.tex; cat out/one.tex; cd out;"
                 "for pdf in $(grep -o 'asmprism-figures/[^}]*' one.tex); do pdftotext $pdf -; done",
          "\\caption{A \\emph{short} push}\\label{fig-push}", "\\only<2>{", "push r12", "push r13", "6B");
    CHECK(PANDOC "book/one.md -o one.docx; test ! -e asmprism-figures; grep -ao 'word/media/[^.]*.png' one.docx |"
                 "sort -u | wc -l",
          "4");
}

static void test_pandoc_without_locale(void)
{
    put("a.md", "```asmprism\n:subject: program\n:detail: bytes\n:syntax: att\n.ascii \"aü%41\"\n```\n");
    CHECK("LC_ALL=C " PANDOC "a.md -o a.html;" SHOWN("a.html"), "aü%41", "C3 BC 25 34 31");
}

static void test_pandoc_mistakes(void)
{
    put("good.md", "```asmprism\nret\n```\n");
    put("bad.md", "Text\n\n- ```{.asmprism width=500}\n  :detail: bits\n\n  nop\n  mov ax, ebx\n  ```\n\n"
                  "```asmprism\n--output=stray.svg\n```\n\n```asmprism\n:output: stray.svg\nret\n```\n\n"
                  "```asmprism\n:file: missing.asm\n```\n\n```asmprism\n:colour: red\nret\n```\n");
    CHECK(PANDOC "good.md bad.md -o out.html || echo status $?; test ! -e out.html -a ! -e stray.svg",
          "bad.md:7:9: error: mov has", "bad.md:11:1: error: expected an instruction",
          "bad.md:15: error: a block cannot have “output”", "missing.asm: error", "bad.md:20: error",
          "bad.md:24: error: Unknown option --colour", "status 1");
    CHECK("printf -- '---\\nasmprism:\\n  blocks: stray\\n---\\n' >settings.md;" PANDOC
          "settings.md good.md || test ! -e stray",
          "good.md:2: error: a block cannot have “blocks”");
}

static void test_sphinx(void)
{
    put("index.rst", "Book\n====\n\n:ref:`fig-sum`\n\n.. toctree::\n\n   part/one\n   plain\n");
    put("plain.rst", "Plain\n=====\n\n.. asmprism:: push r12\n");
    put("part/one.rst",
        "One\n===\n\n.. asmprism::\n   :caption: A *short* sum\n   :name: fig-sum\n   :file: sum.asm\n\n"
        ".. asmprism::\n   :interactive:\n   :reveal:\n\n   push r13\n");
    put("part/sum.asm", "%include \"more.inc\"\nmov eax, SUM\nret\n");
    put("part/more.inc", "%define SUM 0x5a\n");
    CHECK(CONFIGURE_SPHINX
          "sphinx-build -qW -d trees . html; cat html/{index,plain,part/one}.html;" SHOWN("html/part/one.html"),
          "href=\"part/one.html#fig-sum\"", "alt=\"The encoding of push r12. REX: 41", "A <em>short</em> sum",
          "<input type=\"range\"", "5A");
    CHECK("echo '%define SUM 0x6b' >part/more.inc; sphinx-build -W -d trees . html;" SHOWN("html/part/one.html"),
          "0 added, 1 changed", "6B");

    put("plain.rst", "Plain\n=====\n\n.. asmprism::\n   :detail: bits\n\n   nop\n   mov ax, ebx\n\n"
                     ".. asmprism::\n   :file: missing.asm\n");
    CHECK("sphinx-build -q -b latex -d trees . latex; cd latex; cat *.tex;"
          "for name in $(grep -o 'asmprism-[0-9a-f]*' *.tex); do pdftotext $name.pdf -; done",
          "plain.rst:8: WARNING: mov has",
          "missing.asm:: WARNING: ", "plain.rst:11: WARNING: ", "\\caption{A \\sphinxstyleemphasis{short} sum}", "6B",
          "push r13");
}

/* A fence after a sentence that ends in a file's name is that file, and one of `sh` is run. */
static void test_manual(void)
{
    CHECK("sed -E \"s,/usr/share/asmprism/(pandoc|sphinx),$0/integrations,\" \"$0/docs/authors.md\" | awk '"
          "fence && $0 == fence { fence = name = \"\"; next }"
          "fence { if (name) print > name; next }"
          "/^```/ { fence = $0; sub(/[a-z]+/, \"\", fence); if (/sh$/) name = \"commands\"; next }"
          "/`:$/ { name = $NF; gsub(/[`:]/, \"\", name) }';"
          "bash -e commands; ls lecture3 *.html *.tex; cat chapter.html _build/html/index.html",
          "moves.svg", "add.html", "run.html", "push.tex", "chapter.tex", "picture asmprism-", "id=\"fig-push\"",
          "id=\"fig-add\"", "id=\"fig-sum\"", "<input type=\"range\"");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/batch-leaves-files-alone", test_batch_leaves_files_alone);
    g_test_add_func("/pandoc", test_pandoc);
    g_test_add_func("/pandoc-without-locale", test_pandoc_without_locale);
    g_test_add_func("/pandoc-mistakes", test_pandoc_mistakes);
    g_test_add_func("/sphinx", test_sphinx);
    g_test_add_func("/manual", test_manual);
    return g_test_run();
}
