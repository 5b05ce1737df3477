/* Reading lessons and courses. */
#include "learn/lesson/course.h"
#include "learn/lesson/markdown.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROGRAM "```asm\nstart: mov   eax, 5 ; five\n  add rax, rax\n  ret\n```\n"

/* One line for each part, such as "P1 • a <code:line ret>ret". */
static char *outline(const PrismLesson *lesson)
{
    static const char *const senses[] = {"", ":line", ":field", ":term", ":lesson"};
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismLessonPart *part = lesson->parts->pdata[i];
        g_string_append_printf(text, "%u %c%u%s%s ", part->line, "HPCAFIRT"[part->kind], part -> depth + part -> level,
                               part -> is_quoted ? ">" : "", part->marker ? part->marker : "");
        for (unsigned j = 0; j < part->phrases->len; j++) {
            const PrismPhrase *phrase = &g_array_index(part->phrases, PrismPhrase, j);
            g_autofree char *target = phrase->target ? g_path_get_basename(phrase->target) : g_strdup("");
            if (phrase->style || phrase->sense)
                g_string_append_printf(text, "<%u%s %s|%s>", phrase->style, senses[phrase->sense], target,
                                       phrase->statement ? phrase->statement : "");
            g_string_append(text, phrase->text);
        }
        bool has_text = part->kind == PRISM_LESSON_CODE || part->kind == PRISM_LESSON_FIGURE;
        g_string_append_printf(text, "%s%s\n", has_text ? part->text : "", part->task ? part->task->prompt : "");
    }
    return g_string_free(text, FALSE);
}

static char *list_mistakes(const PrismLesson *lesson)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < lesson->mistakes->len; i++) {
        const PrismLessonMistake *mistake = &g_array_index(lesson->mistakes, PrismLessonMistake, i);
        g_string_append_printf(text, "%u: %s\n", mistake->line, mistake->message);
    }
    return g_string_free(text, FALSE);
}

static const char whole[] = "# The *Title*\n\n" PROGRAM "\n"
                            "Wrapped **bold <b> &\nso on**, `ret`, `nop`, [W](#rex.w \"add rax,rax\"),\n"
                            "[top](#line \"start\"), [term](#glossary \"Bit\"), [web](https://example.org).\n\n"
                            "## Two\n3. one\n   - inner\n4. two\n\n> quoted <!-- unseen -->\n\n---\n"
                            "```asm\nnop\n```\n```asmprism\n:detail: bits\nnop\n```\n"
                            "```test\n=> 10\nat most 9 bytes\nwithout sal, jz\n```\n<!-- right\nsecret\n-->\n"
                            "```predict\nrax after 2nd start\nZF\n```\n\n| a | b |\n|---|---|\n";

static const char whole_outline[] =
    "3 A0 \n"
    "9 P0 Wrapped <2 |>bold <b> & so on, <4:line |ret>ret, <4 |>nop, <0:field rex.w|add rax,rax>W, "
    "<0:line |start>top, <0:term bit|>term, web (https://example.org).\n"
    "13 H2 Two\n14 P13. one\n15 P2• inner\n16 P14. two\n18 P0> quoted \n20 R0 \n21 C0 nop\n24 F0 :detail: bits\nnop\n\n"
    "28 T0 Make the program pass this test. It may take at most 9 bytes. It may not use: sal, jz.\n"
    "37 T0 What is in rax after “mov eax, 5” in round 2?\n38 T0 Is ZF 0 or 1 when the program ends?\n"
    "41 C0 | a | b |\n|---|---|\n";

static void expect_whole(const char *contents, gssize length)
{
    g_autofree char *path = support_write("whole.md", contents, length);
    g_autoptr(PrismLesson) lesson = prism_lesson_read(path, NULL);
    g_autofree char *mistakes = list_mistakes(lesson), *parts = outline(lesson);
    g_assert_cmpstr(mistakes, ==, "");
    g_assert_cmpstr(lesson->title, ==, "The Title");
    g_assert_cmpstr(parts, ==, whole_outline);
    g_assert_cmpuint(lesson->program_line, ==, 4);
    g_assert_cmpstr(lesson->program->text, ==, "start: mov   eax, 5 ; five\n  add rax, rax\n  ret\n");
}

static void test_parts(void)
{
    expect_whole(whole, -1);
}

