/* asmprism-cli worksheet */
#include "figure/worksheet/worksheet.h"
#include "commands.h"
#include "figure/figure.h"
#include "input.h"
#include "learn/lesson/handout.h"
#include "options.h"
#include "report.h"

#include <glib/gi18n.h>

typedef struct {
    CliOptions common;
    char *output, *file, *topic, *kind, *paper, *style, *title;
    gint64 seed;
    int count, level;
    gboolean answers;
} WorksheetRequest;

static void request_clear(WorksheetRequest *request)
{
    char *strings[] = {request->output, request->file,  request->topic, request->kind,
                       request->paper,  request->style, request->title};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorksheetRequest, request_clear)

static bool has_lesson(const WorksheetRequest *request)
{
    return request->file && prism_is_lesson_name(request->file);
}

static bool is_for_moodle(const char *output)
{
    const char *ending = strrchr(output, '.');
    return ending && g_ascii_strcasecmp(ending, ".xml") == 0;
}

static int read_request(const WorksheetRequest *request, const char *const *topics, PrismWorksheet *sheet)
{
    g_autoptr(GError) error = NULL;
    *sheet = (PrismWorksheet){
        .practice = {(uint32_t)request->seed, .level = request->level,
                     .syntax = request->common.document.program.syntax},
        .count = request->count,
        .answers = request->answers,
        .title = request->title,
    };
    sheet->practice.topic = prism_optional_choice("--topic", request->topic, topics, &error);
    sheet->practice.kind = prism_optional_choice("--kind", request->kind, prism_exercise_kind_names, &error);
    sheet->paper = prism_optional_choice("--paper", request->paper, prism_paper_names, &error);
    sheet->look.style = prism_optional_choice("--style", request->style, prism_style_names, &error);
    if (error)
        return cli_usage_error("%s", error->message);

    PrismFormat format = PRISM_FORMAT_PDF;
    if (!request->output || (prism_format_for_path(request->output, &format) && format != PRISM_FORMAT_PDF))
        return cli_usage_error(_("name the file to write with -o: a PDF, XML for Moodle, or a lesson’s copy"));
    if (prism_is_lesson_name(request->output) && (!has_lesson(request) || request->answers))
        return cli_usage_error(_("the students’ copy of a lesson needs that lesson as --file, and has no --answers"));
    if (has_lesson(request) && (request->topic || request->kind || request->seed != 1 || request->level != 1 ||
                                request->count != PRISM_USUAL_EXERCISES))
        return cli_usage_error(_("a lesson names its own exercises, as in “5 from sib, level 2, seed 7”"));
    if (request->file && cli_is_same_file(request->file, request->output))
        return cli_usage_error(_("the output would replace the input"));
    if (request->seed < 0 || request->seed > UINT32_MAX)
        return cli_usage_error(_("--seed goes from 0 to %u"), UINT32_MAX);
    if (request->count < 1 || request->count > PRISM_MOST_EXERCISES)
        return cli_usage_error(_("--count goes from 1 to %d"), PRISM_MOST_EXERCISES);
    if (request->level < 1 || request->level > PRISM_MAX_LEVEL)
        return cli_usage_error(_("--level goes from 1 to %d"), PRISM_MAX_LEVEL);
    PrismMode mode = request->common.document.program.mode;
    if (!request->file && mode == PRISM_MODE_16 && !request->topic)
        sheet->practice.topic = PRISM_TOPIC_16_BIT;
    else if (!request->file && mode &&
             mode != (sheet->practice.topic == PRISM_TOPIC_16_BIT ? PRISM_MODE_16 : PRISM_MODE_64))
        return cli_usage_error(_("this topic has no exercises for %d-bit mode; give your own with --file"), mode);
    return CLI_EXIT_DONE;
}

static GBytes *make_file(const PrismWorksheet *sheet, const char *output, GError **error)
{
    if (is_for_moodle(output))
        return prism_worksheet_for_moodle(sheet, error);
    if (prism_is_lesson_name(output)) {
        char *text = prism_lesson_handout(sheet->lesson);
        return g_bytes_new_take(text, strlen(text));
    }
    g_autoptr(GPtrArray) pages = prism_worksheet_pages(sheet, error);
    PrismFileOptions options = {PRISM_FORMAT_PDF};
    return pages ? prism_format_write((PrismScene **)pages->pdata, pages->len, &options, error) : NULL;
}

static int write_sheet(const WorksheetRequest *request, PrismWorksheet *sheet)
{
    g_autoptr(PrismLesson) lesson = has_lesson(request) ? cli_input_lesson(request->file) : NULL;
    g_autoptr(PrismProgram) program = request->file && !has_lesson(request)
                                          ? cli_input_program((const char *[]){request->file, NULL}, &request->common)
                                          : NULL;
    if (request->file && !program && !lesson)
        return CLI_EXIT_REFUSED;
    sheet->program = program;
    sheet->lesson = lesson;
    if (program && !request->common.syntax_given)
        sheet->practice.syntax = program->syntax;

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = make_file(sheet, request->output, &error);
    if (!file)
        return cli_report_refusal(request->file ? cli_input_name(request->file) : NULL, error);
    return cli_write(request->output, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

int cli_worksheet(int argc, char **argv)
{
    const char *topics[PRISM_TOPIC_COUNT + 1] = {NULL};
    for (unsigned i = 0; i < PRISM_TOPIC_COUNT; i++)
        topics[i] = prism_topic_id(i);
    g_autofree char *topic_list = g_strjoinv("|", (char **)topics);

    g_auto(WorksheetRequest) r = {.seed = 1, .count = PRISM_USUAL_EXERCISES, .level = 1};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &r.output,
         N_("The file to write: .pdf, .xml for Moodle, or .md for a lesson without its answers"), N_("OUT")},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &r.seed, N_("Each seed gives other exercises (1 by default)"), "N"},
        {"count", 0, 0, G_OPTION_ARG_INT, &r.count, N_("How many exercises to make up"), "N"},
        {"topic", 0, 0, G_OPTION_ARG_STRING, &r.topic, N_("What they are about"), topic_list},
        {"level", 0, 0, G_OPTION_ARG_INT, &r.level, N_("How hard they are"), "1|2|3"},
        {"kind", 0, 0, G_OPTION_ARG_STRING, &r.kind, N_("What they ask for"), "any|encode|decode|fill"},
        {"file", 0, 0, G_OPTION_ARG_FILENAME, &r.file,
         N_("Take this lesson, or ask about each instruction of this program"), N_("FILE")},
        {"answers", 0, 0, G_OPTION_ARG_NONE, &r.answers, N_("Write the answer key")},
        {"title", 0, 0, G_OPTION_ARG_FILENAME, &r.title, N_("The heading"), N_("TEXT")},
        {"paper", 0, 0, G_OPTION_ARG_STRING, &r.paper, N_("The size of the pages"), "a4|letter"},
        {"style", 0, 0, G_OPTION_ARG_STRING, &r.style, N_("The colours; print is black and white"), "light|dark|print"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context =
        cli_options_new(&r.common, "-o OUT", N_("Prints exercises with blanks to fill in, or their answers."), entries);
    if (!cli_options_parse(context, &argc, &argv, 0, 0))
        return CLI_EXIT_USAGE;

    PrismWorksheet sheet;
    int status = read_request(&r, topics, &sheet);
    return status == CLI_EXIT_DONE ? write_sheet(&r, &sheet) : status;
}
