#include "document/explain.h"
#include "model/mirror.h"
#include "model/session-private.h"
#include "program/outline.h"

G_DEFINE_FINAL_TYPE(PrismSession, prism_session, G_TYPE_OBJECT)

enum {
    PROP_BUSY = 1,
    PROP_JOB,
    PROP_MODIFIED
};

GtkSourceBuffer *prism_session_get_buffer(PrismSession *self)
{
    return GTK_SOURCE_BUFFER(self->buffer);
}

const char *prism_session_get_text(PrismSession *self)
{
    return self->text->str;
}

char *prism_session_dup_text(PrismSession *self)
{
    return g_memdup2(self->text->str, self->text->len + 1);
}

GBytes *prism_session_dup_bytes(PrismSession *self)
{
    return g_bytes_new_take(prism_session_dup_text(self), self->text->len);
}

int prism_session_get_line_count(PrismSession *self)
{
    return gtk_text_buffer_get_line_count(self->buffer);
}

char *prism_session_dup_line(PrismSession *self, int line)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_line(self->buffer, &start, line);
    end = start;
    if (!gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_to_line_end(&end);
    return gtk_text_iter_get_slice(&start, &end);
}

gboolean prism_session_get_modified(PrismSession *self)
{
    gsize size = 0;
    const char *saved = self->saved ? g_bytes_get_data(self->saved, &size) : NULL;
    return !self->saved || size != self->text->len || (size > 0 && memcmp(saved, self->text->str, size) != 0);
}

void prism_session_check_modified(PrismSession *self)
{
    gboolean modified = prism_session_get_modified(self);
    if (self->modified != modified) {
        self->modified = modified;
        g_object_notify(G_OBJECT(self), "modified");
    }
}

void prism_session_set_saved(PrismSession *self, GBytes *saved)
{
    g_clear_pointer(&self->saved, g_bytes_unref);
    self->saved = saved ? g_bytes_ref(saved) : NULL;
    prism_session_check_modified(self);
}

const char *prism_session_get_charset(PrismSession *self)
{
    return self->charset;
}

const char *prism_session_get_example_title(PrismSession *self)
{
    return self->example_title;
}

PrismProgram *prism_session_get_program(PrismSession *self)
{
    return self->program;
}

gboolean prism_session_get_busy(PrismSession *self)
{
    return self->busy;
}

PrismJob *prism_session_get_job(PrismSession *self)
{
    return self->rewriting ? self->rewriting : self->job;
}

PrismMode prism_session_get_mode(PrismSession *self)
{
    return self->program->mode;
}

PrismSyntax prism_session_get_syntax(PrismSession *self)
{
    return self->program->syntax;
}

int prism_session_get_current_line(PrismSession *self)
{
    return self->current_line;
}

void prism_session_finish_typing(PrismSession *self)
{
    if (self->edit_depth == 0)
        g_signal_emit_by_name(self, "finish-typing");
}

const PrismExplanation *prism_session_get_explanation(PrismSession *self)
{
    if (!self->explained && !prism_outline_is_call(self->program, self->current_line)) {
        PrismSyntax syntax = self->program->lines[self->current_line].syntax;
        g_autoptr(GPtrArray) found = prism_document_explain(self->program, self->current_line, syntax, 1);
        self->explanation = found->len > 0 ? prism_explanation_ref(found->pdata[0]) : NULL;
    }
    self->explained = TRUE;
    return self->explanation;
}

PrismHighlight prism_session_get_highlight(PrismSession *self)
{
    return self->highlight;
}

int prism_session_get_executing_line(PrismSession *self)
{
    return self->executing_line;
}

int prism_session_get_executing_header_line(PrismSession *self)
{
    return self->executing_header_line;
}

void prism_session_announce(PrismSession *self, const char *sentence)
{
    g_signal_emit_by_name(self, "announced", sentence);
}

static void prism_session_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    PrismSession *self = PRISM_SESSION(object);
    switch (id) {
    case PROP_BUSY: g_value_set_boolean(value, self->busy); break;
    case PROP_JOB: g_value_set_object(value, prism_session_get_job(self)); break;
    case PROP_MODIFIED: g_value_set_boolean(value, self->modified); break;
    default: G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
    }
}

static void prism_session_finalize(GObject *object)
{
    PrismSession *self = PRISM_SESSION(object);
    prism_job_drop(&self->job);
    prism_job_drop(&self->rewriting);
    g_ptr_array_unref(self->rewrites);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_pointer(&self->explanation, prism_explanation_unref);
    g_clear_pointer(&self->saved, g_bytes_unref);
    prism_program_unref(self->program);
    prism_line_set_free(self->breakpoints);
    prism_line_set_free(self->unfolded);
    prism_line_set_free(self->revealed);
    g_clear_handle_id(&self->settling, g_source_remove);
    g_hash_table_unref(self->monitors);
    prism_project_unref(self->project);
    g_object_unref(self->buffer);
    g_free(self->example_title);
    G_OBJECT_CLASS(prism_session_parent_class)->finalize(object);
}

static void prism_session_class_init(PrismSessionClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = prism_session_get_property;
    object_class->finalize = prism_session_finalize;

    GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    GParamSpec *properties[] = {
        [PROP_BUSY] = g_param_spec_boolean("busy", NULL, NULL, FALSE, flags),
        [PROP_JOB] = g_param_spec_object("job", NULL, NULL, PRISM_TYPE_JOB, flags),
        [PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags),
    };
    for (guint id = PROP_BUSY; id < G_N_ELEMENTS(properties); id++)
        g_object_class_install_property(object_class, id, properties[id]);

    GType type = G_TYPE_FROM_CLASS(klass);
    static const char *const plain_signals[] = {"program-changed",   "line-changed",        "highlight-changed",
                                                "executing-changed", "breakpoints-changed", "loaded",
                                                "finish-typing",     "folds-changed"};
    for (size_t i = 0; i < G_N_ELEMENTS(plain_signals); i++)
        g_signal_new(plain_signals[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("announced", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    g_signal_new("file-requested", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER,
                 G_TYPE_INT);
    g_signal_new("example-requested", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL, NULL,
                 G_TYPE_BOOLEAN, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void prism_session_init(PrismSession *self)
{
    self->buffer = GTK_TEXT_BUFFER(gtk_source_buffer_new(NULL));
    gtk_text_buffer_set_max_undo_levels(self->buffer, 0); /* no limit */
    self->text = prism_mirror_attach(self->buffer);
    self->saved = prism_session_dup_bytes(self);
    self->program = prism_program_assemble("", 0, NULL);
    self->highlight = PRISM_NO_HIGHLIGHT;
    self->rewrites = g_ptr_array_new();
    self->entered_line = self->executing_line = self->executing_header_line = -1;
    self->breakpoints = prism_line_set_new(self->buffer);
    self->unfolded = prism_line_set_new(self->buffer);
    self->revealed = prism_line_set_new(self->buffer);
}
