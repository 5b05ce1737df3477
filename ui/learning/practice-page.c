#include "learning/practice-page.h"

#include "export/export.h"
#include "learning/study/standing.h"
#include "learning/study/study.h"
#include "learning/tasks/exercise-view.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

#define SETTINGS "practice"

struct _PrismPracticePage {
    AdwBin parent_instance;
    GtkDropDown *topic, *level, *task;
    GtkSpinButton *seed;
    GtkCheckButton *reviews;
    GtkLabel *heading, *score, *review_note;
    GtkWidget *next_exercise;
    PrismExerciseView *view;

    PrismSession *session;
    PrismProgress *progress; /* NULL until the settings are as it has them */
    char *series;            /* its group for those settings */
    PrismExercise *exercise;
    unsigned number;
    gboolean is_scored;
};

G_DEFINE_FINAL_TYPE(PrismPracticePage, prism_practice_page, ADW_TYPE_BIN)

static PrismPracticeOptions read_options(PrismPracticePage *self)
{
    return (PrismPracticeOptions){
        .seed = (uint32_t)gtk_spin_button_get_value(self->seed),
        .topic = gtk_drop_down_get_selected(self->topic),
        .level = gtk_drop_down_get_selected(self->level) + 1,
        .kind = gtk_drop_down_get_selected(self->task),
        .syntax = prism_session_get_syntax(self->session),
        .y86_dialect = prism_session_get_program(self->session)->dialect,
    };
}

static void show_score(PrismPracticePage *self, gboolean is_over)
{
    unsigned tried = prism_progress_get_number(self->progress, self->series, "tried");
    g_autofree char *score = g_strdup_printf(_("Right at the first try: %u of %u"),
                                             prism_progress_get_number(self->progress, self->series, "right"), tried);
    gtk_label_set_text(self->score, tried ? score : "");
    (is_over ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->next_exercise, "suggested-action");
}

static void set_exercise(PrismPracticePage *self, unsigned number)
{
    PrismPracticeOptions options = read_options(self);
    PrismReview review =
        gtk_check_button_get_active(self->reviews) ? prism_standing_review(self->progress) : (PrismReview){0};
    PrismSkill skill = PRISM_SKILL_NONE;
    G_GNUC_UNUSED g_autoptr(PrismExercise) former = self->exercise;
    self->exercise = prism_review_choose(&review, &options, number, &skill);
    self->number = number;
    self->is_scored = FALSE;
    prism_progress_set_number(self->progress, self->series, "next", number);

    g_autofree char *heading = g_strdup_printf(_("Exercise %u"), number + 1);
    g_autofree char *note =
        skill == PRISM_SKILL_NONE ? NULL : g_strdup_printf(_("This went wrong before: %s"), prism_skill_title(skill));
    gtk_label_set_text(self->heading, heading);
    gtk_label_set_text(self->review_note, note ? note : "");
    gtk_widget_set_visible(GTK_WIDGET(self->review_note), note != NULL);
    prism_exercise_view_show(self->view, self->exercise, NULL);
    show_score(self, FALSE);
}

/* Each series goes on where it was left. */
static void restart(PrismPracticePage *self)
{
    if (!self->progress)
        return;
    PrismPracticeOptions options = read_options(self);
    g_autofree char *seed = g_strdup_printf("%u", options.seed);
    const char *topic = prism_topic_id(options.topic), *kind = prism_exercise_kind_names[options.kind];
    prism_progress_set(self->progress, SETTINGS, "topic", topic);
    prism_progress_set(self->progress, SETTINGS, "kind", kind);
    prism_progress_set(self->progress, SETTINGS, "seed", seed);
    prism_progress_set_number(self->progress, SETTINGS, "level", options.level);
    prism_progress_set_number(self->progress, SETTINGS, "ignores-mistakes",
                              !gtk_check_button_get_active(self->reviews));
    g_free(self->series);
    self->series = g_strdup_printf(SETTINGS "/%s/%u/%s/%s", topic, options.level, kind, seed);
    set_exercise(self, prism_progress_get_number(self->progress, self->series, "next"));
}

static void add(PrismPracticePage *self, const char *name, unsigned amount)
{
    prism_progress_set_number(self->progress, self->series, name,
                              prism_progress_get_number(self->progress, self->series, name) + amount);
}

