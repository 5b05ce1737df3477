#include "learn/lesson/task.h"

void prism_task_test_clear(PrismTaskTest *test)
{
    g_free(test->text);
    prism_call_clear(&test->call);
    g_clear_pointer(&test->output, g_bytes_unref);
}

static void clear_trial(void *trial)
{
    g_free(((PrismTrialAnswer *)trial)->text);
}

PrismTask *prism_task_new(PrismTaskKind kind, unsigned line)
{
    PrismTask task = {
        .kind = kind,
        .line = line,
        .tests = g_array_new(FALSE, FALSE, sizeof(PrismTaskTest)),
        .forbidden = g_ptr_array_new_with_free_func(g_free),
        .trials = g_array_new(FALSE, FALSE, sizeof(PrismTrialAnswer)),
    };
    g_array_set_clear_func(task.tests, (GDestroyNotify)prism_task_test_clear);
    g_array_set_clear_func(task.trials, clear_trial);
    return g_memdup2(&task, sizeof task);
}

const char *prism_task_sample_solution(const PrismTask *task)
{
    for (unsigned i = 0; i < task->trials->len; i++) {
        const PrismTrialAnswer *trial = &g_array_index(task->trials, PrismTrialAnswer, i);
        if (trial->is_right)
            return trial->text;
    }
    return NULL;
}

void prism_task_free(PrismTask *task)
{
    g_free(task->id);
    g_free(task->prompt);
    g_clear_pointer(&task->exercise, prism_exercise_free);
    g_free(task->prediction.name);
    g_array_unref(task->tests);
    g_ptr_array_unref(task->forbidden);
    g_array_unref(task->trials);
    g_free(task);
}
