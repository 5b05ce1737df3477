#include "learn/marking/markers.h"

#include "learn/marking/forbidden.h"
#include "learn/marking/runs.h"

#include <glib/gi18n-lib.h>

#define MOST_QUOTED 60
#define MOST_ERROR_LENGTH 400

/* Code and data as a file would hold them, without the gaps between sections. */
static size_t size_of(const PrismProgram *program)
{
    size_t size = 0;
    for (unsigned i = 0; i < program->section_count; i++)
        size += program->sections[i].bytes && program->sections[i].loaded ? program->sections[i].size : 0;
    return size;
}

/* What fails every test before any runs, or NULL. */
static char *find_obstacle(const PrismLesson *lesson, const PrismTask *task, const PrismProgram *program,
                           PrismTaskMark *mark)
{
    if (!program)
        return g_strdup(_("Assembling this took too long."));
    const PrismDiagnostic *error = marker_first_error(program);
    if (error) {
        mark->line = error->line;
        mark->has_error = true;
        /* A program can make its own message, of any length. */
        g_autofree char *start = g_utf8_make_valid(error->message, (gssize)strnlen(error->message, MOST_ERROR_LENGTH));
        return g_strdup_printf(_("The program has an error: %s"), start);
    }
    mark->size = size_of(program);
    if (lesson->program && program->architecture != lesson->program->architecture)
        return g_strdup(_("This program is for another processor than the lesson’s."));
    if (!marker_allows_mode(lesson, program->mode))
        return g_strdup_printf(_("This program is %d-bit code, and the lesson’s is %d-bit."), program->mode,
                               lesson->program->mode);
    if (task->most_bytes && mark->size > task->most_bytes)
        return g_strdup_printf(_("The program takes %zu bytes, and the limit is %u."), mark->size, task->most_bytes);
    return task->forbidden->len ? marker_find_forbidden_line(task, program, &mark->line) : NULL;
}

static char *compare_output(GBytes *expected, const GString *output)
{
    g_autoptr(GString) wanted = marker_plain_lines(g_bytes_get_data(expected, NULL), g_bytes_get_size(expected));
    g_autoptr(GString) printed = marker_plain_lines(output->str, output->len);
    if (g_string_equal(wanted, printed))
        return NULL;
    size_t same = 0;
    while (same < MIN(wanted->len, printed->len) && wanted->str[same] == printed->str[same])
        same++;
    size_t start = same < MOST_QUOTED ? 0 : same - MOST_QUOTED / 3;
    g_autofree char *ours = marker_quote(wanted, start, MOST_QUOTED);
    g_autofree char *theirs = marker_quote(printed, start, MOST_QUOTED);
    return g_strdup_printf(_("It printed %s, not %s."), theirs, ours);
}

static char *compare(const PrismTaskTest *test, const PrismRunResult *result, unsigned *line)
{
    if (!prism_run_ended_well(result)) {
        *line = result->line;
        return g_strdup(result->message);
    }
    if (test->output)
        return compare_output(test->output, result->output);
    if (!prism_run_has_value(result))
        return g_strdup(_("The program gives no result."));
    return marker_has_value(result, test->value)
               ? NULL
               : g_strdup_printf(_("The result is %lld, not %lld."), (long long)result->value, (long long)test->value);
}

/* Returns the breach of a rule, or NULL. Recording is slow, so only a run that passes is followed step by step. */
static char *run_test(const PrismTask *task, const PrismProgram *program, const PrismMarkOptions *options,
                      PrismTestReport *report, unsigned *line)
{
    g_autoptr(PrismRunResult) result = marker_run(program, &report->test->call, 1, options);
    report->failure = compare(report->test, result, &report->line);
    if (report->failure || !task->forbidden->len)
        return NULL;
    g_autoptr(PrismRunResult) recorded = marker_run(program, &report->test->call, PRISM_MAX_STEPS, options);
    /* A program can tell that it is being followed, and must not pass by doing something else then. */
    report->failure = compare(report->test, recorded, &report->line);
    return report->failure ? NULL : marker_find_forbidden_step(task, recorded, line);
}

void marker_mark_program(const PrismLesson *lesson, const PrismTask *task, const char *answer,
                         const PrismMarkOptions *options, PrismTaskMark *mark)
{
    g_autoptr(PrismProgram) program = marker_assemble(lesson, answer, options);
    mark->message = find_obstacle(lesson, task, program, mark);
    for (unsigned i = 0; i < task->tests->len; i++) {
        PrismTestReport report = {&g_array_index(task->tests, PrismTaskTest, i)};
        if (report.test->is_hidden && !options->runs_hidden_tests)
            continue;
        if (!mark->message)
            mark->message = run_test(task, program, options, &report, &mark->line);
        g_array_append_val(mark->reports, report);
    }
    mark->fails_as_whole = mark->message;
    for (unsigned i = 0; i < mark->reports->len; i++) {
        PrismTestReport *report = &g_array_index(mark->reports, PrismTestReport, i);
        if (mark->fails_as_whole) {
            g_free(report->failure);
            *report = (PrismTestReport){report->test, g_strdup(mark->message), mark->line};
        }
        mark->passed += !report->failure;
    }
    unsigned total = mark->reports->len;
    mark->verdict = mark->passed == total ? PRISM_MARK_RIGHT : PRISM_MARK_WRONG;
    if (!mark->message)
        mark->message = g_strdup_printf(_("Tests passed: %u of %u."), mark->passed, total);
}
