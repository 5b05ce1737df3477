/* Does what docs/teaching.md tells a teacher to do, and then what a class does to a teacher. */
#include "support/support.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#define SQUARE "mov rax, rdi\nimul rax, rax\nret\n"

static void put(const char *name, const char *contents)
{
    g_autofree char *path = support_path(name), *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, contents, -1, NULL));
}

/* In the test's folder, with asmprism-cli on the path. */
static SupportOutput run_there(const char *command)
{
    g_autofree char *folder = support_path("."), *programs = g_path_get_dirname(g_getenv("ASMPRISM_CLI"));
    return support_run(NULL, "sh", "-c", "cd \"$1\" && PATH=$2:$PATH && eval \"$3\"", "sh", folder, programs, command);
}

static char *output_of(const char *command)
{
    g_auto(SupportOutput) output = run_there(command);
    g_assert_cmpstr(output.err, ==, "");
    return g_steal_pointer(&output.out);
}

static void expect(const char *command, const char *printed)
{
    g_autofree char *output = output_of(command);
    g_assert_cmpstr(output, ==, printed);
}

static void follow_sessions(const char *page)
{
    g_auto(GStrv) pieces = g_regex_split_simple("```console\n(.*?)```", page, G_REGEX_DOTALL, 0);
    g_assert_cmpuint(g_strv_length(pieces), ==, 7);
    for (char **session = pieces + 1; *session; session += 2) {
        g_auto(GStrv) steps = g_regex_split_simple("^\\$ (.*)\n", *session, G_REGEX_MULTILINE, 0);
        for (unsigned i = 1; i < g_strv_length(steps); i += 2)
            expect(steps[i], steps[i + 1] ? steps[i + 1] : "");
    }
}

static void test_page(void)
{
    g_autofree char *page = NULL;
    g_assert_true(
        g_file_get_contents(g_test_get_filename(G_TEST_DIST, "..", "docs", "teaching.md", NULL), &page, NULL, NULL));
    g_auto(GStrv) around = g_regex_split_simple("````(?:markdown)?\n", page, 0, 0);
    put("square.md", around[1]);
    put("answers/1.asm", SQUARE);
    put("answers/2.asm", "mov eax, edi\nimul eax, eax\nret\n");
    put("answers/3.asm", "mov rax, rdi\nmul rdi\nret\n");
    follow_sessions(page);

    expect("grep -c -e '<!--' -e 'imul  ' -e 10000 course/square.md", "0\n");
    expect("asmprism-cli check course/square.md answers/2.asm | grep -c 2/2", "1\n");
    expect("cut -d, -f1-3 marks.csv | tr -d '\\r'",
           "file,passed,total\n\"answers/1.asm\",3,3\n\"answers/2.asm\",2,3\n\"answers/3.asm\",0,3\n");

    g_autofree char *sheet = output_of("pdftotext -layout square.pdf -"),
                    *key = output_of("pdftotext -layout key.pdf -");
    g_assert_nonnull(strstr(sheet, "Make the function return the square."));
    g_assert_nonnull(strstr(sheet, "--arg -9 => 81"));
    g_assert_false(g_regex_match_simple("10000|seed|^ *10$|AF +C0", sheet, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0));
    g_assert_true(
        g_regex_match_simple("^ *10$.*AF +C0.*imul +rax, rax\\s+ret", key, G_REGEX_MULTILINE | G_REGEX_DOTALL, 0));

    expect("xmllint --xpath 'concat(count(/quiz/question[@type=\"shortanswer\"]), //question[5]/@type, "
           "//question[1]/answer[@fraction=100]/text, \" \", //question[2]/answer[1]/text)' quiz.xml",
           "4essay10 48 0F AF C0\n");
    expect("xmllint --xpath 'string(//question[2]/questiontext/file[@encoding=\"base64\"])' quiz.xml | base64 -d | "
           "head -c 4 | tail -c 3",
           "PNG");
    expect("grep -c 10000000000 quiz.xml", "0\n");
}

