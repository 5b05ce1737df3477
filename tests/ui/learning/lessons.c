/* Holds each paragraph of a lesson to the <check> elements that follow it. docs/learning.md describes them. */
#include "learning/lessons.h"
#include "config.h"
#include "document/document.h"
#include "document/run.h"
#include "support/support.h"

#define MOST_COLUMNS 50

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static const char *attribute(const PrismElement *check, const char *name)
{
    return g_hash_table_lookup(check->attributes, name);
}

static void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_error("“%s” is not in “%s”", part, text);
}

static void assert_quotes(const char *prose, const char *code)
{
    g_autofree char *quoted = g_strdup_printf("`%s`", code);
    assert_contains(prose, quoted);
}

/* The lesson's code with single spaces, after the changes that the paragraph asks for. */
static char *changed_code(const char *code, const PrismElement *check, const char *prose)
{
    g_autofree char *plain = replace(code, " +", " ");
    GString *text = g_string_new(plain);
    const char *before = attribute(check, "before"), *change = before ? before : attribute(check, "change");
    g_auto(GStrv) olds = g_strsplit(change ? change : "", "|", -1);
    g_auto(GStrv) news = g_strsplit(change ? attribute(check, "to") : "", "|", -1);
    for (unsigned i = 0; olds[i]; i++) {
        g_autofree char *replacement = before ? g_strjoin("\n", news[i], before, NULL) : g_strdup(news[i]);
        assert_quotes(prose, news[i]);
        g_assert_cmpuint(g_string_replace(text, olds[i], replacement, 0), >, 0);
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

static PrismProgram *assemble(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdup(text), strlen(text));
    return prism_document_assemble(bytes, NULL);
}

static char *file_hex(const char *path)
{
    g_autofree char *contents = NULL;
    gsize size;
    return g_file_get_contents(path, &contents, &size, NULL) ? support_hex((uint8_t *)contents, size) : NULL;
}

static char *nasm_hex(const char *code)
{
    g_autofree char *text = g_strconcat("bits 64\n", code, NULL);
    g_autofree char *source = support_write("lesson.asm", text, -1), *flat = support_path("nasm.bin");
    g_auto(SupportOutput) nasm = support_run(NULL, "nasm", "-o", flat, source);
    return nasm.status == 0 ? file_hex(flat) : NULL;
}

static char *gnu_hex(const char *code)
{
    static const char *const spellings[][2] = {{";", "#"}, {"(byte|word) \\[", "\\1 ptr ["}, {"\\bdb ", ".byte "}};
    g_autofree char *text = g_strconcat(".intel_syntax noprefix\n", code, NULL);
    for (unsigned i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autofree char *old = text;
        text = replace(old, spellings[i][0], spellings[i][1]);
    }
    g_autofree char *object = support_path("lesson.o"), *flat = support_path("as.bin");
    g_auto(SupportOutput) as = support_run(text, "as", "-o", object);
    if (as.status != 0)
        return NULL;
    g_auto(SupportOutput) objcopy = support_run(NULL, "objcopy", "-O", "binary", "-j", ".text", object, flat);
    g_assert_cmpint(objcopy.status, ==, 0);
    return file_hex(flat);
}

/* Neither assembler reads every lesson: NASM has no {load}, and GNU as no times. */
static void confirm_bytes(const PrismProgram *program)
{
    g_autofree char *ours = support_hex(program->sections[0].bytes, program->sections[0].size);
    g_autofree char *gnu = gnu_hex(program->text);
    g_autofree char *nasm = gnu ? NULL : nasm_hex(program->text);
    g_assert_cmpstr(ours, ==, gnu ? gnu : nasm);
}

/* Why a lesson cannot run here, or NULL. That is for the processor and the build to say, never for the run itself. */
static const char *find_lack(const char *code)
{
    if (strstr(code, "vpaddd") && !__builtin_cpu_supports("avx2"))
        return "this processor has no AVX2";
    if (!PRISM_HAVE_UNICORN && g_regex_match_simple("bits (16|32)", code, 0, 0))
        return "built without the emulator";
    return NULL;
}

static void check_value(const PrismProgram *program, const char *value, const char *prose)
{
    g_auto(PrismCall) call = {0};
    unsigned line;
    g_assert_true(prism_call_read_comment(&call, program->text, program->text_length, &line, NULL));
    g_autofree char *stated = g_strdup_printf("(?<![-\\w])%s\\b", value);
    g_assert_true(g_regex_match_simple(stated, prose, 0, 0));
    if (find_lack(program->text)) {
        g_test_skip(find_lack(program->text));
        return;
    }
    g_autoptr(PrismRunResult) result = prism_document_run(program, &(PrismRunOptions){&call, .timeout = 60}, NULL);
    g_test_message("%s", result->message);
    g_assert_true(prism_run_ended_well(result));
    /* Changing a record's bytes leaves its comment behind, and a run says so. */
    for (unsigned i = 0; i < result->notes->len; i++)
        g_assert_nonnull(strstr(result->notes->pdata[i], "only a comment"));
    g_assert_cmpint(result->value, ==, g_ascii_strtoll(value, NULL, 10));
}

static void check_form(const PrismProgram *program, unsigned line, const PrismElement *check, const char *prose)
{
    g_autoptr(GArray) instructions = prism_program_line_instructions(program, line, 1);
    const PrismForm *form = g_array_index(instructions, PrismLineInstruction, 0).encoding.form;
    assert_quotes(prose, prism_form_notation(form));
    if (g_str_equal(attribute(check, "quotes"), "form"))
        assert_quotes(prose, prism_form_name(form));
}

static unsigned find_line(const PrismProgram *program, const char *statement)
{
    for (unsigned line = 0; line < program->line_count; line++) {
        size_t length;
        const char *start = prism_program_line_text(program, line, &length);
        g_autofree char *text = g_strstrip(g_strndup(start, length));
        if (program->architecture == PRISM_ARCHITECTURE_Y86 ? !!strstr(text, statement) : g_str_equal(text, statement))
            return line;
    }
    g_error("The program has no line “%s”", statement);
}

/* Adds the bytes of the lines that the check names to `confirmed`. */
static void run_check(const char *code, const PrismElement *check, const char *prose, GString *confirmed)
{
    g_autofree char *text = changed_code(code, check, prose);
    g_autoptr(PrismProgram) program = assemble(text);
    g_test_message("%s", text);
    if (attribute(check, "refused")) {
        g_autofree char *gnu = gnu_hex(text);
        g_assert_null(gnu);
        g_assert_cmpuint(program->error_count, ==, 1);
        return;
    }
    g_assert_cmpstr(program->problem_count ? program->problems[0].diagnostic.message : NULL, ==, NULL);
    if (program->architecture == PRISM_ARCHITECTURE_X86 && attribute(check, "lines"))
        confirm_bytes(program);
    if (attribute(check, "value"))
        check_value(program, attribute(check, "value"), prose);

    g_auto(GStrv) statements = g_strsplit(attribute(check, "lines") ? attribute(check, "lines") : "", "|", -1);
    for (char **statement = statements; *statement; statement++) {
        unsigned line = find_line(program, *statement);
        g_autofree char *hex = support_hex(prism_program_line_bytes(program, line), program->lines[line].size);
        g_string_append_printf(confirmed, "%s, ", hex);
        if (attribute(check, "quotes"))
            check_form(program, line, check, prose);
    }
}

/* «89 C8» is hex, and «11 001 000» one byte in binary. */
static char *stated_hex(const char *stated)
{
    g_autofree char *digits = replace(stated, " ", "");
    if (strlen(digits) == 8 && strspn(digits, "01") == 8)
        return g_strdup_printf("%02x", (unsigned)g_ascii_strtoull(digits, NULL, 2));
    return g_ascii_strdown(stated, -1);
}

static void check_paragraph(const char *code, const GPtrArray *parts, unsigned at)
{
    const char *prose = ((const PrismElement *)parts->pdata[at])->text;
    g_autoptr(GString) confirmed = g_string_new(NULL);
    gboolean has_value = FALSE;
    while (++at < parts->len && g_str_equal(((const PrismElement *)parts->pdata[at])->name, "check")) {
        run_check(code, parts->pdata[at], prose, confirmed);
        has_value |= attribute(parts->pdata[at], "value") != NULL;
    }
    g_assert_true(has_value || !strstr(prose, "result is"));

    g_auto(GStrv) pieces = g_regex_split_simple("«(.*?)»", prose, 0, 0);
    for (unsigned i = 0; pieces[i]; i++) {
        g_autofree char *hex = i % 2 ? stated_hex(pieces[i]) : NULL;
        if (hex)
            assert_contains(confirmed->str, hex);
        else
            g_assert_false(g_regex_match_simple("\\b(\\d[A-F]|[A-F][0-9A-F])\\b", pieces[i], 0, 0));
    }
}

static const char *only_part(const PrismLesson *lesson, const char *name)
{
    const char *found = NULL;
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismElement *part = lesson->parts->pdata[i];
        if (g_str_equal(part->name, name)) {
            g_assert_null(found);
            found = part->text;
        }
    }
    g_assert_nonnull(found);
    return found;
}

