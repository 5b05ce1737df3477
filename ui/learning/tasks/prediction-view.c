#include "learning/tasks/prediction-view.h"

#include "learning/study/standing.h"
#include "learning/tasks/feedback.h"
#include "model/observer.h"
#include "model/walk.h"

#include <glib/gi18n-lib.h>

struct _PrismPredictionView {
    GtkBox parent;
    GtkLabel *prompt, *feedback;
    GtkEditable *answer;
    GtkWidget *edited_note, *show_step;

    PrismSession *session;
    const PrismLesson *lesson;
    const PrismTask *task;
    GCancellable *marking;
    unsigned step;   /* that shows it; 0 until an answer has been marked */
    gboolean is_due; /* that step is to be shown once the run is recorded */
};

G_DEFINE_FINAL_TYPE(PrismPredictionView, prism_prediction_view, GTK_TYPE_BOX)

static void follow_walk(PrismPredictionView *self)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    if (!self->is_due || !prism_walk_is_walkable(walk) || prism_walk_is_stale(walk))
        return;
    self->is_due = FALSE;
    prism_walk_go_to(walk, self->step);
}

static void show_step(PrismPredictionView *self)
{
    self->is_due = TRUE;
    gtk_widget_activate_action(GTK_WIDGET(self), "win.record", NULL);
    follow_walk(self);
}

static void follow_program(PrismPredictionView *self)
{
    gboolean is_edited = prism_study_is_edited(prism_session_get_study(self->session));
    self->is_due &= !is_edited;
    gtk_widget_set_visible(self->edited_note, is_edited);
    gtk_widget_set_visible(self->show_step, self->step && !is_edited);
}

static void on_marked(gpointer view, PrismTaskMark *taken, const char *answer)
{
    PrismPredictionView *self = view;
    g_autoptr(PrismTaskMark) mark = taken;
    prism_feedback_show(self->feedback, mark->verdict, mark->message);
    if (mark->verdict == PRISM_MARK_UNREADABLE)
        return;
    self->step = mark->step;
    follow_program(self);
    prism_standing_note(prism_study_get_progress(prism_session_get_study(self->session)), self->lesson, self->task,
                        answer, mark->verdict == PRISM_MARK_RIGHT);
    if (mark->verdict == PRISM_MARK_RIGHT && gtk_widget_get_visible(self->show_step))
        show_step(self);
}

static void check(PrismPredictionView *self)
{
    prism_session_finish_typing(self->session);
    prism_marking_start(&self->marking, self->lesson, self->task, gtk_editable_get_text(self->answer), on_marked, self);
}

GtkWidget *prism_prediction_view_new(PrismSession *session, const PrismLesson *lesson, const PrismTask *task)
{
    PrismPredictionView *self = g_object_new(PRISM_TYPE_PREDICTION_VIEW, "session", session, NULL);
    PrismStanding standing =
        prism_standing_of(prism_study_get_progress(prism_session_get_study(session)), lesson, task);
    self->lesson = lesson;
    self->task = task;
    gtk_label_set_text(self->prompt, task->prompt);
    gtk_editable_set_text(self->answer, standing.answer ? standing.answer : "");
    g_signal_connect_object(prism_session_get_walk(session), "changed", G_CALLBACK(follow_walk), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(session, "program-changed", G_CALLBACK(follow_program), self, G_CONNECT_SWAPPED);
    follow_program(self);
    return GTK_WIDGET(self);
}

static void unroot(GtkWidget *widget)
{
    prism_marking_drop(&PRISM_PREDICTION_VIEW(widget)->marking);
    GTK_WIDGET_CLASS(prism_prediction_view_parent_class)->unroot(widget);
}

static void prism_prediction_view_class_init(PrismPredictionViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->unroot = unroot;
    prism_class_observe_session(klass, PrismPredictionView, NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/prediction-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismPredictionView, prompt);
    gtk_widget_class_bind_template_child(widget_class, PrismPredictionView, feedback);
    gtk_widget_class_bind_template_child(widget_class, PrismPredictionView, answer);
    gtk_widget_class_bind_template_child(widget_class, PrismPredictionView, edited_note);
    gtk_widget_class_bind_template_child(widget_class, PrismPredictionView, show_step);
    gtk_widget_class_bind_template_callback(widget_class, check);
    gtk_widget_class_bind_template_callback(widget_class, show_step);
}

static void prism_prediction_view_init(PrismPredictionView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
