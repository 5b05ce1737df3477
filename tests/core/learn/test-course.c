/* Our own lessons: each passes `check`, each task has a right answer and a wrong one, and all stated bytes are GNU
 * as's or NASM's too. */
#include "config.h"
#include "document/document.h"
#include "learn/lesson/built-in.h"
#include "learn/lesson/course.h"
#include "learn/marking/claims.h"
#include "support/support.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#define MOST_COLUMNS 50

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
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
    /* APX is newer than Debian 12's binutils. */
    bool is_apx = strstr(code, "{nf}");
    static const char *const spellings[][2] = {{";", "#"}, {"(byte|word) \\[", "\\1 ptr ["}, {"\\bdb ", ".byte "}};
    g_autofree char *text = g_strconcat(".intel_syntax noprefix\n", code, NULL);
    for (unsigned i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autofree char *old = text;
        text = replace(old, spellings[i][0], spellings[i][1]);
    }
    g_autofree char *object = support_path("lesson.o"), *flat = support_path("as.bin");
    g_auto(SupportOutput) as = is_apx ? support_run(text, "llvm-mc-22", "--filetype=obj", "-o", object)
                                      : support_run(text, "as", "-o", object);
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
static const char *find_lack(const PrismProgram *program)
{
    if (strstr(program->text, "vpaddd") && !__builtin_cpu_supports("avx2"))
        return "this processor has no AVX2";
    if (!PRISM_HAVE_UNICORN && program->architecture == PRISM_ARCHITECTURE_X86 && program->mode != PRISM_MODE_64)
        return "built without the emulator";
    return NULL;
}

static void confirm_claim(const PrismClaim *claim)
{
    g_autoptr(PrismProgram) program = assemble(claim->program);
    g_autofree char *gnu = claim->is_refused ? gnu_hex(claim->program) : NULL;
    g_test_message("%s", claim->program);
    g_assert_null(gnu);
    g_assert_cmpuint(program->problem_count, ==, claim->is_refused);
    if (program->architecture == PRISM_ARCHITECTURE_X86 && claim->statements->len)
        confirm_bytes(program);
}

/* `check` holds a paragraph to its checks. Here, it may not go without them. */
static void confirm_paragraph(const PrismLessonPart *paragraph)
{
    g_autofree char *words = prism_lesson_part_words(paragraph);
    bool has_result = false;
    g_test_message("line %u", paragraph->line);
    for (unsigned i = 0; i < paragraph->claims->len; i++) {
        confirm_claim(paragraph->claims->pdata[i]);
        has_result |= ((const PrismClaim *)paragraph->claims->pdata[i])->result != NULL;
    }
    g_assert_true(has_result || !g_regex_match_simple("The result is -?\\d", words, 0, 0));
    for (unsigned i = 0; i < paragraph->phrases->len; i++) {
        const PrismPhrase *phrase = &g_array_index(paragraph->phrases, PrismPhrase, i);
        g_autofree char *bytes = prism_phrase_stated_bytes(phrase);
        g_assert_true(!bytes || paragraph->claims->len);
        if (!(phrase->style & PRISM_PHRASE_CODE))
            g_assert_false(g_regex_match_simple("\\b(\\d[A-F]|[A-F]\\d)\\b", phrase->text, 0, 0));
    }
}

static void confirm_task(const PrismTask *task)
{
    bool has_right = false, has_wrong = false;
    g_test_message("line %u", task->line);
    for (unsigned i = 0; i < task->trials->len; i++)
        *(g_array_index(task->trials, PrismTrialAnswer, i).is_right ? &has_right : &has_wrong) = true;
    g_assert_true(has_right);
    g_assert_true(has_wrong);
}

static void test_lesson(gconstpointer data)
{
    const PrismLesson *lesson = data;
    g_assert_nonnull(lesson->program);
    g_assert_cmpuint(lesson->tasks->len, >, 0);
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismLessonPart *part = lesson->parts->pdata[i];
        if (part->kind == PRISM_LESSON_PARAGRAPH)
            confirm_paragraph(part);
        if (part->task)
            confirm_task(part->task);
    }
    g_auto(GStrv) lines = g_strsplit(lesson->program->text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_assert_cmpint(g_utf8_strlen(*line, -1), <=, MOST_COLUMNS);
    if (find_lack(lesson->program)) {
        g_test_skip(find_lack(lesson->program));
        return;
    }
    g_auto(SupportOutput) check = support_cli(NULL, "check", "--timeout", "60", lesson->path);
    g_assert_cmpstr(check.err, ==, "");
    g_assert_cmpint(check.status, ==, 0);
}