static void test_as_saved_on_windows(void)
{
    g_autoptr(GString) text = g_string_new(whole);
    g_string_replace(g_string_prepend(text, "\ufeff"), "\n", "\r\n", 0);
    expect_whole(text->str, -1);
    gsize length;
    g_autofree char *wide = g_convert(text->str, -1, "UTF-16LE", "UTF-8", NULL, &length, NULL);
    expect_whole(wide, (gssize)length);
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"text\n\n```asm\nnop\nmov eax\n```", "5: "},
        {"```asm unfinished\nmov eax,\n```", NULL},
        {"```asm\n; run: --arg x\n```", "2: The argument “x”"},
        {"```test\n--arg 1 = 1\n```", "2: a test is"},
        {"```test\n\n--args 1 => 1\n```", "3: Unknown option"},
        {"```test\n=> “a”\n```", "2: after =>"},
        {"```test\n=> \"a\" b\n```", "2: after =>"},
        {"```test\n=> 1\nat most few bytes\n```", "3: a limit"},
        {"```test\n=> 1\nwithout mull\n```", "3: there is no mnemonic “mull”"},
        {"```test\n=> 1\nwithout mul and imul\n```", "3: name the mnemonics"},
        {"```test\n=> 1\nwithout and,or , xor\n```", NULL},
        {"```test\n--input ‘4’ => 1\n```", "2: put text in straight quotes"},
        {"```test\n--input „4“ => 1\n```", "2: put text in straight quotes"},
        {"```test\n--input 4\\n => 1\n```", "2: put text in straight quotes"},
        {"```test\n--input 'it’s\\n' => \"“a”\"\n--input a\\ ü => 1\n```", NULL},
        {"```test\n=> 1\n```\n<!-- tests\n=> 2\n-->", "4: hidden tests start"},
        {"```test\n=> 1\n```\n<!-- test --arg 1 => 2 -->", "4: hidden tests start"},
        {"```test\n=> 1\n```\n<!--- Hidden test:\n=> 2\n-->", "4: hidden tests start"},
        {"<!-- test this in class -->", NULL},
        {"```c\nint a;\n\n```test\n=> 1\n```", "1: a block of tasks"},
        {"a\n\n\t```test\n\t=> 1\n\t```", "3: a block of tasks"},
        {"````markdown\n```test\n=> 1\n```\n````", NULL},
        {"```NASM\nnop\n```\n```predict\neax after nop\n```", NULL},
        {"```x86asm\nmov eax\n```", "2: "},
        {"```nasm\nmov eax\n```\n" PROGRAM, NULL},
        {"```test\n```", "1: this block has no test"},
        {"```tests\n=> 1\n```", "1: there is no block “tests”; did you mean “test”?"},
        {"```test bytes=3\n=> 1\n```", "1: nothing may follow"},
        {"```encode\nnop\nmov eax, bl\n```", "3: "},
        {"```decode\n90 90\n```", "2: write one instruction"},
        {"```decode\ny86\n02\n```", "3: this has no answer"},
        {"```decode\n48 01\n```", "2: "},
        {"```fill\nsib of add eax, ecx\n```", "2: add eax, ecx has no field “sib”"},
        {"```fill\n3 from sub\n```", "2: there is no topic “sub”"},
        {"```fill\n3 from sib, level 4\n```", "2: “level 4”"},
        {"```fill\n600 from sib\n600 from sib\n```", "3: a lesson can have at most 1000 tasks"},
        {"```encode\nirmovq $1, %rax\n```", "2: this is Y86"},
        {"```predict\neax\n```", "1: this needs a program"},
        {PROGRAM "```predict\nxmm0\n```", "7: “xmm0” is not"},
        {PROGRAM "```predict\neax after inc eax\n```", "7: the program has no line “inc eax”"},
        {"```asm\nnop\nnop\n```\n```predict\neax after nop\n```", "6: the program has several"},
        {PROGRAM "[a](#sib \"ret\")", "6: ret has no field “sib”"},
        {PROGRAM "[a](#rex.q \"add rax, rax\")", "6: add rax, rax has no field"},
        {PROGRAM "[a](#line \"nop\")", "6: the program has no line"},
        {PROGRAM "a\n<!-- check: change=7 to=8 -->", "7: the program must have “7”"},
        {PROGRAM "a\n<!-- check: value=7 -->", "7: “value” does not belong"},
        {"a\n\n<!-- right\nnop\n", "3: this comment never ends"},
        {"<!-- right: 90 -->", "1: a sample answer must follow"},
        {"```encode\nnop\nret\n```\n<!-- right: 90 -->", "5: the block above has 2 tasks"},
        {"<!-- right now, check this -->", NULL},
        {"<!-- note --> lost", "1: text after -->"},
        {"<details>\nanswer\n</details>", "1: a lesson cannot show HTML"},
        {"---\ntitle: x\n---\n```test\nx\n```", "5: a test is"},
        {"a\n![b](https://example.org/c.png)", "2: a lesson takes nothing from the network"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismLesson) lesson = prism_lesson_parse(cases[i][0], NULL, NULL);
        g_autofree char *mistakes = list_mistakes(lesson);
        if (cases[i][1] ? lesson->mistakes->len != 1 || !g_str_has_prefix(mistakes, cases[i][1]) : *mistakes)
            g_test_fail_printf("%s gives “%s”", cases[i][0], mistakes);
    }
}

static const char *id_of(const PrismLesson *lesson, unsigned task)
{
    return ((const PrismTask *)lesson->tasks->pdata[task])->id;
}