static void test_lesson(gconstpointer data)
{
    const PrismLesson *lesson = data;
    const char *code = only_part(lesson, "code");
    only_part(lesson, "notice");
    only_part(lesson, "try");
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismElement *part = lesson->parts->pdata[i];
        if (part->text != code && !g_str_equal(part->name, "check"))
            check_paragraph(code, lesson->parts, i);
    }

    /* What the user gets is that code, and the prose changes nothing about it. */
    g_autofree char *text = prism_lesson_text(lesson);
    g_autoptr(PrismProgram) whole = assemble(text);
    g_autoptr(PrismProgram) bare = assemble(code);
    g_assert_cmpuint(whole->problem_count, ==, 0);
    g_assert_cmpmem(whole->sections[0].bytes, whole->sections[0].size, bare->sections[0].bytes, bare->sections[0].size);
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    for (char **line = lines; *line; line++)
        g_assert_cmpint(g_utf8_strlen(*line, -1), <=, MOST_COLUMNS);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_autoptr(GPtrArray) lessons = prism_lessons_read();
    g_assert_cmpuint(lessons->len, >, 0);
    for (unsigned i = 0; i < lessons->len; i++) {
        g_autofree char *path = g_strdup_printf("/lessons/%u", i + 1);
        g_test_add_data_func(path, lessons->pdata[i], test_lesson);
    }
    return g_test_run();
}
