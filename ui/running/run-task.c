#include "running/run-task.h"

#include "document/run.h"

typedef struct {
    PrismProgram *program;
    unsigned record_limit;
    PrismRunResult *replay;
    GAsyncQueue *typed;
    PrismHistory *history;
    GMutex lock; /* for the two below */
    PrismTranscript *news;
    PrismWish wish;
} Job;

static void free_job(void *data)
{
    Job *job = data;
    prism_program_unref(job->program);
    g_clear_pointer(&job->replay, prism_run_result_unref);
    g_clear_pointer(&job->history, prism_history_free);
    g_clear_pointer(&job->news, prism_transcript_free);
    g_async_queue_unref(job->typed);
    g_mutex_clear(&job->lock);
    g_free(job);
}

static void publish(Job *job, const PrismRun *run, PrismWish wish)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    g_clear_pointer(&job->news, prism_transcript_free);
    job->news = prism_transcript_new(prism_run_so_far(run), G_MAXUINT);
    job->wish = wish;
}

static void answer(Job *job, PrismRun *run, GCancellable *cancellable)
{
    g_autofree char *text = g_async_queue_pop(job->typed);
    if (!g_cancellable_is_cancelled(cancellable))
        prism_run_give(run, text, strlen(text));
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    job->wish = PRISM_WISH_NONE;
}

static PrismRunResult *run_job(Job *job, GCancellable *cancellable)
{
    const PrismProgram *program = job->program;
    g_auto(PrismCall) call = {0};
    g_autoptr(GError) error = NULL;
    unsigned line = 0;
    if (!prism_call_read_comment(&call, program->text, program->text_length, &line, &error)) {
        PrismRunResult *result = prism_run_result_new(PRISM_ENGINE_NATIVE, program->mode);
        prism_run_result_end(result, PRISM_RUN_REFUSED, line, "%s", error->message);
        return result;
    }
    PrismRunOptions options = {&call, .record_limit = job->record_limit, .is_typed = true, .replay = job->replay};
    PrismRun *run = prism_document_start(program, &options, cancellable);
    for (PrismWish wish; prism_run_advance(run, &wish);) {
        publish(job, run, wish);
        if (wish)
            answer(job, run, cancellable);
    }
    return prism_run_finish(run);
}

static void run_in_thread(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    PrismRunResult *result = run_job(job, cancellable);
    job->history = job->record_limit && result->trace ? prism_history_new(result) : NULL;
    g_task_return_pointer(task, result, (GDestroyNotify)prism_run_result_unref);
}

GTask *prism_run_task_start(gpointer owner, const PrismProgram *program, unsigned record_limit, PrismRunResult *replay,
                            GAsyncReadyCallback done)
{
    Job *job = g_new(Job, 1);
    *job = (Job){prism_program_ref(program), record_limit, replay ? prism_run_result_ref(replay) : NULL,
                 g_async_queue_new_full(g_free)};
    g_mutex_init(&job->lock);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    /* As the task's source object, a widget might get its last unref on the thread. */
    GTask *task = g_task_new(NULL, cancellable, done, g_object_ref(owner));
    g_task_set_task_data(task, job, free_job);
    g_task_set_check_cancellable(task, FALSE);
    g_task_run_in_thread(task, run_in_thread);
    return task;
}

PrismTranscript *prism_run_task_take_news(GTask *task, PrismWish *wish)
{
    Job *job = g_task_get_task_data(task);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    *wish = job->wish;
    return g_steal_pointer(&job->news);
}

void prism_run_task_type(GTask *task, const char *text)
{
    g_async_queue_push(((Job *)g_task_get_task_data(task))->typed, g_strdup(text));
}

void prism_run_task_stop(GTask *task)
{
    g_cancellable_cancel(g_task_get_cancellable(task));
    prism_run_task_type(task, ""); /* wakes the thread, should it wait */
}

PrismRunResult *prism_run_task_finish(GTask *task, PrismHistory **history)
{
    *history = g_steal_pointer(&((Job *)g_task_get_task_data(task))->history);
    return g_task_propagate_pointer(task, NULL);
}
