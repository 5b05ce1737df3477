/* Moodle XML. Moodle compares a short answer as a string, so each right one is listed. An instruction has too many
 * spellings for that, so a decoding is a choice among four. */
#include "document/document.h"
#include "figure/figure.h"
#include "figure/scene/pages.h"
#include "figure/worksheet/questions.h"
#include "figure/writers/markup.h"
#include "learn/marking/mark.h"
#include "learn/practice/choices.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FIGURE_WIDTH 720

/* HTML, and the pictures that it shows. */
typedef struct {
    GString *html, *files;
    unsigned picture_count;
} RichText;

static RichText rich_text_new(void)
{
    return (RichText){g_string_new(NULL), g_string_new(NULL)};
}

static void rich_text_clear(RichText *text)
{
    g_string_free(text->html, TRUE);
    g_string_free(text->files, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RichText, rich_text_clear)

static void append_element(GString *out, const char *name, const char *words)
{
    g_string_append_printf(out, "<%s>", name);
    prism_append_prose(out, words);
    g_string_append_printf(out, "</%s>", name);
}

/* A `width` of 0 leaves the picture its own. */
static void add_file(RichText *text, GBytes *file, const char *ending, int width, const char *description)
{
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    unsigned number = ++text->picture_count;
    g_string_append_printf(text->files, "<file name=\"figure-%u.%s\" path=\"/\" encoding=\"base64\">%s</file>", number,
                           ending, encoded);
    g_string_append_printf(text->html, "<p><img src=\"@@PLUGINFILE@@/figure-%u.%s\" class=\"img-fluid\"", number,
                           ending);
    if (width)
        g_string_append_printf(text->html, " width=\"%d\"", width);
    g_string_append(text->html, " alt=\"");
    prism_append_prose(text->html, description);
    g_string_append(text->html, "\"></p>");
}

static bool add_picture(RichText *text, PrismScene *scene, const char *description, GError **error)
{
    PrismFileOptions options = {PRISM_FORMAT_PNG, .scale = PRISM_USUAL_PNG_SCALE};
    g_autoptr(GBytes) file = prism_format_write(&scene, 1, &options, error);
    if (file)
        add_file(text, file, "png", (int)scene->width, description);
    return file;
}

/* The ending of its name, if browsers show such files; or NULL. */
static const char *image_ending(const PrismLessonPart *part)
{
    static const char *const endings[] = {"png", "jpg", "jpeg", "gif", "webp", "svg"};
    const char *dot = part->kind == PRISM_LESSON_IMAGE ? strrchr(part->text, '.') : NULL;
    for (size_t i = 0; dot && i < G_N_ELEMENTS(endings); i++) {
        if (g_ascii_strcasecmp(dot + 1, endings[i]) == 0)
            return endings[i];
    }
    return NULL;
}

static bool add_image(RichText *text, const PrismLessonPart *part, GError **error)
{
    g_autoptr(GBytes) file = prism_document_read(part->text, error);
    g_autofree char *description = prism_lesson_part_words(part);
    if (file)
        add_file(text, file, image_ending(part), 0, description);
    return file;
}

static bool add_card(RichText *text, const PrismWorksheet *sheet, const PrismExercise *exercise, bool is_solved,
                     GError **error)
{
    g_autoptr(GPtrArray) blocks = prism_scenes_new();
    g_ptr_array_add(blocks, worksheet_card(exercise, is_solved, FIGURE_WIDTH, &sheet->look));
    g_autoptr(GPtrArray) pages = prism_pages_stack(blocks, &(PrismPageFrame){.height = INFINITY, .margin = 12});
    return add_picture(text, pages->pdata[0], is_solved ? exercise->answer : exercise->question, error);
}

static void write_rich_text(GString *out, const char *name, const RichText *text)
{
    g_string_append_printf(out, "    <%s format=\"html\">", name);
    append_element(out, "text", text->html->str);
    g_string_append_printf(out, "%s</%s>\n", text->files->str, name);
}

static void start_question(GString *out, const PrismWorksheet *sheet, const char *type, unsigned number,
                           const RichText *question)
{
    g_autofree char *name = g_strdup_printf("%s %03u", worksheet_title(sheet), number);
    g_string_append_printf(out, "  <question type=\"%s\">\n    <name>", type);
    append_element(out, "text", name);
    g_string_append(out, "</name>\n    <defaultgrade>1</defaultgrade>\n");
    write_rich_text(out, "questiontext", question);
}

static void write_short_answers(GString *out, char **answers)
{
    g_string_append(out, "    <usecase>0</usecase>\n");
    for (; *answers; answers++) {
        /* A star would stand for anything. */
        g_auto(GStrv) pieces = g_strsplit(*answers, "*", -1);
        g_autofree char *pattern = g_strjoinv("\\*", pieces);
        g_string_append(out, "    <answer fraction=\"100\">");
        append_element(out, "text", pattern);
        g_string_append(out, "</answer>\n");
    }
}

static void write_choices(GString *out, const PrismExercise *exercise)
{
    g_auto(GStrv) choices = prism_exercise_choices(exercise);
    g_string_append(out, "    <single>true</single>\n    <shuffleanswers>true</shuffleanswers>\n");
    for (char **choice = choices; *choice; choice++) {
        g_autoptr(GString) html = g_string_new(NULL);
        append_element(html, "code", *choice);
        g_string_append_printf(out, "    <answer fraction=\"%d\" format=\"html\">", choice == choices ? 100 : 0);
        append_element(out, "text", html->str);
        g_string_append(out, "</answer>\n");
    }
}

static bool write_exercise(GString *out, const PrismWorksheet *sheet, const PrismExercise *exercise, unsigned number,
                           RichText *question, GError **error)
{
    bool is_choice = exercise->kind == PRISM_EXERCISE_DECODE;
    g_auto(RichText) feedback = rich_text_new();
    append_element(question->html, "p", exercise->prompt);
    if (exercise->kind == PRISM_EXERCISE_FILL)
        append_element(question->html, "pre", exercise->solution->text);
    append_element(question->html, "pre", exercise->question);
    if (!add_card(question, sheet, exercise, false, error) || !add_card(&feedback, sheet, exercise, true, error))
        return false;
    if (!is_choice)
        append_element(question->html, "p", _("Write each byte as two hex digits, with one space between bytes."));
    start_question(out, sheet, is_choice ? "multichoice" : "shortanswer", number, question);
    write_rich_text(out, "generalfeedback", &feedback);
    g_auto(GStrv) answers = is_choice ? NULL : prism_exercise_right_answers(exercise);
    if (is_choice)
        write_choices(out, exercise);
    else
        write_short_answers(out, answers);
    g_string_append(out, "  </question>\n");
    return true;
}

/* With and without a sign, and in hex. The marking says which of these the register holds. */
static GStrv right_predictions(const PrismLesson *lesson, const PrismTask *task, const char *truth)
{
    g_autoptr(GPtrArray) right = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(right, g_strdup(truth));
    bool is_number = task->prediction.what == PRISM_PREDICT_REGISTER || task->prediction.what == PRISM_PREDICT_RESULT;
    for (unsigned size = 1; is_number && size <= 8; size *= 2) {
        unsigned long long value = prism_low_bytes(g_ascii_strtoll(truth, NULL, 10), size);
        g_autofree char *decimal = g_strdup_printf("%llu", value);
        g_autoptr(PrismTaskMark) mark = prism_task_mark(lesson, task, decimal, NULL);
        if (mark->verdict != PRISM_MARK_RIGHT)
            continue;
        if (!g_str_equal(decimal, truth))
            g_ptr_array_add(right, g_steal_pointer(&decimal));
        g_ptr_array_add(right, g_strdup_printf("0x%llx", value));
        break;
    }
    return (GStrv)g_ptr_array_steal(right, NULL);
}

static bool write_task(GString *out, const PrismWorksheet *sheet, const PrismTask *task, unsigned number,
                       RichText *question, GError **error)
{
    if (task->exercise)
        return write_exercise(out, sheet, task->exercise, number, question, error);
    if (sheet->lesson->program)
        append_element(question->html, "pre", sheet->lesson->program->text);
    append_element(question->html, "p", task->prompt);
    if (task->kind == PRISM_TASK_PREDICTION) {
        g_autofree char *truth = worksheet_solve_prediction(sheet->lesson, task, error);
        if (!truth)
            return false;
        g_auto(GStrv) answers = right_predictions(sheet->lesson, task, truth);
        bool is_output = task->prediction.what == PRISM_PREDICT_OUTPUT;
        append_element(question->html, "p",
                       is_output ? _("Write it on one line, with one space between words.") : _("Answer in decimal."));
        start_question(out, sheet, "shortanswer", number, question);
        write_short_answers(out, answers);
    } else {
        g_autofree char *tests = worksheet_tests(task);
        append_element(question->html, "pre", tests);
        start_question(out, sheet, "essay", number, question);
        g_string_append(out,
                        "    <responseformat>noinline</responseformat>\n    <responserequired>0</responserequired>\n"
                        "    <attachments>1</attachments>\n    <attachmentsrequired>1</attachmentsrequired>\n");
    }
    g_string_append(out, "  </question>\n");
    return true;
}

static void add_prose(GString *html, const PrismLessonPart *part)
{
    g_string_append_printf(html, "<p>%s%s", part->marker ? part->marker : "", part->marker ? " " : "");
    for (unsigned i = 0; i < part->phrases->len; i++) {
        const PrismPhrase *phrase = &g_array_index(part->phrases, PrismPhrase, i);
        const char *name = phrase->style & PRISM_PHRASE_CODE     ? "code"
                           : phrase->style & PRISM_PHRASE_STRONG ? "strong"
                                                                 : "em";
        if (phrase->style)
            append_element(html, name, phrase->text);
        else
            prism_append_prose(html, phrase->text);
    }
    g_string_append(html, "</p>");
}

static bool add_part(RichText *text, const PrismWorksheet *sheet, const PrismLessonPart *part, GError **error)
{
    if (image_ending(part))
        return add_image(text, part, error);
    if (part->kind == PRISM_LESSON_CODE)
        append_element(text->html, "pre", part->text);
    if (part->phrases->len)
        add_prose(text->html, part);
    if (part->kind != PRISM_LESSON_FIGURE)
        return true;
    g_autoptr(GPtrArray) pages = worksheet_figure_pages(part, FIGURE_WIDTH, &sheet->look, error);
    bool is_added = pages;
    for (unsigned i = 0; is_added && i < pages->len; i++)
        is_added = add_picture(text, pages->pdata[i], ((PrismScene *)pages->pdata[i])->description->str, error);
    return is_added;
}

/* Moodle shows questions one by one, so each gets the text that leads up to its task, from the last heading or task. */
static bool write_lesson(GString *out, const PrismWorksheet *sheet, GError **error)
{
    PrismLessonPart **parts = (PrismLessonPart **)sheet->lesson->parts->pdata;
    for (unsigned i = 0, first = 0, number = 0; i < sheet->lesson->parts->len; i++) {
        if (parts[i]->kind == PRISM_LESSON_HEADING)
            first = i + 1;
        else if (i > 0 && parts[i - 1]->task && !parts[i]->task)
            first = i;
        if (!parts[i]->task)
            continue;
        g_auto(RichText) question = rich_text_new();
        for (unsigned j = first; !parts[j]->task; j++) {
            if (!add_part(&question, sheet, parts[j], error))
                return false;
        }
        if (!write_task(out, sheet, parts[i]->task, ++number, &question, error))
            return false;
    }
    if (!sheet->lesson->tasks->len)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("This lesson has no tasks."));
    return sheet->lesson->tasks->len;
}

static bool write_exercises(GString *out, const PrismWorksheet *sheet, GError **error)
{
    g_autoptr(GPtrArray) exercises = worksheet_exercises(sheet, error);
    bool is_written = exercises;
    for (unsigned i = 0; is_written && i < exercises->len; i++) {
        g_auto(RichText) question = rich_text_new();
        is_written = write_exercise(out, sheet, exercises->pdata[i], i + 1, &question, error);
    }
    return is_written;
}

GBytes *prism_worksheet_for_moodle(const PrismWorksheet *sheet, GError **error)
{
    g_autoptr(GString) out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n");
    if (!(sheet->lesson ? write_lesson : write_exercises)(out, sheet, error))
        return NULL;
    g_string_append(out, "</quiz>\n");
    return g_string_free_to_bytes(g_steal_pointer(&out));
}
