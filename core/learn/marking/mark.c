#include "learn/marking/mark.h"

#include "learn/marking/markers.h"

static const PrismMarkOptions plain_options;

static void clear_report(void *report)
{
    g_free(((PrismTestReport *)report)->failure);
}

GArray *prism_test_reports_new(void)
{
    GArray *reports = g_array_new(FALSE, FALSE, sizeof(PrismTestReport));
    g_array_set_clear_func(reports, clear_report);
    return reports;
}

PrismTaskMark *prism_task_mark(const PrismLesson *lesson, const PrismTask *task, const char *answer,
                               const PrismMarkOptions *options)
{
    options = options ? options : &plain_options;
    PrismTaskMark *mark = g_new0(PrismTaskMark, 1);
    mark->reports = prism_test_reports_new();
    if (task->kind == PRISM_TASK_PROGRAM) {
        marker_mark_program(lesson, task, answer, options, mark);
    } else if (task->kind == PRISM_TASK_PREDICTION) {
        marker_mark_prediction(lesson, &task->prediction, answer, options, mark);
    } else {
        mark->exercise_mark = prism_exercise_mark(task->exercise, answer);
        mark->verdict = mark->exercise_mark->verdict;
        mark->message = g_strdup(mark->exercise_mark->message);
    }
    return mark;
}

char *prism_task_solve(const PrismLesson *lesson, const PrismTask *task, const PrismMarkOptions *options)
{
    if (task->kind == PRISM_TASK_EXERCISE)
        return g_strdup(task->exercise->answer);
    if (task->kind == PRISM_TASK_PREDICTION) {
        g_autoptr(PrismTaskMark) mark = prism_task_mark(lesson, task, "", options);
        return g_steal_pointer(&mark->truth);
    }
    return g_strdup(prism_task_sample_solution(task));
}

void prism_task_mark_free(PrismTaskMark *mark)
{
    g_free(mark->message);
    g_clear_pointer(&mark->exercise_mark, prism_mark_free);
    g_free(mark->truth);
    g_array_unref(mark->reports);
    g_free(mark);
}
