#include "learning/practice-page.h"

#include "export/export.h"
#include "figure/pieces/card.h"
#include "inspector/figure-view.h"
#include "learn/practice/exercise.h"
#include "model/observer.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

struct _PrismPracticePage {
    AdwBin parent_instance;
    GtkDropDown *topic, *level, *task;
    GtkSpinButton *seed;
    GtkLabel *heading, *score, *prompt, *question, *hint, *feedback;
    GtkEntry *answer;
    GtkWidget *check_answer, *give_hint, *give_up, *next_exercise, *attempt_box, *solution_box;
    PrismFigureView *outline, *attempt, *solution;

    PrismSession *session;
    PrismExercise *exercise;
    PrismMark *mark;
    unsigned number;
    gboolean has_hint, is_scored, is_over;
    unsigned tried, right;
};

G_DEFINE_FINAL_TYPE(PrismPracticePage, prism_practice_page, ADW_TYPE_BIN)

static PrismScene *lay_out_outline(const PrismLook *look, double width, gpointer data)
{
    const PrismPracticePage *self = data;
    if (!self->exercise)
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
    const PrismMark *mark = ((PrismPracticePage *)data)->mark;
    if (!mark || !mark->attempt)
        return NULL;
    return prism_card_layout(&(PrismCard){mark->attempt, PRISM_DETAIL_BITS, width, .fills = true}, look);
}

static PrismScene *lay_out_solution(const PrismLook *look, double width, gpointer data)
{
    const PrismPracticePage *self = data;
    if (!self->is_over)
        return NULL;
    return prism_card_layout(&(PrismCard){self->exercise->solution, PRISM_DETAIL_REASONS, width, .fills = true}, look);
}

static void show_feedback(PrismPracticePage *self)
{
    static const char *const styles[] = {
        [PRISM_MARK_RIGHT] = "right", [PRISM_MARK_WRONG] = "wrong", [PRISM_MARK_UNREADABLE] = "unreadable"};
    const PrismMark *mark = self->mark;
    gtk_widget_set_visible(GTK_WIDGET(self->feedback), mark != NULL);
    gtk_widget_set_visible(self->attempt_box, mark && mark->attempt && mark->verdict == PRISM_MARK_WRONG);
    gtk_label_set_text(self->feedback, mark ? mark->message : "");
    gtk_widget_set_css_classes(GTK_WIDGET(self->feedback),
                               (const char *[]){"remark", mark ? styles[mark->verdict] : NULL, NULL});

    g_autofree char *score = g_strdup_printf(_("Right at the first try: %u of %u"), self->right, self->tried);
    gtk_label_set_text(self->score, self->tried ? score : "");
}

static void update(PrismPracticePage *self)
{
    const PrismExercise *exercise = self->exercise;
    gboolean fills_in = exercise->kind == PRISM_EXERCISE_FILL;
    g_autofree char *heading = g_strdup_printf(_("Exercise %u"), self->number + 1);
    gtk_label_set_text(self->heading, heading);
    gtk_label_set_text(self->prompt, exercise->prompt);
    gtk_label_set_text(self->question, fills_in ? exercise->solution->text : exercise->question);
    gtk_label_set_text(self->hint, exercise->hint);
    gtk_entry_set_placeholder_text(self->answer,
                                   exercise->kind == PRISM_EXERCISE_DECODE ? _("An instruction") : _("Bytes in hex"));
    gtk_widget_set_visible(GTK_WIDGET(self->outline), fills_in || (self->has_hint && !self->is_over));
    gtk_widget_set_visible(GTK_WIDGET(self->hint), self->has_hint && !self->is_over);
    gtk_widget_set_visible(self->solution_box, self->is_over);
    gtk_editable_set_editable(GTK_EDITABLE(self->answer), !self->is_over);
    gtk_widget_set_sensitive(self->check_answer, !self->is_over);
    gtk_widget_set_sensitive(self->give_hint, !self->is_over && !self->has_hint);
    gtk_widget_set_sensitive(self->give_up, !self->is_over);
    (self->is_over ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->next_exercise, "suggested-action");
    show_feedback(self);
    prism_figure_view_update(self->outline);
    prism_figure_view_update(self->attempt);
    prism_figure_view_update(self->solution);
}

static PrismPracticeOptions read_options(PrismPracticePage *self)
{
    return (PrismPracticeOptions){
        .seed = (uint32_t)gtk_spin_button_get_value(self->seed),
        .topic = gtk_drop_down_get_selected(self->topic),
        .level = gtk_drop_down_get_selected(self->level) + 1,
        .kind = gtk_drop_down_get_selected(self->task),
        .syntax = prism_session_get_syntax(self->session),
    };
}

