#include "editor/problem-bar.h"

#include <glib/gi18n-lib.h>

struct _PrismProblemBar {
    AdwBin parent_instance;
    GtkImage *icon;
    GtkLabel *message;
    GtkLabel *count;

    PrismSession *session;
};

G_DEFINE_FINAL_TYPE(PrismProblemBar, prism_problem_bar, ADW_TYPE_BIN)

/* The first problem after the current line, going round; or NULL. That line's own error does not count: the page
 * beside the text names it, and it comes and goes with every key. */
static const PrismDiagnostic *find_next(PrismProblemBar *self)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    unsigned current = prism_session_get_current_line(self->session) + 1, first = 0;
    while (first < program->problem_count && program->problems[first].diagnostic.line <= current)
        first++;
    for (unsigned i = 0; i < program->problem_count; i++) {
        const PrismDiagnostic *problem = &program->problems[(first + i) % program->problem_count].diagnostic;
        if (problem->line != current || problem->severity != PRISM_SEVERITY_ERROR)
            return problem;
    }
    return NULL;
}

static void update(PrismProblemBar *self)
{
    static const char *const looks[][2] = {
        [PRISM_SEVERITY_ERROR] = {"dialog-error-symbolic", "has-error"},
        [PRISM_SEVERITY_WARNING] = {"dialog-warning-symbolic", "has-warning"},
        [PRISM_SEVERITY_NOTE] = {"dialog-information-symbolic", "has-note"},
    };
    const PrismDiagnostic *problem = find_next(self);
    gtk_widget_set_visible(GTK_WIDGET(self), problem != NULL);
    if (!problem)
        return;

    unsigned total = prism_session_get_program(self->session)->problem_count;
    g_autofree char *message = g_strdup_printf(_("Line %u: %s"), problem->line, problem->message);
    g_autofree char *count = g_strdup_printf(ngettext("%u problem", "%u problems", total), total);
    gtk_label_set_text(self->message, message);
    gtk_label_set_text(self->count, total > 1 ? count : "");
    gtk_image_set_from_icon_name(self->icon, looks[problem->severity][0]);
    gtk_widget_set_css_classes(GTK_WIDGET(self), (const char *[]){"problem-bar", looks[problem->severity][1], NULL});
}

void prism_problem_bar_advance(PrismProblemBar *self)
{
    const PrismDiagnostic *problem = find_next(self);
    if (problem)
        prism_session_set_current_line(self->session, (int)problem->line - 1);
}

static void prism_problem_bar_finalize(GObject *object)
{
    g_object_unref(PRISM_PROBLEM_BAR(object)->session);
    G_OBJECT_CLASS(prism_problem_bar_parent_class)->finalize(object);
}

static void prism_problem_bar_class_init(PrismProblemBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = prism_problem_bar_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/problem-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismProblemBar, icon);
    gtk_widget_class_bind_template_child(widget_class, PrismProblemBar, message);
    gtk_widget_class_bind_template_child(widget_class, PrismProblemBar, count);
    gtk_widget_class_bind_template_callback(widget_class, prism_problem_bar_advance);
}

static void prism_problem_bar_init(PrismProblemBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *prism_problem_bar_new(PrismSession *session)
{
    PrismProblemBar *self = g_object_new(PRISM_TYPE_PROBLEM_BAR, NULL);
    self->session = g_object_ref(session);
    g_signal_connect_object(session, "line-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
    return GTK_WIDGET(self);
}
