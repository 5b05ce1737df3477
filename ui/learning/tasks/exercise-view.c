#include "learning/tasks/exercise-view.h"

#include "figure/pieces/card.h"
#include "inspector/figure-view.h"
#include "learning/tasks/feedback.h"

#include <glib/gi18n-lib.h>

struct _PrismExerciseView {
    GtkBox parent;
    GtkLabel *prompt, *question, *hint, *feedback;
    GtkEntry *answer;
    GtkBox *buttons;
    GtkWidget *check_answer, *give_hint, *give_up, *attempt_box, *solution_box;
    PrismFigureView *outline, *attempt, *solution;

    const PrismExercise *exercise;
    PrismMark *mark;
    gboolean has_hint, has_reasons;
};

G_DEFINE_FINAL_TYPE(PrismExerciseView, prism_exercise_view, GTK_TYPE_BOX)

static gboolean is_right(const PrismExerciseView *self)
{
    return self->mark && self->mark->verdict == PRISM_MARK_RIGHT;
}

static gboolean is_over(const PrismExerciseView *self)
{
    return is_right(self) || self->has_reasons;
}

static PrismScene *lay_out_outline(const PrismLook *look, double width, gpointer data)
{
    const PrismExerciseView *self = data;
    if (!self->exercise || !gtk_widget_get_visible(GTK_WIDGET(self->outline)))
        return NULL;
    PrismCard card = {self->exercise->solution, PRISM_DETAIL_BYTES, width, .fills = true, .hides_form = true};
    card.blank_text = self->exercise->kind == PRISM_EXERCISE_DECODE;
    card.blank_bits = UINT32_MAX;
    if (self->exercise->kind == PRISM_EXERCISE_ENCODE)
        card.blank_bytes = UINT32_MAX;
    if (self->exercise->kind == PRISM_EXERCISE_FILL)
        card.blank_bytes = 1U << self->exercise->hidden_field;
    return prism_fields_layout(&card, look);
}

static PrismScene *lay_out_attempt(const PrismLook *look, double width, gpointer data)
{
    const PrismMark *mark = ((PrismExerciseView *)data)->mark;
    if (!mark || !mark->attempt)
        return NULL;
    return prism_card_layout(&(PrismCard){mark->attempt, PRISM_DETAIL_BITS, width, .fills = true}, look);
}

static PrismScene *lay_out_solution(const PrismLook *look, double width, gpointer data)
{
    const PrismExerciseView *self = data;
    if (!is_over(self))
        return NULL;
    PrismDetail detail = self->has_reasons ? PRISM_DETAIL_REASONS : PRISM_DETAIL_BITS;
    return prism_card_layout(&(PrismCard){self->exercise->solution, detail, width, .fills = true}, look);
}

static void update(PrismExerciseView *self)
{
    const PrismMark *mark = self->mark;
    gboolean is_open = !is_over(self);
    gtk_widget_set_visible(GTK_WIDGET(self->outline),
                           is_open && (self->has_hint || self->exercise->kind == PRISM_EXERCISE_FILL));
    gtk_widget_set_visible(GTK_WIDGET(self->hint), self->has_hint && is_open);
    gtk_widget_set_visible(self->attempt_box, mark && mark->attempt && mark->verdict == PRISM_MARK_WRONG);
    gtk_widget_set_visible(self->solution_box, !is_open);
    gtk_editable_set_editable(GTK_EDITABLE(self->answer), !is_right(self));
    gtk_widget_set_sensitive(self->check_answer, !is_right(self));
    gtk_widget_set_visible(self->give_hint, is_open && !self->has_hint);
    gtk_widget_set_visible(self->give_up, !self->has_reasons);
    gtk_button_set_label(GTK_BUTTON(self->give_up), is_right(self) ? _("Show the Reasons") : _("Show Solution"));
    prism_feedback_show(self->feedback, mark ? mark->verdict : 0, mark ? mark->message : NULL);
    prism_figure_view_update(self->outline);
    prism_figure_view_update(self->attempt);
    prism_figure_view_update(self->solution);
}

