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

/* The first problem on or after the line, going round. The program has one at least. */
static unsigned problem_from(const PrismProgram *program, unsigned line)
{
    for (unsigned i = 0; i < program->problem_count; i++)
        if (program->problems[i].diagnostic.line > line)
            return i;
    return 0;
}

static void update(PrismProblemBar *self)
{
    static const char *const looks[][2] = {
        [PRISM_SEVERITY_ERROR] = {"dialog-error-symbolic", "has-error"},
        [PRISM_SEVERITY_WARNING] = {"dialog-warning-symbolic", "has-warning"},
        [PRISM_SEVERITY_NOTE] = {"dialog-information-symbolic", "has-note"},
    };
    const PrismProgram *program = prism_session_get_program(self->session);
    gtk_widget_set_visible(GTK_WIDGET(self), program->problem_count > 0);
    if (program->problem_count == 0)
        return;

    unsigned index = problem_from(program, prism_session_get_current_line(self->session));
    const PrismDiagnostic *problem = &program->problems[index].diagnostic;
    g_autofree char *message = g_strdup_printf(_("Line %u: %s"), problem->line, problem->message);
    g_autofree char *count = g_strdup_printf("%u/%u", index + 1, program->problem_count);
    gtk_label_set_text(self->message, message);
    gtk_label_set_text(self->count, program->problem_count > 1 ? count : "");
    gtk_image_set_from_icon_name(self->icon, looks[problem->severity][0]);
    gtk_widget_set_css_classes(GTK_WIDGET(self), (const char *[]){"problem-bar", looks[problem->severity][1], NULL});
}

void prism_problem_bar_advance(PrismProblemBar *self)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    if (program->problem_count == 0)
        return;
    unsigned index = problem_from(program, prism_session_get_current_line(self->session) + 1);
    prism_session_set_current_line(self->session, (int)program->problems[index].diagnostic.line - 1);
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
