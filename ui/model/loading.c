/* A session's beginnings: as a new one, and with another document. */
#include "model/rewrite.h"
#include "model/session-private.h"

PrismSession *prism_session_new(void)
{
    PrismSession *self = g_object_new(PRISM_TYPE_SESSION, NULL);
    prism_session_watch_cursor(self);
    prism_session_watch_text(self);
    prism_session_watch_other_files(self);
    return self;
}

void prism_session_load_full(PrismSession *self, PrismLoading loading)
{
    G_GNUC_UNUSED g_autofree char *old_title = g_steal_pointer(&self->example_title);
    self->example_title = g_strdup(loading.title);
    self->charset = loading.charset;
    prism_session_take_project(self,
                               loading.project ? prism_project_ref(loading.project) : prism_project_new(loading.path));
    self->fresh = TRUE;
    prism_session_drop_rewrites(self);
    /* Setting the text cannot be undone, and empties the undo stack. */
    gtk_text_buffer_set_text(self->buffer, loading.text, -1);
    g_autoptr(GBytes) saved = prism_session_dup_bytes(self);
    prism_session_set_saved(self, saved);
    prism_session_restart(self);
    if (self->busy) {
        /* Until the thread is done, nothing of the last document may show. */
        prism_session_take_program(self, prism_program_assemble("", 0, NULL));
        self->fresh = TRUE;
    }
    g_signal_emit_by_name(self, "loaded");
}

void prism_session_load_example(PrismSession *self, const char *title, const char *text)
{
    prism_session_load_full(self, (PrismLoading){text, title});
}

void prism_session_load(PrismSession *self, const char *text)
{
    prism_session_load_example(self, NULL, text);
}

void prism_session_open_example(PrismSession *self, const char *title, const char *text)
{
    gboolean taken_over = FALSE;
    g_signal_emit_by_name(self, "example-requested", title, text, &taken_over);
    if (!taken_over)
        prism_session_load_example(self, title, text);
}

void prism_session_set_charset(PrismSession *self, const char *charset)
{
    self->charset = charset;
    prism_session_restart(self);
}
