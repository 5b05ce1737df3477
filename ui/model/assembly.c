/* Keeps a session's program in step with its text. */
#include "model/session-private.h"

#include "run/processor-time.h"

/* Up to here, assembling fits between two frames. */
#define SHORT_TEXT_LINES 15000
#define SHORT_TEXT_SIZE (1 << 20)

/* A short text can still be long work, as with `times`. */
#define PATIENCE_SECONDS 0.05

PrismTextCopy *prism_session_copy_text(PrismSession *self)
{
    PrismTextCopy copy = {prism_session_dup_bytes(self),
                          {.program = {.charset = self->charset, .project = prism_project_ref(self->project)}}};
    return g_memdup2(&copy, sizeof copy);
}

void prism_text_copy_free(gpointer data)
{
    PrismTextCopy *copy = data;
    g_bytes_unref(copy->text);
    prism_project_unref(copy->options.program.project);
    g_free(copy);
}

static PrismProgram *assemble(PrismTextCopy *copy, bool (*progress)(double, void *), void *data)
{
    copy->options.program.progress = progress;
    copy->options.program.progress_data = data;
    return prism_document_assemble(copy->text, &copy->options);
}

PrismProgram *prism_session_ref_program(PrismSession *self)
{
    if (!self->changed && !self->busy)
        return prism_program_ref(self->program);
    g_autoptr(PrismTextCopy) copy = prism_session_copy_text(self);
    return assemble(copy, NULL, NULL);
}

static void set_job(PrismSession *self, PrismJob *job)
{
    if (self->job == job)
        return;
    prism_job_drop(&self->job);
    self->job = job;
    g_object_notify(G_OBJECT(self), "job");
}

static void set_busy(PrismSession *self, gboolean busy)
{
    if (self->busy == busy)
        return;
    self->busy = busy;
    g_object_notify(G_OBJECT(self), "busy");
}

static void finish(PrismSession *self, PrismProgram *program)
{
    g_object_freeze_notify(G_OBJECT(self));
    set_job(self, NULL);
    set_busy(self, FALSE);
    prism_session_take_program(self, program);
    g_object_thaw_notify(G_OBJECT(self));
}

static void assemble_in_thread(GTask *task, gpointer source, gpointer copy, GCancellable *job)
{
    PrismProgram *program = assemble(copy, prism_job_report, job);
    g_task_return_pointer(task, program, program ? (GDestroyNotify)prism_program_unref : NULL);
}

static void on_assembled(GObject *source, GAsyncResult *result, gpointer session)
{
    /* A session cancels its job when it goes away, and a cancelled task gives nothing. */
    g_autoptr(PrismProgram) program = g_task_propagate_pointer(G_TASK(result), NULL);
    if (program && !((PrismSession *)session)->changed)
        finish(session, g_steal_pointer(&program));
}

static void start_thread(PrismSession *self, PrismTextCopy *copy)
{
    set_job(self, prism_job_new());
    g_autoptr(GTask) task = g_task_new(NULL, G_CANCELLABLE(self->job), on_assembled, self);
    g_task_set_task_data(task, copy, prism_text_copy_free);
    g_task_run_in_thread(task, assemble_in_thread);
    set_busy(self, TRUE);
}

static PrismTextCopy *take_text(PrismSession *self)
{
    g_clear_handle_id(&self->idle, g_source_remove);
    self->changed = FALSE;
    prism_session_check_modified(self);
    prism_session_set_executing_line(self, -1);
    return prism_session_copy_text(self);
}

static bool is_before(double fraction, void *deadline)
{
    return prism_thread_seconds() < *(double *)deadline;
}

bool prism_session_is_short(PrismSession *self)
{
    /* What the text expanded into before this edit is a good guess. */
    unsigned derived = self->fresh ? 0 : self->program->source->count - self->program->line_count;
    return prism_session_get_line_count(self) + derived <= SHORT_TEXT_LINES && self->text->len <= SHORT_TEXT_SIZE;
}

void prism_session_refresh(PrismSession *self)
{
    if (!self->changed || self->edit_depth > 0)
        return;
    g_autoptr(PrismTextCopy) copy = take_text(self);
    double deadline = prism_thread_seconds() + PATIENCE_SECONDS;
    PrismProgram *program = prism_session_is_short(self) ? assemble(copy, is_before, &deadline) : NULL;
    if (program)
        finish(self, program);
    else
        start_thread(self, g_steal_pointer(&copy));
}

void prism_session_catch_up(PrismSession *self)
{
    prism_session_finish_typing(self);
    if (self->changed || self->busy) {
        g_autoptr(PrismTextCopy) copy = take_text(self);
        finish(self, assemble(copy, NULL, NULL));
    }
}

void prism_session_restart(PrismSession *self)
{
    self->changed = TRUE;
    prism_session_refresh(self);
}

static gboolean on_idle(gpointer data)
{
    PrismSession *self = data;
    self->idle = 0;
    prism_session_refresh(self);
    return G_SOURCE_REMOVE;
}

static void on_changed(PrismSession *self)
{
    self->changed = TRUE;
    self->version++;
    /* Ahead of drawing, so that no frame shows new text beside old bytes. */
    if (!self->idle)
        self->idle = g_idle_add_full(G_PRIORITY_HIGH, on_idle, self, NULL);
}

void prism_session_watch_text(PrismSession *self)
{
    static const char *const ends_of_edits[] = {"end-user-action", "undo", "redo"};
    g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    for (size_t i = 0; i < G_N_ELEMENTS(ends_of_edits); i++)
        g_signal_connect_object(self->buffer, ends_of_edits[i], G_CALLBACK(prism_session_refresh), self,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