static void test_seed_is_only_on_the_key(void)
{
    expect("asmprism-cli worksheet --seed 4711 -o - | pdftotext - - | grep -c 4711", "0\n");
    expect("asmprism-cli worksheet --seed 4711 --answers -o - | pdftotext - - | grep -c 4711", "1\n");
}

/* Moodle takes a star as a wildcard, and the text of a question as HTML. */
static void test_moodle_keeps_text(void)
{
    put("odd.md",
        "# A &lt; B\n\n`<script>` & ]]>\n\n```asm\nmov eax, 1\nmov edi, 1\nlea rsi, [rel t]\nmov edx, 3\nsyscall\n"
        "mov al, -2\nret\nt: db 'a*<'\n```\n```predict\noutput\nal\n```\n```decode\n8B 04 8B\n```\n"
        "```encode\nadd ecx, edx\n```\n");
    expect("asmprism-cli worksheet --file odd.md -o odd.xml", "");
    expect("xmllint --xpath 'string(//question[1]/questiontext/text)' odd.xml | head -c 54",
           "<p><code>&lt;script&gt;</code> &amp; ]]&gt;</p><pre>mo");
    expect("xmllint --xpath 'string(//question[1]/answer/text)' odd.xml", "a\\*<\n");
    expect("xmllint --xpath '//question[2]/answer/text/text()' odd.xml", "-2\n254\n0xfe\n");
    expect("xmllint --xpath 'concat(count(//question[3]/answer), count(//question[3]/answer[@fraction=100]))' odd.xml",
           "41\n");
    expect("xmllint --xpath '//question[4]/answer/text/text()' odd.xml | grep -c -x -e '01 D1' -e 03CA", "2\n");
}

static void test_moodle_takes_images(void)
{
    put("my picture.PNG", "abc");
    put("image.md", "![A \"b\"](my%20picture.PNG)\n\n```test\n=> 1\n```\n");
    expect("asmprism-cli worksheet --file image.md -o image.xml", "");
    expect("xmllint --xpath 'string(//questiontext/file[@name=\"figure-1.png\"])' image.xml", "YWJj\n");
    expect("xmllint --xpath 'string(//questiontext/text)' image.xml | grep -o '<img[^>]*>'",
           "<img src=\"@@PLUGINFILE@@/figure-1.png\" class=\"img-fluid\" alt=\"A &quot;b&quot;\">\n");
}

static void test_bad_answers_cost_their_own_mark(void)
{
    static const char *const answers[][2] = {
        {"a-right", SQUARE},
        {"endless", "jmp $\n"},
        {"flood", "a: mov eax, 1\nmov edi, 1\nlea rsi, [rsp-9000]\nmov edx, 9000\nsyscall\njmp a\n"},
        {"macro", "%macro m 0\nm\nm\n%endmacro\nm\n"},
        {"vast", "times 0x7fffffff nop\n"},
        {"empty", ""},
        {"copy", "%include \"a-right.asm\"\n"},
        {"copy-path", "%include \"class/a-right.asm\"\n"},
        {"copy-link", "; link: class/a-right.asm\n"},
        {"z-right", "\ufeffmov rax, rdi\r\nimul rax, rax ; größer\r\nret"},
    };
    put("lesson.md", "```test\n--arg 3 => 9\n```\n```test\n--arg 4 => 16\n```\n");
    for (unsigned i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_autofree char *name = g_strdup_printf("class/%s.asm", answers[i][0]);
        put(name, answers[i][1]);
    }
    expect("cd class && mkfifo pipe.asm && mkdir folder.asm && ln -s a-right.asm link.asm && "
           "truncate -s 3G huge.asm && cp /bin/sh binary.asm",
           "");
    g_auto(SupportOutput) output = run_there("asmprism-cli check --json --timeout 0.3 lesson.md class/* missing.asm");
    g_assert_cmpint(output.status, ==, 1);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(output.out), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, G_N_ELEMENTS(answers) + 6);
    for (char **line = lines; *line; line++) {
        g_autoptr(JsonNode) node = json_from_string(*line, NULL);
        JsonObject *object = json_node_get_object(node);
        int passed = strstr(json_object_get_string_member(object, "file"), "right") ? 2 : 0;
        g_test_message("%s", *line);
        g_assert_cmpint(json_object_get_int_member(object, "passed"), ==, passed);
        g_assert_cmpint(json_object_get_int_member(object, "total"), ==, 2);
        g_assert_cmpint(json_array_get_length(json_object_get_array_member(object, "failures")), ==, 2 - passed);
    }
    g_auto(SupportOutput) good = run_there("asmprism-cli check lesson.md class/*right.asm");
    g_assert_cmpint(good.status, ==, 0);
}

