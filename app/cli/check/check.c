/* asmprism-cli check. */
#include "check/marks.h"
#include "commands.h"
#include "input.h"
#include "learn/lesson/course.h"
#include "learn/marking/class.h"
#include "learn/marking/verify.h"
#include "module.h"
#include "options.h"
#include "report.h"

#include <glib/gi18n.h>

typedef struct {
    CliMarkSheet sheet;
    bool has_failure;
} ClassMarks;

static void take_reports(const char *path, const GArray *reports, void *data)
{
    ClassMarks *marks = data;
    g_autoptr(GArray) failures = g_array_new(FALSE, FALSE, sizeof(CliFailure));
    for (unsigned i = 0; i < reports->len; i++) {
        const PrismTestReport *report = &g_array_index(reports, PrismTestReport, i);
        if (report->failure)
            g_array_append_val(failures, ((CliFailure){report->test->text, report->failure, report->line}));
    }
    cli_marks_print(&marks->sheet, path, reports->len - failures->len, reports->len, failures);
    marks->has_failure |= failures->len > 0;
}

static bool has_tests(const PrismLesson *lesson)
{
    for (unsigned i = 0; i < lesson->tasks->len; i++) {
        if (((const PrismTask *)lesson->tasks->pdata[i])->kind == PRISM_TASK_PROGRAM)
            return true;
    }
    return false;
}

static int mark_answers(const char *path, const char *const *answers, CliMarksFormat format,
                        const PrismMarkOptions *options)
{
    /* A lesson with a mistake may have lost a test or a limit, and would give wrong marks. */
    g_autoptr(PrismLesson) lesson = cli_input_lesson(path);
    if (!lesson)
        return CLI_EXIT_REFUSED;
    if (!has_tests(lesson))
        return cli_report_error(path, _("this lesson has no test block to mark answers with"));
    ClassMarks marks = {cli_marks_start(format, answers)};
    prism_class_mark(lesson, answers, options, take_reports, &marks);
    return marks.has_failure ? CLI_EXIT_REFUSED : CLI_EXIT_DONE;
}

/* Only the module that draws knows what a figure may ask for. */
static bool verify_figures(const PrismLesson *lesson, PrismVerification *verification)
{
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismLessonPart *part = lesson->parts->pdata[i];
        if (part->kind != PRISM_LESSON_FIGURE)
            continue;
        char *(*try_figure)(const char *) = cli_drawing_function("try_figure");
        if (!try_figure)
            return false;
        prism_verification_note(verification, part->line, try_figure(part->text));
    }
    prism_lesson_mistakes_sort(verification->mistakes);
    return true;
}

static bool verify_lesson(const PrismLesson *lesson, const CliMarkSheet *sheet, const PrismMarkOptions *options)
{
    g_auto(PrismVerification) verification = prism_lesson_verify(lesson, options);
    if (!verify_figures(lesson, &verification))
        return false;
    g_autoptr(GArray) failures = g_array_new(FALSE, FALSE, sizeof(CliFailure));
    for (unsigned i = 0; sheet->format != CLI_MARKS_TABLE && i < verification.mistakes->len; i++) {
        const PrismLessonMistake *mistake = &g_array_index(verification.mistakes, PrismLessonMistake, i);
        g_array_append_val(failures, ((CliFailure){NULL, mistake->message, mistake->line}));
    }
    cli_marks_print(sheet, lesson->path, verification.passed, verification.total, failures);
    cli_report_mistakes(lesson->path, verification.mistakes, PRISM_SEVERITY_ERROR);
    cli_report_mistakes(lesson->path, verification.doubts, PRISM_SEVERITY_WARNING);
    return verification.mistakes->len == 0;
}

static int verify_course(const char *path, CliMarksFormat format, const PrismMarkOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PrismCourse) course = prism_course_read(path, NULL, &error);
    if (!course)
        return cli_report_refusal(path, error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (unsigned i = 0; i < course->lessons->len; i++)
        g_ptr_array_add(paths, ((PrismLesson *)course->lessons->pdata[i])->path);
    CliMarkSheet sheet = cli_marks_start(format, (const char *const *)paths->pdata);
    bool is_right = true;
    for (unsigned i = 0; i < course->lessons->len; i++)
        is_right &= verify_lesson(course->lessons->pdata[i], &sheet, options);
    return is_right ? CLI_EXIT_DONE : CLI_EXIT_REFUSED;
}

int cli_check(int argc, char **argv)
{
    g_autofree char *timeout = NULL;
    gboolean json = FALSE, csv = FALSE;
    const GOptionEntry entries[] = {
        {"timeout", 0, 0, G_OPTION_ARG_STRING, &timeout, N_("Stop each run after this long (5 by default)"),
         N_("SECONDS")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print one JSON object for each file")},
        {"csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_("Print a table for a spreadsheet")},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(N_("LESSON.md [ANSWER…]"));
    g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
    g_option_context_set_summary(context, N_("Marks answers with a lesson’s tests. Without answers, checks the lesson "
                                             "itself, or a folder of lessons."));
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    PrismMarkOptions options = {0};
    if (!cli_options_parse(context, &argc, &argv, 1, G_MAXINT) || !cli_timeout_parse(timeout, &options.timeout))
        return CLI_EXIT_USAGE;
    if (json && csv)
        return cli_usage_error(_("give either --json or --csv"));
    CliMarksFormat format = json ? CLI_MARKS_JSON : csv ? CLI_MARKS_CSV : CLI_MARKS_TABLE;
    return argc > 2 ? mark_answers(argv[1], (const char *const *)argv + 2, format, &options)
                    : verify_course(argv[1], format, &options);
}