void prism_exercise_view_show(PrismExerciseView *self, const PrismExercise *exercise, const char *answer)
{
    g_clear_pointer(&self->mark, prism_mark_free);
    self->exercise = exercise;
    self->mark = answer ? prism_exercise_mark(exercise, answer) : NULL;
    self->has_hint = self->has_reasons = FALSE;
    gtk_label_set_text(self->prompt, exercise->prompt);
    gtk_label_set_text(self->question,
                       exercise->kind == PRISM_EXERCISE_FILL ? exercise->solution->text : exercise->question);
    gtk_label_set_text(self->hint, exercise->hint);
    gtk_editable_set_text(GTK_EDITABLE(self->answer), answer ? answer : "");
    gtk_entry_set_placeholder_text(self->answer,
                                   exercise->kind == PRISM_EXERCISE_DECODE ? _("An instruction") : _("Bytes in hex"));
    update(self);
}

void prism_exercise_view_add_button(PrismExerciseView *self, GtkWidget *button)
{
    gtk_box_append(self->buttons, button);
}

static gboolean focus_answer(GtkWidget *widget)
{
    return gtk_entry_grab_focus_without_selecting(PRISM_EXERCISE_VIEW(widget)->answer);
}

/* The button that was pressed may be gone, so the keyboard goes back to the answer. */
static void carry_on(PrismExerciseView *self)
{
    focus_answer(GTK_WIDGET(self));
    update(self);
}

static void check(PrismExerciseView *self)
{
    const char *answer = gtk_editable_get_text(GTK_EDITABLE(self->answer));
    g_clear_pointer(&self->mark, prism_mark_free);
    self->mark = prism_exercise_mark(self->exercise, answer);
    carry_on(self);
    if (self->mark->verdict != PRISM_MARK_UNREADABLE)
        g_signal_emit_by_name(self, "marked", self->mark, answer);
}

static void give_hint(PrismExerciseView *self)
{
    self->has_hint = TRUE;
    carry_on(self);
}

static void give_up(PrismExerciseView *self)
{
    self->has_reasons = TRUE;
    if (!is_right(self)) {
        gtk_editable_set_text(GTK_EDITABLE(self->answer), "");
        g_signal_emit_by_name(self, "given-up");
    }
    carry_on(self);
}

static void on_enter(PrismExerciseView *self)
{
    if (is_right(self) || (self->has_reasons && gtk_entry_get_text_length(self->answer) == 0))
        g_signal_emit_by_name(self, "finished");
    else
        check(self);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_EXERCISE_VIEW(object)->mark, prism_mark_free);
    G_OBJECT_CLASS(prism_exercise_view_parent_class)->finalize(object);
}

static void prism_exercise_view_class_init(PrismExerciseViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    GType type = G_TYPE_FROM_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->grab_focus = focus_answer;
    g_signal_new("marked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
    g_signal_new("given-up", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("finished", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/exercise-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, prompt);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, question);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, hint);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, feedback);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, answer);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, buttons);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, check_answer);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, give_hint);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, give_up);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, attempt_box);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, solution_box);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, outline);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, attempt);
    gtk_widget_class_bind_template_child(widget_class, PrismExerciseView, solution);
    gtk_widget_class_bind_template_callback(widget_class, check);
    gtk_widget_class_bind_template_callback(widget_class, give_hint);
    gtk_widget_class_bind_template_callback(widget_class, give_up);
    gtk_widget_class_bind_template_callback(widget_class, on_enter);
}

static void prism_exercise_view_init(PrismExerciseView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prism_figure_view_set_layout(self->outline, lay_out_outline, self);
    prism_figure_view_set_layout(self->attempt, lay_out_attempt, self);
    prism_figure_view_set_layout(self->solution, lay_out_solution, self);
}
