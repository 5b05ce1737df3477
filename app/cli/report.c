#include "report.h"

#include "commands.h"
#include "learn/lesson/lesson.h"
#include "program/error.h"

#include <unistd.h>

/* Of a longer line, only this many bytes around the place are shown. */
enum {
    MOST_SHOWN = 200
};

/* Of a longer chain, only the outermost follows. */
enum {
    MOST_CALLS_SHOWN = 8
};

bool cli_use_colour(FILE *stream)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 && isatty(fileno(stream));
}

/* A file must not be able to send commands to the terminal. */
static void append_harmless(GString *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        g_string_append_c(out, g_ascii_iscntrl(text[i]) && text[i] != '\t' ? ' ' : text[i]);
}

/* The severities are not translated: editors and scripts look for these words. */
static GString *start_message(const char *place, PrismSeverity severity, const char *message)
{
    static const char *const words[] = {"error", "warning", "note"};
    static const int colours[] = {31, 35, 36};
    GString *out = g_string_new(NULL);
    if (cli_use_colour(stderr))
        g_string_printf(out, "\033[1m%s: \033[%dm%s:\033[0m ", place, colours[severity], words[severity]);
    else
        g_string_printf(out, "%s: %s: ", place, words[severity]);
    append_harmless(out, message, strlen(message));
    return g_string_append_c(out, '\n');
}

static bool is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static void append_source(GString *out, const PrismDiagnostic *diagnostic, const char *line, size_t length)
{
    size_t place = MIN(diagnostic->column - 1, length);
    size_t start = place > MOST_SHOWN / 2 ? place - MOST_SHOWN / 2 : 0;
    size_t end = MIN(length, start + MOST_SHOWN);
    while (start < place && is_continuation(line[start]))
        start++;
    while (end < length && is_continuation(line[end]))
        end++;

    g_string_append(out, "  ");
    append_harmless(out, line + start, end - start);
    g_string_append(out, "\n  ");
    for (size_t i = start; i < place; i++) {
        if (!is_continuation(line[i]))
            g_string_append_c(out, line[i] == '\t' ? '\t' : ' ');
    }
    g_string_append_c(out, '^');
    for (size_t i = place + 1; i < MIN(end, place + diagnostic->length); i++) {
        if (!is_continuation(line[i]))
            g_string_append_c(out, '~');
    }
    g_string_append_c(out, '\n');
}

void cli_report_diagnostic(const char *name, const PrismDiagnostic *diagnostic, const char *line, size_t length)
{
    unsigned column = line ? prism_diagnostic_character_column(diagnostic, line, length) : diagnostic->column;
    g_autofree char *place = g_strdup_printf("%s:%u:%u", name, diagnostic->line, MAX(column, 1));
    g_autoptr(GString) out = start_message(place, diagnostic->severity, diagnostic->message);
    if (line && diagnostic->column && diagnostic->severity != PRISM_SEVERITY_NOTE)
        append_source(out, diagnostic, line, length);
    fputs(out->str, stderr);
}

static void report_in_line(const char *name, const PrismProgram *program, unsigned line, PrismSpan span,
                           PrismDiagnostic diagnostic, unsigned line_offset)
{
    PrismOrigin origin = prism_lines_origin(program->source, line);
    diagnostic.line = origin.number + 1 + (origin.file ? 0 : line_offset);
    diagnostic.column = span.start + 1;
    diagnostic.length = span.length;
    g_autofree char *shown = g_strdup(origin.file ? prism_lines_file(program->source, origin.file)->path : name);
    cli_report_diagnostic(g_strdelimit(shown, "\033", ' '), &diagnostic, origin.text, origin.length);
}

PrismProblem cli_problem_at(const PrismProgram *program, unsigned line, const char *message)
{
    PrismLineParts parts = prism_program_line_parts(program, line);
    return (PrismProblem){
        {.message = (char *)message}, line, prism_span_between(parts.statement_start, parts.statement_end)};
}

void cli_report_problem(const char *name, const PrismProgram *program, const PrismProblem *problem,
                        unsigned line_offset)
{
    report_in_line(name, program, problem->line, problem->span, problem->diagnostic, line_offset);
    unsigned shown = 0;
    for (unsigned line = problem->line, caller;
         (caller = prism_lines_origin(program->source, line).caller) != PRISM_NO_LINE; line = caller) {
        g_autofree char *how = prism_lines_describe_call(program->source, line);
        bool is_outermost = prism_lines_origin(program->source, caller).caller == PRISM_NO_LINE;
        if (how && (shown++ < MOST_CALLS_SHOWN || is_outermost))
            report_in_line(name, program, caller, cli_problem_at(program, caller, how).span,
                           (PrismDiagnostic){.severity = PRISM_SEVERITY_NOTE, how}, line_offset);
    }
}

void cli_report_problems(const char *name, const PrismProgram *program, unsigned line_offset)
{
    for (unsigned i = 0; i < program->problem_count; i++)
        cli_report_problem(name, program, &program->problems[i], line_offset);
}

int cli_report_error(const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) out = start_message(name ? name : "asmprism-cli", PRISM_SEVERITY_ERROR, message);
    fputs(out->str, stderr);
    return CLI_EXIT_REFUSED;
}

int cli_report_refusal(const char *name, const GError *error)
{
    if (!g_error_matches(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_AT_PLACE))
        return cli_report_error(name, "%s", error->message);
    g_auto(GStrv) parts = g_strsplit(error->message, ": ", 2);
    g_autofree char *place = g_strconcat(name, ":", parts[0], NULL);
    return cli_report_error(place, "%s", parts[1]);
}

void cli_report_mistakes(const char *name, const GArray *mistakes, PrismSeverity severity)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    append_harmless(shown, name, strlen(name));
    for (unsigned i = 0; i < mistakes->len; i++) {
        const PrismLessonMistake *mistake = &g_array_index(mistakes, PrismLessonMistake, i);
        PrismDiagnostic diagnostic = {mistake->line, .severity = severity, .message = mistake->message};
        cli_report_diagnostic(shown->str, &diagnostic, NULL, 0);
    }
}