static void test_text_stays_text(void)
{
    put("text.md", "```test\n--arg 1 => 1\n```\n");
    put("=cmd|a\"b;@c.asm", "%error x;=1+1\033]0;\n");
    put("e\033[2J\n\u200f\xff.asm", "ret\n");
    expect("asmprism-cli check --csv text.md =cmd* | tail -n 1",
           "\"'=cmd|a\"\"b;'@c.asm\",0,1,\"'--arg 1 => 1: line 1: The program has an error: x\"\r\n");
    put("print.md", "```test\n=> \"\"\n```\n");
    put("print.asm",
        "mov eax, 1\nmov edi, 1\nlea rsi, [rel t]\nmov edx, 8\nsyscall\nret\nt: db ';=1', 27, 10, 0xc2, 0x9b, ','");
    expect("asmprism-cli check --csv print.md print.asm | tail -n 1",
           "\"print.asm\",0,1,\"'=> \"\"\"\": It printed \"\";'=1\\x1b\\n\\xc2\\x9b,\"\", not \"\"\"\".\"\r\n");
    expect("asmprism-cli check text.md e*.asm | sed -n 2p", "e\ufffd[2J\ufffd\ufffd\ufffd.asm  0/1\n");
}

static void test_refusals(void)
{
    static const struct {
        const char *arguments;
        int status;
        const char *says;
    } cases[] = {
        {"check typo.md right.asm", 1, "typo.md:3:1: error: there is no mnemonic"},
        {"check typo.md", 1, "typo.md:3:1: error: there is no mnemonic"},
        {"check figure.md", 1, "figure.md:3:1: error: "},
        {"check figure.md right.asm", 1, "no test block"},
        {"check untried.md", 0, "untried.md:1:1: warning: no right answer"},
        {"check nothing.md", 1, "nothing.md: error: "},
        {"check --csv --json untried.md", 2, "either"},
        {"check --timeout 0 untried.md", 2, "--timeout"},
        {"worksheet --file figure.md -o a.pdf", 1, "figure.md:3:1: error: "},
        {"worksheet --file untried.md -o untried.md", 2, "replace"},
        {"worksheet --file untried.md --seed 3 -o a.pdf", 2, "its own exercises"},
        {"worksheet -o a.md", 2, "--file"},
    };
    put("typo.md", "```test\n=> 1\nwithout mull\n```\n");
    put("figure.md", "# A\n\n```asmprism\n:highlight: sib\nnop\n```\n");
    put("untried.md", "```test\n=> 1\n```\n");
    put("right.asm", "mov eax, 1\nret\n");
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command = g_strconcat("asmprism-cli ", cases[i].arguments, NULL);
        g_auto(SupportOutput) output = run_there(command);
        if (output.status != cases[i].status || !strstr(output.err, cases[i].says))
            g_test_fail_printf("%s gives %d and “%s”", command, output.status, output.err);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/teaching/page", test_page);
    g_test_add_func("/teaching/seed-is-only-on-the-key", test_seed_is_only_on_the_key);
    g_test_add_func("/teaching/moodle-keeps-text", test_moodle_keeps_text);
    g_test_add_func("/teaching/moodle-takes-images", test_moodle_takes_images);
    g_test_add_func("/teaching/bad-answers-cost-their-own-mark", test_bad_answers_cost_their_own_mark);
    g_test_add_func("/teaching/text-stays-text", test_text_stays_text);
    g_test_add_func("/teaching/refusals", test_refusals);
    return g_test_run();
}
