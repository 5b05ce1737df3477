#include "one-figure.h"
#include "commands.h"
#include "document/explain.h"
#include "explain/explain.h"
#include "formats/hex.h"
#include "input.h"
#include "program/outline.h"
#include "report.h"

#include <errno.h>
#include <glib/gi18n.h>

static const char *input_name(const CliFigureRequest *request)
{
    return request->file ? cli_input_name(request->file) : request->origin ? request->origin : "<text>";
}

static PrismProgram *assemble_text(const CliFigureRequest *request, PrismDocumentOptions *options, GError **error)
{
    const char *text = request->text ? request->text : "";
    g_autoptr(PrismProject) project = cli_input_project("-", &request->common);
    options->program.project = project;
    options->program.allow_unknown = options->program.keep_mode = true;
    g_autoptr(GBytes) contents = g_bytes_new_static(text, strlen(text));
    if (!request->hex)
        return prism_document_assemble(contents, options);

    g_auto(PrismDiagnostic) refusal = {0};
    g_autoptr(GByteArray) bytes = prism_hex_read(text, -1, NULL, &refusal);
    if (!bytes) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, refusal.message);
        return NULL;
    }
    g_auto(PrismDocument) document = {0};
    return prism_document_open(&document, contents, NULL, options, error)
               ? prism_document_assemble(document.text, options)
               : NULL;
}

/* With --line, only that line need be right. */
static PrismProgram *load_program(const CliFigureRequest *request)
{
    g_autoptr(GError) error = NULL;
    CliOptions options = request->common;
    options.document.as_bytes = request->hex;
    g_autoptr(PrismProgram) program =
        request->file ? cli_input_load((const char *[]){request->file, NULL}, &options, &(const char *){NULL}, &error)
                      : assemble_text(request, &options.document, &error);
    if (!program) {
        if (request->file)
            cli_report_refusal(input_name(request), error);
        else
            cli_figure_fail(request, CLI_EXIT_REFUSED, "--hex: %s", error->message);
        return NULL;
    }
    unsigned line = request->line - 1U;
    bool is_refused =
        line < program->line_count ? program->lines[line].flags & PRISM_LINE_HAS_ERROR : program->error_count > 0;
    if (is_refused || !request->line)
        cli_report_problems(input_name(request), program,
                            request->file ? 0 : request->origin_line + request->text_line);
    return is_refused ? NULL : g_steal_pointer(&program);
}

/* A line of the disassembly may hold only the first of the bytes that show what is wrong. */
static int refuse_bytes(const CliFigureRequest *request, const PrismProgram *program, unsigned line, PrismSyntax syntax,
                        const char *problem)
{
    const PrismLine *record = &program->lines[line];
    PrismExplainOptions options = {record->mode, syntax, prism_program_line_address(program, line)};
    size_t left = program->sections[record->section].size - record->offset;
    g_autoptr(PrismExplanation) whole = prism_explain(prism_program_line_bytes(program, line), left, &options);
    return cli_figure_fail(request, CLI_EXIT_REFUSED, "%s", whole->problem ? whole->problem : problem);
}

/* One instruction is drawn as such, and more as a program. Bytes given as hex must all be instructions. */
static int choose_subject(const CliFigureRequest *request, const PrismProgram *program, PrismFigure *figure)
{
    unsigned found = 0;
    bool checks_bytes = request->hex && !request->file;
    for (unsigned line = 0; !request->line && line < program->line_count && (found < 2 || checks_bytes); line++) {
        g_autoptr(GPtrArray) explanations = prism_document_explain(program, line, figure->syntax, 2);
        const PrismExplanation *first = explanations->len > 0 ? explanations->pdata[0] : NULL;
        if (checks_bytes && first && first->problem)
            return refuse_bytes(request, program, line, figure->syntax, first->problem);
        if (first && found == 0)
            figure->line = line;
        found += explanations->len;
    }
    bool wants_one = request->line || request->reveal;
    if (!request->subject && !wants_one && (request->file || found > 1))
        figure->subject = PRISM_FIGURE_PROGRAM;
    if (found > 1 && !prism_subject_needs_input(figure->subject))
        figure->line = PRISM_NO_LINE;
    else if (found > 1 && prism_subject_has(figure->subject, PRISM_NEEDS_INSTRUCTION))
        return cli_figure_fail(request, CLI_EXIT_USAGE, _("there are several instructions; choose one with --line"));

    bool shows_bits = prism_subjects[figure->subject].usual_detail == PRISM_DETAIL_BITS || request->highlight ||
                      (figure->subject == PRISM_FIGURE_PROGRAM && !request->file);
    if (!request->detail)
        figure->detail = shows_bits ? PRISM_DETAIL_BITS : PRISM_DETAIL_BYTES;
    return CLI_EXIT_DONE;
}