/* Only an exercise's first outcome counts. */
static void add_to_score(PrismPracticePage *self, gboolean is_right)
{
    add(self, "tried", !self->is_scored);
    add(self, "right", !self->is_scored && is_right);
    prism_progress_set_number(self->progress, self->series, "next", self->number + 1);
    self->is_scored = TRUE;
}

static void on_marked(PrismPracticePage *self, const PrismMark *mark)
{
    if (!self->is_scored)
        prism_standing_note_first_try(self->progress, self->exercise, mark);
    add_to_score(self, mark->verdict == PRISM_MARK_RIGHT);
    show_score(self, mark->verdict == PRISM_MARK_RIGHT);
}

static void on_given_up(PrismPracticePage *self)
{
    add_to_score(self, FALSE);
    show_score(self, TRUE);
}

static gboolean focus_answer(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PRISM_PRACTICE_PAGE(widget)->view));
}

static void next(PrismPracticePage *self)
{
    set_exercise(self, self->number + 1);
    focus_answer(GTK_WIDGET(self));
}

static void make_worksheet(PrismPracticePage *self)
{
    PrismPracticeOptions options = read_options(self);
    prism_worksheet_dialog_show(GTK_WIDGET(self), self->session, NULL, &options);
}

static void observe(PrismPracticePage *self)
{
    PrismProgress *progress = prism_study_get_progress(prism_session_get_study(self->session));
    for (PrismTopic topic = 0; topic < PRISM_TOPIC_COUNT; topic++)
        if (g_strcmp0(prism_topic_id(topic), prism_progress_get(progress, SETTINGS, "topic")) == 0)
            gtk_drop_down_set_selected(self->topic, topic);
    for (unsigned kind = 0; prism_exercise_kind_names[kind]; kind++)
        if (g_strcmp0(prism_exercise_kind_names[kind], prism_progress_get(progress, SETTINGS, "kind")) == 0)
            gtk_drop_down_set_selected(self->task, kind);
    unsigned level = prism_progress_get_number(progress, SETTINGS, "level");
    gtk_drop_down_set_selected(self->level, CLAMP(level, 1, PRISM_MAX_LEVEL) - 1);
    if (prism_progress_get(progress, SETTINGS, "seed"))
        gtk_spin_button_set_value(self->seed, prism_progress_get_number(progress, SETTINGS, "seed"));
    gtk_check_button_set_active(self->reviews, !prism_progress_get_number(progress, SETTINGS, "ignores-mistakes"));
    self->progress = progress;
    restart(self);
}

/* A dropdown loses its selection as it goes. */
static void dispose(GObject *object)
{
    PRISM_PRACTICE_PAGE(object)->progress = NULL;
    G_OBJECT_CLASS(prism_practice_page_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_PRACTICE_PAGE(object)->exercise, prism_exercise_free);
    g_free(PRISM_PRACTICE_PAGE(object)->series);
    G_OBJECT_CLASS(prism_practice_page_parent_class)->finalize(object);
}

static void prism_practice_page_class_init(PrismPracticePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->grab_focus = focus_answer;
    prism_class_observe_session(klass, PrismPracticePage, observe);
    g_type_ensure(PRISM_TYPE_EXERCISE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/practice-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, topic);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, level);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, task);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, seed);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, reviews);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, heading);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, score);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, review_note);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, next_exercise);
    gtk_widget_class_bind_template_child(widget_class, PrismPracticePage, view);
    gtk_widget_class_bind_template_callback(widget_class, restart);
    gtk_widget_class_bind_template_callback(widget_class, on_marked);
    gtk_widget_class_bind_template_callback(widget_class, on_given_up);
    gtk_widget_class_bind_template_callback(widget_class, next);
    gtk_widget_class_bind_template_callback(widget_class, make_worksheet);
}

static void prism_practice_page_init(PrismPracticePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) topics = gtk_string_list_new(NULL);
    for (PrismTopic topic = 0; topic < PRISM_TOPIC_COUNT; topic++)
        gtk_string_list_append(topics, prism_topic_title(topic));
    gtk_drop_down_set_model(self->topic, G_LIST_MODEL(topics));
    prism_exercise_view_add_button(self->view, self->next_exercise);
}
