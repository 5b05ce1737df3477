#include "export/figure-task.h"
#include "figure/order/recording.h"
#include "state/index.h"

/* Each takes a few hundredths of a second. Writing a PNG takes as long as the cards. */
#define QUICK_LINES 300
#define QUICK_CARDS 40

typedef struct {
    PrismFigureOrder *order;
    PrismRunResult *shown;
    GThread *thread;
} FigureJob;

static void job_free(gpointer data)
{
    FigureJob *job = data;
    prism_figure_order_free(job->order);
    g_clear_pointer(&job->shown, prism_run_result_unref);
    g_free(job);
}

bool prism_figure_is_slow(const PrismFigureOrder *order)
{
    const PrismFigure *figure = &order->figure;
    unsigned most =
        figure->detail == PRISM_DETAIL_BYTES && figure->file.format != PRISM_FORMAT_PNG ? QUICK_LINES : QUICK_CARDS;
    return figure->steps.end ||
           (prism_subject_has(figure->subject, PRISM_NEEDS_PROGRAM) && order->program->source->count > most);
}

static bool find_history(FigureJob *job, GCancellable *cancellable, GError **error)
{
    PrismFigureOrder *order = job->order;
    if (order->history && !job->shown && !prism_figure_recording_serves(order->history, order->figure.steps))
        g_clear_pointer(&order->history, prism_history_free);
    if (!order->history)
        order->history =
            job->shown ? prism_history_new(job->shown)
                       : prism_figure_record(order->program, &order->call, order->figure.steps, cancellable, error);
    order->figure.history = order->history;
    return order->history != NULL;
}

static gpointer work(gpointer data)
{
    GTask *task = data;
    FigureJob *job = g_task_get_task_data(task);
    GError *error = NULL;
    bool needs_run = job->order->figure.steps.end && job->order->program->error_count == 0;
    bool is_ready = !needs_run || find_history(job, g_task_get_cancellable(task), &error);
    GPtrArray *pages = is_ready ? prism_figure_pages(&job->order->figure, job->order->program, &error) : NULL;
    if (pages)
        g_task_return_pointer(task, pages, (GDestroyNotify)g_ptr_array_unref);
    else
        g_task_return_error(task, error);
    return task;
}

/* Shaped text belongs to the thread that made it for as long as that lives, so a pool's thread will not do. */
void prism_figure_task_start(PrismFigureOrder *order, PrismRunResult *shown, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer data)
{
    GTask *task = g_task_new(NULL, cancellable, callback, data);
    FigureJob *job = g_new(FigureJob, 1);
    *job = (FigureJob){order, shown ? prism_run_result_ref(shown) : NULL};
    g_task_set_task_data(task, job, job_free);
    job->thread = g_thread_new("figure", work, task);
}

GPtrArray *prism_figure_task_finish(GAsyncResult *result, PrismFigureOrder **order, GError **error)
{
    FigureJob *job = g_task_get_task_data(G_TASK(result));
    g_object_unref(g_thread_join(job->thread));
    *order = job->order;
    return g_task_propagate_pointer(G_TASK(result), error);
}