static int choose_part(const CliFigureRequest *request, const PrismProgram *program, PrismFigure *figure)
{
    figure->line = figure->line < program->line_count ? figure->line : PRISM_NO_LINE;
    if (!request->part)
        return CLI_EXIT_DONE;
    g_autoptr(GArray) parts =
        request->line && figure->line != PRISM_NO_LINE ? prism_outline_statements(program, figure->line) : NULL;
    if (!parts || request->part - 1U >= parts->len)
        return cli_figure_fail(request, CLI_EXIT_USAGE,
                               _("--part needs a --line that expands into that many lines with bytes"));
    figure->line = g_array_index(parts, unsigned, request->part - 1);
    return CLI_EXIT_DONE;
}

static int write_pages(const CliFigureRequest *request, const GPtrArray *pages, const PrismFileOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) paths = prism_format_paths(request->output, pages->len, options->format);
    if (g_str_equal(request->output, "-")) {
        if (paths[1])
            return cli_figure_fail(request, CLI_EXIT_USAGE, _("this figure takes several files, so -o needs a name"));
        g_autoptr(GBytes) file = prism_format_write((PrismScene **)pages->pdata, pages->len, options, &error);
        return file ? cli_write("-", g_bytes_get_data(file, NULL), g_bytes_get_size(file))
                    : cli_figure_fail(request, CLI_EXIT_REFUSED, "%s", error->message);
    }
    if (!prism_format_save(request->output, pages, options, &error))
        return cli_figure_fail(request, CLI_EXIT_REFUSED, "%s", error->message);
    for (unsigned i = 0; paths[1] && paths[i]; i++)
        puts(paths[i]);
    return CLI_EXIT_DONE;
}

void cli_drawn_figure_clear(CliDrawnFigure *drawn)
{
    g_clear_pointer(&drawn->pages, g_ptr_array_unref);
    g_clear_pointer(&drawn->program, prism_program_unref);
}

int cli_figure_draw(CliFigureRequest *request, CliDrawnFigure *drawn)
{
    PrismFigure *figure = &drawn->figure;
    int status = cli_figure_read_request(request, figure);
    if (status != CLI_EXIT_DONE)
        return status;
    const PrismProgram *program = drawn->program = load_program(request);
    if (!program && request->file && request->origin)
        return cli_figure_fail(request, CLI_EXIT_REFUSED, _("this figure’s file could not be used"));
    if (!program)
        return CLI_EXIT_REFUSED;
    figure->syntax = request->common.syntax_given ? request->common.document.program.syntax : program->syntax;
    status = choose_subject(request, program, figure);
    if (status == CLI_EXIT_DONE)
        status = choose_part(request, program, figure);
    if (status != CLI_EXIT_DONE)
        return status;

    g_autoptr(GError) error = NULL;
    drawn->pages = prism_figure_pages(figure, program, &error);
    return drawn->pages ? CLI_EXIT_DONE : cli_figure_fail(request, CLI_EXIT_REFUSED, "%s", error->message);
}

int cli_figure_make_folder(const CliFigureRequest *request, const char *folder)
{
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return CLI_EXIT_DONE;
    const char *why = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(folder);
    return cli_figure_fail(request, CLI_EXIT_REFUSED, "%s: %s", name, why);
}

int cli_figure_make(CliFigureRequest *request)
{
    g_auto(CliDrawnFigure) drawn = {0};
    int status = cli_figure_draw(request, &drawn);
    if (status == CLI_EXIT_DONE && request->batch) {
        g_autofree char *folder = g_path_get_dirname(request->output);
        status = cli_figure_make_folder(request, folder);
    }
    return status == CLI_EXIT_DONE ? write_pages(request, drawn.pages, &drawn.figure.file) : status;
}
