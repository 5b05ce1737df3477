#include "learning/tasks/task-card.h"

#include "learning/study/standing.h"
#include "learning/tasks/exercise-view.h"
#include "learning/tasks/prediction-view.h"
#include "learning/tasks/tests-view.h"

#include <glib/gi18n-lib.h>

struct _PrismTaskCard {
    GtkBox parent;
    GtkLabel *heading;
    GtkWidget *done;
    PrismProgress *progress;
    PrismLesson *lesson;
    const PrismTask *task;
};

G_DEFINE_FINAL_TYPE(PrismTaskCard, prism_task_card, GTK_TYPE_BOX)

static void update(PrismTaskCard *self)
{
    gtk_widget_set_visible(self->done, prism_standing_of(self->progress, self->lesson, self->task).is_done);
}

static void on_exercise_marked(PrismTaskCard *self, const PrismMark *mark, const char *answer)
{
    if (!prism_standing_of(self->progress, self->lesson, self->task).is_tried)
        prism_standing_note_first_try(self->progress, self->task->exercise, mark);
    prism_standing_note(self->progress, self->lesson, self->task, answer, mark->verdict == PRISM_MARK_RIGHT);
}

static GtkWidget *new_exercise_view(PrismTaskCard *self)
{
    PrismExerciseView *view = g_object_new(PRISM_TYPE_EXERCISE_VIEW, NULL);
    prism_exercise_view_show(view, self->task->exercise,
                             prism_standing_of(self->progress, self->lesson, self->task).answer);
    g_signal_connect_swapped(view, "marked", G_CALLBACK(on_exercise_marked), self);
    return GTK_WIDGET(view);
}

GtkWidget *prism_task_card_new(PrismSession *session, const PrismLesson *lesson, const PrismTask *task)
{
    guint index = 0;
    g_ptr_array_find(lesson->tasks, task, &index);
    g_autofree char *heading = g_strdup_printf(_("Task %u"), index + 1);
    PrismTaskCard *self = g_object_new(PRISM_TYPE_TASK_CARD, "name", task->id, NULL);
    self->progress = g_object_ref(prism_study_get_progress(prism_session_get_study(session)));
    self->lesson = prism_lesson_ref(lesson);
    self->task = task;
    gtk_label_set_text(self->heading, heading);
    gtk_box_append(GTK_BOX(self), task->kind == PRISM_TASK_EXERCISE ? new_exercise_view(self)
                                  : task->kind == PRISM_TASK_PREDICTION
                                      ? prism_prediction_view_new(session, lesson, task)
                                      : prism_tests_view_new(session, lesson, task));
    g_signal_connect_object(self->progress, "task-marked", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    g_object_unref(PRISM_TASK_CARD(object)->progress);
    prism_lesson_unref(PRISM_TASK_CARD(object)->lesson);
    G_OBJECT_CLASS(prism_task_card_parent_class)->finalize(object);
}

static void prism_task_card_class_init(PrismTaskCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/task-card.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismTaskCard, heading);
    gtk_widget_class_bind_template_child(widget_class, PrismTaskCard, done);
}

static void prism_task_card_init(PrismTaskCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