/* The list of resources is kept by hand. */
static void test_all_are_built_in(gconstpointer data)
{
    const PrismCourse *files = data;
    g_autoptr(PrismCourse) course = prism_course_built_in();
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_assert_cmpuint(course->lessons->len, ==, files->lessons->len);
    for (unsigned i = 0; i < course->lessons->len; i++) {
        const PrismLesson *lesson = course->lessons->pdata[i];
        g_assert_cmpstr(lesson->title, ==, ((const PrismLesson *)files->lessons->pdata[i])->title);
        g_assert_cmpuint(lesson->mistakes->len, ==, 0);
        g_assert_true(g_hash_table_add(ids, lesson->id));
    }
    g_assert_true(g_hash_table_contains(ids, "built-in/first-program"));
    for (unsigned i = 0; i < course->chapters->len; i++)
        g_assert_cmpstr(((const PrismChapter *)course->chapters->pdata[i])->title, ==,
                        ((const PrismChapter *)files->chapters->pdata[i])->title);
}

/* A paragraph is translated as one line. */
static void test_paragraphs_are_not_wrapped(gconstpointer data)
{
    const PrismCourse *files = data;
    for (unsigned i = 0; i < files->lessons->len; i++) {
        const PrismLesson *lesson = files->lessons->pdata[i];
        g_autofree char *text = NULL;
        g_assert_true(g_file_get_contents(lesson->path, &text, NULL, NULL));
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (unsigned j = 0; j < lesson->parts->len; j++) {
            const PrismLessonPart *part = lesson->parts->pdata[j];
            if (part->kind == PRISM_LESSON_PARAGRAPH &&
                !g_regex_match_simple("^ *($|<!--|- |\\d+\\. )", lines[part->line], 0, 0))
                g_error("%s:%u is wrapped", lesson->path, part->line);
        }
    }
}

static unsigned count_links(const PrismLessonPart *part)
{
    unsigned count = 0;
    for (unsigned i = 0; i < part->phrases->len; i++)
        count += g_array_index(part->phrases, PrismPhrase, i).target != NULL;
    return count;
}

static void compare_translation(const PrismLesson *english, const PrismLesson *german)
{
    g_test_message("%s", english->path);
    g_assert_cmpuint(german->mistakes->len, ==, 0);
    g_assert_cmpuint(german->parts->len, ==, english->parts->len);
    for (unsigned i = 0; i < german->parts->len; i++) {
        const PrismLessonPart *ours = english->parts->pdata[i], *theirs = german->parts->pdata[i];
        g_assert_cmpstr(theirs->task ? theirs->task->id : NULL, ==, ours->task ? ours->task->id : NULL);
        g_assert_cmpuint(count_links(theirs), ==, count_links(ours));
        g_autofree char *failure =
            find_lack(german->program) ? NULL : prism_claims_check(german, theirs, &(PrismMarkOptions){.timeout = 60});
        g_assert_cmpstr(failure, ==, NULL);
    }
}

/* A translation must state the same bytes and results, and keep the links and the saved answers. */
static void test_german(gconstpointer data)
{
    const PrismCourse *files = data;
    g_autofree char *folder = support_path("."), *locale = support_path("de_DE.UTF-8");
    g_auto(SupportOutput) made = support_run(NULL, "localedef", "-i", "de_DE", "-f", "UTF-8", locale);
    g_assert_cmpint(made.status, ==, 0);
    g_setenv("LOCPATH", folder, TRUE);
    g_assert_nonnull(setlocale(LC_MESSAGES, "de_DE.UTF-8"));
    bindtextdomain(GETTEXT_PACKAGE, g_test_get_filename(G_TEST_BUILT, "..", "po", NULL));
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    g_assert_cmpstr(_("Right."), ==, "Richtig.");
    g_autoptr(PrismCourse) course = prism_course_built_in();
    for (unsigned i = 0; i < course->lessons->len; i++)
        compare_translation(files->lessons->pdata[i], course->lessons->pdata[i]);
    g_test_message("%s", course->title);
    setlocale(LC_MESSAGES, "C");
}

static void test_glossary(void)
{
    g_autoptr(GArray) glossary = prism_glossary_read();
    g_assert_cmpuint(glossary->len, >, 30);
    bool has_base = false;
    for (unsigned i = 0; i < glossary->len; i++) {
        const PrismGlossaryEntry *entry = &g_array_index(glossary, PrismGlossaryEntry, i);
        g_assert_true(g_str_has_suffix(entry->meaning, "."));
        g_assert_false(g_str_has_suffix(entry->term, "."));
        has_base |= g_str_equal(entry->id, "base") && strstr(entry->meaning, "[rbx+rcx*4+8]");
    }
    g_assert_true(has_base);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "data", "lessons", NULL);
    g_autoptr(PrismCourse) files = prism_course_read(folder, NULL, NULL);
    g_assert_nonnull(files);
    for (unsigned i = 0; i < files->lessons->len; i++) {
        const PrismLesson *lesson = files->lessons->pdata[i];
        g_autofree char *path = g_strconcat("/course", lesson->path + strlen(folder), NULL);
        g_test_add_data_func(path, lesson, test_lesson);
    }
    g_test_add_data_func("/course/all-are-built-in", files, test_all_are_built_in);
    g_test_add_data_func("/course/paragraphs-are-not-wrapped", files, test_paragraphs_are_not_wrapped);
    g_test_add_func("/course/glossary", test_glossary);
    g_test_add_data_func("/course/german", files, test_german);
    return g_test_run();
}
