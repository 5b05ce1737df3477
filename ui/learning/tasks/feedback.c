#include "learning/tasks/feedback.h"

void prism_feedback_show(GtkLabel *label, PrismMarkKind verdict, const char *message)
{
    static const char *const styles[] = {
        [PRISM_MARK_RIGHT] = "right", [PRISM_MARK_WRONG] = "wrong", [PRISM_MARK_UNREADABLE] = "unreadable"};
    gtk_widget_set_visible(GTK_WIDGET(label), message != NULL);
    gtk_label_set_text(label, message ? message : "");
    gtk_widget_set_css_classes(GTK_WIDGET(label), (const char *[]){"remark", styles[verdict], NULL});
}

typedef struct {
    GCancellable **marking;
    PrismLesson *lesson;
    const PrismTask *task;
    char *answer;
    PrismMarkedFunc marked;
} Submission;

static void free_submission(gpointer data)
{
    Submission *submission = data;
    prism_lesson_unref(submission->lesson);
    g_free(submission->answer);
    g_free(submission);
}

static void mark_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Submission *submission = data;
    PrismTaskMark *mark = prism_task_mark(submission->lesson, submission->task, submission->answer,
                                          &(PrismMarkOptions){.cancellable = cancellable});
    g_task_return_pointer(task, mark, (GDestroyNotify)prism_task_mark_free);
}

static void on_marked(GObject *source, GAsyncResult *result, gpointer view)
{
    const Submission *submission = g_task_get_task_data(G_TASK(result));
    PrismTaskMark *mark = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!mark) /* it was dropped */
        return;
    g_clear_object(submission->marking);
    submission->marked(view, mark, submission->answer);
}

void prism_marking_start(GCancellable **marking, const PrismLesson *lesson, const PrismTask *task, const char *answer,
                         PrismMarkedFunc marked, gpointer view)
{
    prism_marking_drop(marking);
    *marking = g_cancellable_new();
    Submission submission = {marking, prism_lesson_ref(lesson), task, g_strdup(answer), marked};
    g_autoptr(GTask) work = g_task_new(NULL, *marking, on_marked, view);
    g_task_set_task_data(work, g_memdup2(&submission, sizeof submission), free_submission);
    g_task_run_in_thread(work, mark_in_thread);
}

void prism_marking_drop(GCancellable **marking)
{
    g_cancellable_cancel(*marking);
    g_clear_object(marking);
}
