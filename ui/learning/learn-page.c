#include "learning/learn-page.h"

#include "learning/contents.h"
#include "learning/glossary.h"
#include "learning/lesson/lesson-view.h"
#include "learning/practice-page.h"
#include "model/observer.h"

struct _PrismLearnPage {
    GtkBox parent;
    GtkToggleButton *show_contents, *show_lesson, *show_practice, *show_glossary;
    GtkWidget *arrows, *previous_lesson, *next_lesson;
    GtkStack *views;

    PrismSession *session;
    PrismStudy *study;
    GtkToggleButton *tabs[PRISM_STUDY_VIEW_COUNT];
    GtkWidget *made[PRISM_STUDY_VIEW_COUNT]; /* each when it is first shown */
};

G_DEFINE_FINAL_TYPE(PrismLearnPage, prism_learn_page, GTK_TYPE_BOX)

static GType type_of(PrismStudyView view)
{
    switch (view) {
    case PRISM_STUDY_LESSON: return PRISM_TYPE_LESSON_VIEW;
    case PRISM_STUDY_PRACTICE: return PRISM_TYPE_PRACTICE_PAGE;
    case PRISM_STUDY_GLOSSARY: return PRISM_TYPE_GLOSSARY;
    default: return PRISM_TYPE_CONTENTS;
    }
}

static const PrismLesson *neighbour(PrismLearnPage *self, GtkWidget *arrow)
{
    const PrismLesson *lesson = prism_study_get_lesson(self->study);
    int offset = arrow == self->next_lesson ? 1 : -1;
    return lesson ? prism_shelf_find(prism_study_get_shelf(self->study), lesson->id, offset) : NULL;
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(gtk_stack_get_visible_child(PRISM_LEARN_PAGE(widget)->views));
}

static void update(PrismLearnPage *self)
{
    PrismStudyView view = prism_study_get_view(self->study);
    gboolean has_keys = gtk_widget_get_focus_child(GTK_WIDGET(self)) != NULL;
    if (!self->made[view]) {
        self->made[view] = g_object_new(type_of(view), "session", self->session, NULL);
        gtk_stack_add_child(self->views, self->made[view]);
    }
    gboolean turns = gtk_stack_get_visible_child(self->views) != self->made[view];
    gtk_stack_set_visible_child(self->views, self->made[view]);
    if (has_keys && (turns || gtk_widget_get_focus_child(GTK_WIDGET(self)) != GTK_WIDGET(self->views)))
        grab_focus(GTK_WIDGET(self));
    gtk_toggle_button_set_active(self->tabs[view], TRUE);
    gtk_widget_set_sensitive(GTK_WIDGET(self->show_lesson), prism_study_get_lesson(self->study) != NULL);
    gtk_widget_set_visible(self->arrows, view == PRISM_STUDY_LESSON);
    gtk_widget_set_sensitive(self->previous_lesson, neighbour(self, self->previous_lesson) != NULL);
    gtk_widget_set_sensitive(self->next_lesson, neighbour(self, self->next_lesson) != NULL);
}

static void on_tab_clicked(PrismLearnPage *self, GtkToggleButton *tab)
{
    for (PrismStudyView view = 0; view < PRISM_STUDY_VIEW_COUNT; view++)
        if (self->tabs[view] == tab)
            prism_study_set_view(self->study, view);
}

static void turn(PrismLearnPage *self, GtkWidget *arrow)
{
    if (neighbour(self, arrow))
        prism_study_request(self->study, neighbour(self, arrow));
}

static void look_up(GtkWidget *widget, const char *action, GVariant *id)
{
    PrismLearnPage *self = PRISM_LEARN_PAGE(widget);
    const PrismGlossaryEntry *entry = prism_study_find_term(self->study, g_variant_get_string(id, NULL));
    prism_study_set_view(self->study, PRISM_STUDY_GLOSSARY);
    prism_glossary_seek(PRISM_GLOSSARY(self->made[PRISM_STUDY_GLOSSARY]), entry ? entry->term : "");
}

static void observe(PrismLearnPage *self)
{
    self->study = prism_session_get_study(self->session);
    g_signal_connect_object(self->study, "view-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->study, "lesson-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_study_get_shelf(self->study), "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
}

static void prism_learn_page_class_init(PrismLearnPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->grab_focus = grab_focus;
    prism_class_observe_session(klass, PrismLearnPage, observe);
    gtk_widget_class_install_action(widget_class, "learn.look-up", "s", look_up);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/learn-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismLearnPage, show_contents);
    gtk_widget_class_bind_template_child(widget_class, PrismLearnPage, show_lesson);
    gtk_widget_class_bind_template_child(widget_class, PrismLearnPage, show_practice);
    gtk_widget_class_bind_template_child(widget_class, PrismLearnPage, show_glossary);
    gtk_widget_class_bind_template_child(widget_class, PrismLearnPage, arrows);
    gtk_widget_class_bind_template_child(widget_class, PrismLearnPage, previous_lesson);
    gtk_widget_class_bind_template_child(widget_class, PrismLearnPage, next_lesson);
    gtk_widget_class_bind_template_child(widget_class, PrismLearnPage, views);
    gtk_widget_class_bind_template_callback(widget_class, on_tab_clicked);
    gtk_widget_class_bind_template_callback(widget_class, turn);
}

static void prism_learn_page_init(PrismLearnPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->tabs[PRISM_STUDY_CONTENTS] = self->show_contents;
    self->tabs[PRISM_STUDY_LESSON] = self->show_lesson;
    self->tabs[PRISM_STUDY_PRACTICE] = self->show_practice;
    self->tabs[PRISM_STUDY_GLOSSARY] = self->show_glossary;
}
