#include "input.h"

#include "commands.h"
#include "formats/compiled/compiled.h"
#include "learn/lesson/markdown.h"
#include "report.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

const char *cli_input_name(const char *path)
{
    return g_str_equal(path, "-") ? "<stdin>" : path;
}

static bool open_file(PrismDocument *document, const char *path, const CliOptions *options, GError **error)
{
    g_autoptr(GBytes) contents = prism_document_read(path, error);
    return contents && prism_document_open(document, contents, path, &options->document, error);
}

PrismProject *cli_input_project(const char *path, const CliOptions *options)
{
    PrismProject *project = prism_project_new(g_str_equal(path, "-") ? NULL : path);
    project->uses_working_folder = true;
    for (char **folder = options->folders; folder && *folder; folder++)
        g_ptr_array_add(project->folders, g_strdup(*folder));
    for (char **definition = options->definitions; definition && *definition; definition++)
        g_ptr_array_add(project->definitions, g_strdup(*definition));
    return project;
}

static bool is_linkable(const PrismDocument *document, GError **error)
{
    if (document->kind != PRISM_DOCUMENT_SOURCE)
        g_set_error_literal(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED,
                            _("only source files can be linked"));
    return document->kind == PRISM_DOCUMENT_SOURCE;
}

static PrismProgram *load(GBytes *first, const char *const *paths, const CliOptions *options, const char **culprit,
                          GError **error)
{
    g_autoptr(PrismProject) project = cli_input_project(paths[0], options);
    g_auto(PrismDocument) document = {0};
    if (!prism_document_open(&document, first, paths[0], &options->document, error) ||
        (paths[1] && !is_linkable(&document, error)))
        return NULL;
    while (*++paths) {
        g_auto(PrismDocument) linked = {0};
        if (!open_file(&linked, *culprit = *paths, options, error) || !is_linkable(&linked, error))
            return NULL;
        prism_source_files_add(project->linked,
                               &(PrismSourceFile){(char *)cli_input_name(*paths), linked.text, linked.charset});
    }
    PrismDocumentOptions as_read = options->document;
    as_read.program.charset = document.charset;
    as_read.program.project = project;
    return prism_document_assemble(document.text, &as_read);
}

PrismProgram *cli_input_load(const char *const *paths, const CliOptions *options, const char **culprit, GError **error)
{
    g_autoptr(GBytes) contents = prism_document_read(*culprit = paths[0], error);
    return contents ? load(contents, paths, options, culprit, error) : NULL;
}

PrismProgram *cli_input_load_or_read(const char *path, const CliOptions *options, PrismBinary **binary, GError **error)
{
    g_autoptr(GBytes) contents = prism_document_read(path, error);
    if (!contents)
        return NULL;
    if (!prism_compiled_recognize(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents)))
        return load(contents, (const char *[]){path, NULL}, options, &path, error);
    *binary = prism_compiled_read(contents, options->document.program.mode, error);
    return *binary ? prism_program_assemble("", 0, NULL) : NULL;
}

PrismProgram *cli_input_program(const char *const *paths, const CliOptions *options)
{
    g_autoptr(GError) error = NULL;
    const char *culprit;
    g_autoptr(PrismProgram) program = cli_input_load(paths, options, &culprit, &error);
    if (!program) {
        cli_report_refusal(cli_input_name(culprit), error);
        return NULL;
    }
    cli_report_problems(cli_input_name(paths[0]), program, 0);
    return program->error_count ? NULL : g_steal_pointer(&program);
}

int cli_write(const char *path, const void *contents, size_t size)
{
    g_autoptr(GError) error = NULL;
    /* main() notices if standard output failed. */
    if (!path || g_str_equal(path, "-"))
        fwrite(size ? contents : "", 1, size, stdout);
    else if (!prism_document_write_output(path, contents, size, &error))
        return cli_report_refusal(path, error);
    return CLI_EXIT_DONE;
}

bool cli_is_same_file(const char *input, const char *output)
{
    struct stat first;
    struct stat second;
    return output && !g_str_equal(input, "-") && stat(input, &first) == 0 && stat(output, &second) == 0 &&
           S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool cli_is_file_of(const PrismProgram *program, const char *output)
{
    bool is_same = false;
    for (unsigned file = 0; file < program->source->files->len; file++) {
        const char *path = prism_lines_file(program->source, file)->path;
        is_same = is_same || (path && cli_is_same_file(path, output));
    }
    return is_same;
}

PrismLesson *cli_input_lesson(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PrismLesson) lesson = prism_lesson_read(path, &error);
    if (!lesson) {
        cli_report_refusal(cli_input_name(path), error);
        return NULL;
    }
    cli_report_mistakes(cli_input_name(path), lesson->mistakes, PRISM_SEVERITY_ERROR);
    return lesson->mistakes->len ? NULL : g_steal_pointer(&lesson);
}
