/* The lesson does not state what a prediction should be: the run shows it. */
#include "learn/marking/markers.h"

#include "learn/marking/runs.h"
#include "run/steps/step.h"

#include <glib/gi18n-lib.h>

static bool is_on_line(const PrismRunResult *result, unsigned step, unsigned line)
{
    unsigned at = prism_step_line(result, step);
    return at != PRISM_NO_LINE && prism_program_source_line(result->program, at) == line;
}

/* A line with `rep` or a macro takes several steps in a row, which are one round. Returns 0 if there is none. */
static unsigned find_step(const PrismRunResult *result, const PrismPrediction *prediction)
{
    unsigned length = result->trace ? prism_trace_length(result->trace) : 0, rounds = 0;
    bool ends = result->trace_is_whole && prism_run_ended_well(result);
    if (prediction->line == PRISM_NO_LINE)
        return ends ? length : 0;
    for (unsigned step = 1; step <= length; step++) {
        bool leaves = step < length ? !is_on_line(result, step + 1, prediction->line) : ends;
        if (leaves && is_on_line(result, step, prediction->line) && ++rounds == prediction->passing)
            return step;
    }
    return 0;
}

static PrismRunResult *run_far_enough(const PrismLesson *lesson, const PrismPrediction *prediction,
                                      const PrismMarkOptions *options, unsigned *step)
{
    PrismRunResult *result = marker_run(lesson->program, NULL, PRISM_QUICK_STEPS, options);
    *step = find_step(result, prediction);
    if (*step || prediction->line == PRISM_NO_LINE || result->trace_is_whole || !result->trace)
        return result;
    prism_run_result_unref(result);
    result = marker_run(lesson->program, NULL, PRISM_MAX_STEPS, options);
    *step = find_step(result, prediction);
    return result;
}

static void judge(PrismTaskMark *mark, bool is_right)
{
    mark->verdict = is_right ? PRISM_MARK_RIGHT : PRISM_MARK_WRONG;
    mark->message = g_strdup(is_right ? _("Right.") : _("Not quite. Think again, or step through the program."));
}

static void decline(PrismTaskMark *mark, const char *message)
{
    mark->verdict = PRISM_MARK_UNREADABLE;
    mark->message = g_strdup(message);
}

/* A typed answer is one line, so any run of blanks and line ends counts as one space. */
static char *words_of(const char *bytes, size_t length)
{
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < length; i++) {
        if (!g_ascii_isspace(bytes[i]) && bytes[i])
            g_string_append_c(words, bytes[i]);
        else if (words->len && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
    }
    return g_strchomp(g_string_free(words, FALSE));
}

static void mark_output(const GString *output, const char *answer, PrismTaskMark *mark)
{
    g_autofree char *printed = words_of(output->str, output->len);
    g_autofree char *typed = words_of(answer, strlen(answer));
    mark->truth = g_utf8_make_valid(printed, -1);
    size_t length = strlen(typed), size;
    bool is_quoted = length >= 2 && typed[0] == '"' && typed[length - 1] == '"';
    g_autofree char *inner = g_strndup(typed + is_quoted, length - 2 * (size_t)is_quoted);
    g_autoptr(GBytes) unescaped = prism_call_input(&(PrismCall){.input = inner});
    const char *bytes = g_bytes_get_data(unescaped, &size);
    g_autofree char *meant = words_of(bytes, size);
    if (!*typed && *printed)
        decline(mark, _("Type an answer first."));
    else
        judge(mark, g_str_equal(typed, mark->truth) || g_str_equal(meant, printed));
}

static void mark_number(uint64_t held, unsigned size, bool is_flag, const char *answer, PrismTaskMark *mark)
{
    mark->truth = g_strdup_printf("%lld", (long long)prism_signed_bytes(held, size));
    g_autoptr(GString) typed = g_string_new(answer);
    g_string_replace(typed, "−", "-", 1);
    PrismArgument number;
    if (!prism_argument_parse(g_strstrip(typed->str), &number, NULL) || (is_flag && (uint64_t)number.value > 1))
        decline(mark, is_flag ? _("A flag is 0 or 1.") : _("Write a whole number, such as 42, -1 or 0x2A."));
    else
        judge(mark, marker_same_number(held, size, number.value));
}

void marker_mark_prediction(const PrismLesson *lesson, const PrismPrediction *prediction, const char *answer,
                            const PrismMarkOptions *options, PrismTaskMark *mark)
{
    g_autoptr(PrismRunResult) result = run_far_enough(lesson, prediction, options, &mark->step);
    bool is_at_end = prediction->line == PRISM_NO_LINE;
    if (is_at_end ? !prism_run_ended_well(result) : !mark->step) {
        decline(mark, prism_run_ended_well(result) ? _("The program does not get that far.") : result->message);
        return;
    }
    PrismCpu cpu = result->cpu;
    if (!is_at_end)
        prism_trace_cpu(result->trace, mark->step, &cpu);
    if (prediction->what == PRISM_PREDICT_OUTPUT)
        mark_output(result->output, answer, mark);
    else if (prediction->what == PRISM_PREDICT_FLAG)
        mark_number((cpu.flags & prediction->which) != 0, 1, true, answer, mark);
    else if (prediction->what == PRISM_PREDICT_REGISTER)
        mark_number(prism_cpu_register(&cpu, prediction->which), prism_registers[prediction->which].size, false, answer,
                    mark);
    else if (prism_run_has_value(result))
        mark_number(result->value, result->value_size ? result->value_size : 8, false, answer, mark);
    else
        decline(mark, _("The program gives no result."));
}