static void set_exercise(PrismPracticePage *self, unsigned number)
{
    PrismPracticeOptions options = read_options(self);
    g_clear_pointer(&self->exercise, prism_exercise_free);
    g_clear_pointer(&self->mark, prism_mark_free);
    self->exercise = prism_exercise_new(&options, number);
    self->number = number;
    self->has_hint = self->is_scored = self->is_over = FALSE;
    gtk_editable_set_text(GTK_EDITABLE(self->answer), "");
    update(self);
}

static void start(PrismPracticePage *self)
{
    if (!self->exercise)
        set_exercise(self, 0);
}

static void restart(PrismPracticePage *self)
{
    if (!self->exercise)
        return;
    self->tried = self->right = 0;
    set_exercise(self, 0);
}

/* Only an exercise's first outcome counts. */
static void add_to_score(PrismPracticePage *self, gboolean is_right)
{
    self->tried += !self->is_scored;
    self->right += !self->is_scored && is_right;
    self->is_scored = TRUE;
}

/* The button that was pressed may have become insensitive, so the keyboard goes back to the answer. */
static void carry_on(PrismPracticePage *self)
{
    gtk_entry_grab_focus_without_selecting(self->answer);
    update(self);
}

static void check(PrismPracticePage *self)
{
    g_clear_pointer(&self->mark, prism_mark_free);
    self->mark = prism_exercise_mark(self->exercise, gtk_editable_get_text(GTK_EDITABLE(self->answer)));
    self->is_over = self->mark->verdict == PRISM_MARK_RIGHT;
    if (self->mark->verdict != PRISM_MARK_UNREADABLE)
        add_to_score(self, self->is_over);
    carry_on(self);
}

static void give_hint(PrismPracticePage *self)
{
    self->has_hint = TRUE;
    carry_on(self);
}

static void give_up(PrismPracticePage *self)
{
    self->is_over = TRUE;
    add_to_score(self, FALSE);
    carry_on(self);
}

static void next(PrismPracticePage *self)
{
    set_exercise(self, self->number + 1);
    gtk_widget_grab_focus(GTK_WIDGET(self->answer));
}

static void on_enter(PrismPracticePage *self)
{
    (self->is_over ? next : check)(self);
}

static void make_worksheet(PrismPracticePage *self)
{
    PrismPracticeOptions options = read_options(self);
    prism_worksheet_dialog_show_for(GTK_WIDGET(self), self->session, &options);
}

static gboolean focus_answer(GtkWidget *widget)
{
    return gtk_entry_grab_focus_without_selecting(PRISM_PRACTICE_PAGE(widget)->answer);
}

static void prism_practice_page_finalize(GObject *object)
{
    PrismPracticePage *self = PRISM_PRACTICE_PAGE(object);
    g_clear_pointer(&self->exercise, prism_exercise_free);
    g_clear_pointer(&self->mark, prism_mark_free);
    G_OBJECT_CLASS(prism_practice_page_parent_class)->finalize(object);
}

static void prism_practice_page_class_init(PrismPracticePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = prism_practice_page_finalize;
    GTK_WIDGET_CLASS(klass)->grab_focus = focus_answer;
    prism_class_observe_session(klass, PrismPracticePage, NULL);
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/practice-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, topic);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, level);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, task);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, seed);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, heading);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, score);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, prompt);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, question);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, hint);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, feedback);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, answer);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, check_answer);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, give_hint);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, give_up);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, next_exercise);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, attempt_box);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, solution_box);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, outline);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, attempt);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, solution);
    gtk_widget_class_bind_template_callback(widget_class, start);
    gtk_widget_class_bind_template_callback(widget_class, restart);
    gtk_widget_class_bind_template_callback(widget_class, check);
    gtk_widget_class_bind_template_callback(widget_class, give_hint);
    gtk_widget_class_bind_template_callback(widget_class, give_up);
    gtk_widget_class_bind_template_callback(widget_class, next);
    gtk_widget_class_bind_template_callback(widget_class, on_enter);
    gtk_widget_class_bind_template_callback(widget_class, make_worksheet);
}

static void prism_practice_page_init(PrismPracticePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) topics = gtk_string_list_new(NULL);
    for (PrismTopic topic = 0; topic < PRISM_TOPIC_COUNT; topic++)
        gtk_string_list_append(topics, prism_topic_title(topic));
    gtk_drop_down_set_model(self->topic, G_LIST_MODEL(topics));
    prism_figure_view_set_layout(self->outline, lay_out_outline, self);
    prism_figure_view_set_layout(self->attempt, lay_out_attempt, self);
    prism_figure_view_set_layout(self->solution, lay_out_solution, self);
}
