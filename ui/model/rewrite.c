#include "model/rewrite.h"

#include "model/mirror.h"
#include "model/session-private.h"
#include "model/splice.h"

/* Of pasted hex: as many instructions as a short text has lines. */
#define MOST_WORDS_AT_ONCE 100000

typedef struct {
    PrismRewriter rewriter;
    char *words; /* reference-counted */
    GtkTextMark *start;
    size_t length;
    unsigned version; /* of the text when it was asked for */
} RewriteRequest;

/* One try at a request, with nothing in it that the main thread changes. */
typedef struct {
    PrismRewriter rewriter;
    PrismRewrite rewrite;
    PrismTextCopy *copy;
    unsigned version;
} Attempt;

static void free_request(gpointer data)
{
    RewriteRequest *request = data;
    g_ref_string_release(request->words);
    gtk_text_buffer_delete_mark(gtk_text_mark_get_buffer(request->start), request->start);
    g_free(request);
}

static void free_attempt(gpointer data)
{
    Attempt *attempt = data;
    g_ref_string_release((char *)attempt->rewrite.words);
    g_clear_pointer(&attempt->rewrite.program, prism_program_unref);
    g_free(attempt->rewrite.text);
    g_free(attempt->rewrite.sentence);
    prism_text_copy_free(attempt->copy);
    g_free(attempt);
}

static Attempt *new_attempt(PrismSession *self, const RewriteRequest *request)
{
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &start, request->start);
    PrismTextCopy *copy = prism_session_copy_text(self);
    PrismRewrite rewrite = {
        .words = g_ref_string_acquire(request->words),
        .program = self->changed || self->busy ? NULL : prism_program_ref(self->program),
        .options = &copy->options,
        .line = gtk_text_iter_get_line(&start),
        .offset = prism_mirror_offset_of(&start),
        .length = request->version == self->version ? request->length : 0,
        .current_line = -1,
    };
    return g_memdup2(&(Attempt){request->rewriter, rewrite, copy, self->version}, sizeof(Attempt));
}

static void work_out(Attempt *attempt)
{
    if (!attempt->rewrite.program)
        attempt->rewrite.program = prism_document_assemble(attempt->copy->text, &attempt->copy->options);
    /* The program of a text that is past a limit lacks some of it, which a new text would lose. */
    const PrismProgram *program = attempt->rewrite.program;
    if (program->text_length < g_bytes_get_size(attempt->copy->text))
        attempt->rewrite.sentence = g_strdup(program->problems[0].diagnostic.message);
    else
        attempt->rewriter(&attempt->rewrite);
}

static void apply(PrismSession *self, const RewriteRequest *request, const PrismRewrite *rewrite)
{
    if (rewrite->text) {
        /* Whoever is typing keeps the cursor. */
        int line = request->version == self->version ? rewrite->current_line : -1;
        prism_session_begin_edit(self);
        prism_session_replace_text(self, rewrite->text);
        if (line >= 0) {
            GtkTextIter end;
            gtk_text_buffer_get_iter_at_line_offset(self->buffer, &end, line, G_MAXINT);
            gtk_text_buffer_place_cursor(self->buffer, &end);
        }
        prism_session_end_edit(self);
    }
    if (rewrite->sentence)
        prism_session_announce(self, rewrite->sentence);
}

static void work_in_thread(GTask *task, gpointer source, gpointer attempt, GCancellable *job)
{
    work_out(attempt);
    g_task_return_boolean(task, TRUE);
}

static void on_worked_out(GObject *source, GAsyncResult *result, gpointer session);

static void start_next(PrismSession *self)
{
    if (self->rewriting)
        g_signal_handlers_disconnect_by_data(self->rewriting, self);
    prism_job_drop(&self->rewriting);
    if (self->rewrites->len > 0) {
        self->rewriting = prism_job_new();
        g_signal_connect_object(self->rewriting, "cancelled", G_CALLBACK(prism_session_drop_rewrites), self,
                                G_CONNECT_SWAPPED);
        g_autoptr(GTask) task = g_task_new(NULL, G_CANCELLABLE(self->rewriting), on_worked_out, self);
        g_task_set_task_data(task, new_attempt(self, self->rewrites->pdata[0]), free_attempt);
        g_task_run_in_thread(task, work_in_thread);
    }
    g_object_notify(G_OBJECT(self), "job");
}

static void on_worked_out(GObject *source, GAsyncResult *result, gpointer session)
{
    /* A session cancels its job when it goes away. */
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    PrismSession *self = session;
    const Attempt *attempt = g_task_get_task_data(G_TASK(result));
    if (attempt->version == self->version) {
        RewriteRequest *request = g_ptr_array_steal_index(self->rewrites, 0);
        apply(self, request, &attempt->rewrite);
        free_request(request);
    }
    start_next(self);
}

void prism_session_rewrite(PrismSession *self, PrismRewriter rewriter, const char *words, const GtkTextIter *start,
                           const GtkTextIter *end)
{
    RewriteRequest *request = g_new(RewriteRequest, 1);
    *request = (RewriteRequest){rewriter, g_ref_string_new(words),
                                gtk_text_buffer_create_mark(self->buffer, NULL, start, FALSE),
                                prism_mirror_offset_of(end) - prism_mirror_offset_of(start), self->version};
    bool is_quick =
        prism_session_is_short(self) && !self->busy && g_ref_string_length(request->words) <= MOST_WORDS_AT_ONCE;
    if (self->edit_depth > 0 || (is_quick && !self->rewriting)) {
        Attempt *attempt = new_attempt(self, request);
        work_out(attempt);
        apply(self, request, &attempt->rewrite);
        free_attempt(attempt);
        free_request(request);
        return;
    }
    g_ptr_array_set_free_func(self->rewrites, free_request);
    g_ptr_array_add(self->rewrites, request);
    if (!self->rewriting)
        start_next(self);
}

void prism_session_drop_rewrites(PrismSession *self)
{
    g_ptr_array_set_size(self->rewrites, 0);
    start_next(self);
}