static void test_ids(void)
{
    g_autoptr(PrismLesson) first =
        prism_lesson_parse("```encode\nnop\nadd eax, 1\nnop\n```\n```test\n=> 1\n```\n", NULL, NULL);
    g_autoptr(PrismLesson) edited = prism_lesson_parse(
        "Prose\n```test\n=> 1\n```\n<!-- test: --arg 2 => 1 -->\n```encode\nADD eax,0x1\nnop\nadd eax, 2\n```\n", NULL,
        NULL);
    g_assert_cmpstr(id_of(first, 0), !=, id_of(first, 2));
    g_assert_cmpstr(id_of(first, 3), ==, id_of(edited, 0));
    g_assert_cmpstr(id_of(first, 1), ==, id_of(edited, 1));
    g_assert_cmpstr(id_of(first, 0), ==, id_of(edited, 2));
    g_assert_cmpstr(id_of(first, 1), !=, id_of(edited, 3));
}

static void put(const char *name, const char *contents)
{
    g_autofree char *path = support_path(name), *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, contents, -1, NULL));
}

static void put_link(const char *name, const char *target)
{
    g_autofree char *path = support_path(name);
    g_assert_cmpint(symlink(target, path), ==, 0);
}

static void test_stays_in_its_folder(void)
{
    static const char *const uses[] = {
        "```asm\n%include \"@\"\n```",
        "```asm\nincbin \"@\"\n```",
        "```asm\n.include \"@\"\n```",
        "```asm\n; link: @\n```",
        "![a](@)",
        "[a](@)",
        "```asmprism\n:file: @\n```",
    };
    put("outside.asm", "nop\n");
    put("course2/beside.asm", "nop\n");
    put("course/sub/inside.asm", "nop\n");
    put_link("course/link.asm", "../outside.asm");
    put_link("course/up", "..");
    g_autofree char *path = support_path("course/lesson.md"), *absolute = support_path("outside.asm");
    g_autofree char *pipe = support_path("course/pipe.asm");
    g_assert_cmpint(mkfifo(pipe, 0600), ==, 0);
    const char *names[] = {"sub/inside.asm", "../outside.asm", "../course2/beside.asm", "link.asm", "up/outside.asm",
                           absolute,         "pipe.asm"};
    for (unsigned i = 0; i < G_N_ELEMENTS(uses); i++) {
        for (unsigned j = 0; j < G_N_ELEMENTS(names); j++) {
            g_autoptr(GString) text = g_string_new(uses[i]);
            g_string_replace(text, "@", names[j], 1);
            g_autoptr(PrismLesson) lesson = prism_lesson_parse(text->str, path, NULL);
            g_autoptr(PrismLesson) homeless = prism_lesson_parse(text->str, NULL, NULL);
            if (lesson->mistakes->len != (j > 0) || homeless->mistakes->len != 1)
                g_test_fail_printf("%s has %u mistakes", text->str, lesson->mistakes->len);
        }
    }
    g_autoptr(PrismLesson) lesson = prism_lesson_parse("```asmprism\n:hex:\n:file: sub/inside.asm\n```", path, NULL);
    g_assert_cmpstr(((const PrismLessonPart *)lesson->parts->pdata[0])->text, ==, ":hex:\nnop\n");
}

static void test_course(void)
{
    put("other.md", "# Other");
    put("class/README.md", "# Assembly 101");
    put("class/10-last.md", "# Last");
    put("class/2-first.MD", "no heading");
    put("class/.hidden.md", "# Hidden");
    put("class/notes.txt", "# Notes");
    put("class/week1/a.md", "# A");
    put("class/week2/README.md", "# Loops");
    put("class/images/a.png", "");
    g_free(support_write("class/week2/b.md", "\x7f\x01\0\0\0\x02", 6));
    put_link("class/escape.md", "../other.md");
    put_link("class/up", "..");
    g_autofree char *folder = support_path("class"), *empty = support_path("class/images");
    g_autoptr(PrismCourse) course = prism_course_read(folder, NULL, NULL);
    g_autoptr(GString) contents = g_string_new(NULL);
    for (unsigned i = 0; i < course->chapters->len; i++) {
        const PrismChapter *chapter = course->chapters->pdata[i];
        g_string_append_printf(contents, "[%s]", chapter->title);
        for (unsigned j = 0; j < chapter->lessons->len; j++) {
            const PrismLesson *lesson = chapter->lessons->pdata[j];
            g_string_append_printf(contents, " %s%s", lesson->title, lesson->mistakes->len ? "!" : "");
        }
    }
    g_assert_cmpstr(contents->str, ==, "[Assembly 101] 2-first.MD Last[week1] A[Loops] b.md!");
    g_autoptr(GError) error = NULL;
    g_assert_null(prism_course_read(empty, NULL, &error));
    g_assert_nonnull(strstr(error->message, "no lesson"));
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/reading/parts", test_parts);
    g_test_add_func("/reading/as-saved-on-windows", test_as_saved_on_windows);
    g_test_add_func("/reading/mistakes", test_mistakes);
    g_test_add_func("/reading/ids", test_ids);
    g_test_add_func("/reading/stays-in-its-folder", test_stays_in_its_folder);
    g_test_add_func("/reading/course", test_course);
    return g_test_run();
}
