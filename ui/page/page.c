#include "editor/editor.h"
#include "editor/find-bar.h"
#include "editor/problem-bar.h"
#include "learning/study/study.h"
#include "overview/size-panel.h"
#include "page/document-bar.h"
#include "page/job-bar.h"
#include "page/page-private.h"

#include <glib/gi18n-lib.h>

enum {
    PROP_SESSION = 1,
    PROP_FILE,
    PROP_SETTINGS
};

G_DEFINE_FINAL_TYPE(PrismPage, prism_page, ADW_TYPE_BIN)

PrismSession *prism_page_get_session(PrismPage *self)
{
    return self->session;
}

PrismFile *prism_page_get_file(PrismPage *self)
{
    return self->file;
}

GtkWidget *prism_page_get_editor(PrismPage *self)
{
    return self->editor;
}

void prism_page_show_size(PrismPage *self, gboolean is_shown)
{
    gtk_widget_set_visible(self->size_panel, is_shown);
}

void prism_page_recover(PrismPage *self)
{
    if (prism_draft_adopt_orphan(self->draft))
        prism_session_announce(self->session, _("Your unsaved work is back"));
}

gboolean prism_page_has_work_on(PrismPage *self, GFile *file)
{
    GFile *location = prism_file_get_location(self->file);
    GFile *own = location ? location : prism_file_get_origin(self->file);
    return own && prism_session_get_modified(self->session) &&
           (g_file_equal(own, file) || prism_location_is_same(own, file));
}

void prism_page_forget_draft(PrismPage *self)
{
    prism_draft_forget(self->draft);
}

static void load_first_program(PrismSession *session)
{
    g_autofree char *text = g_strdup_printf("; %s\n"
                                            "xor   r9d, r9d\n"
                                            "mov   word [rsp-16], 20\n"
                                            "add   word [rsp+r9*2-16], 300\n"
                                            "movzx eax, word [rsp-16]\n"
                                            "ret\n",
                                            _("20 + 300, added in memory"));
    prism_session_load(session, text);
    prism_session_set_current_line(session, 3);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    PrismPage *self = PRISM_PAGE(object);
    g_value_set_object(value, id == PROP_SESSION ? G_OBJECT(self->session) : G_OBJECT(self->file));
}

static void set_settings(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    g_set_object(&PRISM_PAGE(object)->settings, g_value_get_object(value));
}

/* A save that is under way holds the page, so this cannot wait for its disposal. */
static void unroot(GtkWidget *widget)
{
    prism_job_drop(&PRISM_PAGE(widget)->opening);
    prism_study_close(prism_session_get_study(PRISM_PAGE(widget)->session));
    GTK_WIDGET_CLASS(prism_page_parent_class)->unroot(widget);
}

static void dispose(GObject *object)
{
    PrismPage *self = PRISM_PAGE(object);
    g_clear_pointer(&self->draft, prism_draft_free);
    g_signal_handlers_disconnect_by_data(self->session, self);
    G_OBJECT_CLASS(prism_page_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    PrismPage *self = PRISM_PAGE(object);
    g_object_unref(self->file);
    g_object_unref(self->session);
    g_clear_object(&self->settings);
    G_OBJECT_CLASS(prism_page_parent_class)->finalize(object);
}

static void prism_page_class_init(PrismPageClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    object_class->get_property = get_property;
    object_class->set_property = set_settings;
    object_class->dispose = dispose;
    object_class->finalize = finalize;
    widget_class->unroot = unroot;

    GParamSpec *properties[] = {
        [PROP_SESSION] = g_param_spec_object("session", NULL, NULL, PRISM_TYPE_SESSION, G_PARAM_READABLE),
        [PROP_FILE] = g_param_spec_object("file", NULL, NULL, PRISM_TYPE_FILE, G_PARAM_READABLE),
        [PROP_SETTINGS] = g_param_spec_object("settings", NULL, NULL, G_TYPE_SETTINGS, G_PARAM_WRITABLE),
    };
    for (guint id = PROP_SESSION; id < G_N_ELEMENTS(properties); id++)
        g_object_class_install_property(object_class, id, properties[id]);
    g_signal_new("wanted", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

    g_type_ensure(PRISM_TYPE_DOCUMENT_BAR);
    g_type_ensure(PRISM_TYPE_EDITOR);
    g_type_ensure(PRISM_TYPE_FIND_BAR);
    g_type_ensure(PRISM_TYPE_JOB_BAR);
    g_type_ensure(PRISM_TYPE_PROBLEM_BAR);
    g_type_ensure(PRISM_TYPE_SIZE_PANEL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/page.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismPage, find_bar);
    gtk_widget_class_bind_template_child(widget_class, PrismPage, editor);
    gtk_widget_class_bind_template_child(widget_class, PrismPage, job_bar);
    gtk_widget_class_bind_template_child(widget_class, PrismPage, problem_bar);
    gtk_widget_class_bind_template_child(widget_class, PrismPage, size_panel);
    gtk_widget_class_bind_template_child(widget_class, PrismPage, path_bar);
}

static void prism_page_init(PrismPage *self)
{
    self->session = prism_session_new();
    load_first_program(self->session);
    self->file = prism_file_new(self->session);
    self->draft = prism_draft_new(self->session, self->file);
    gtk_widget_init_template(GTK_WIDGET(self));
}
