#include "learning/glossary.h"
#include "learning/lessons-menu.h"
#include "learning/lessons.h"
#include "model/observer.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

struct _PrismLessonBar {
    AdwBin parent_instance;
    GtkWidget *offer;
    GtkWidget *steps;
    GtkLabel *place;
    GtkWidget *previous_lesson;
    GtkWidget *next_lesson;

    PrismSession *session;
    unsigned number;
};

G_DEFINE_FINAL_TYPE(PrismLessonBar, prism_lesson_bar, ADW_TYPE_BIN)

static void follow_document(PrismLessonBar *self)
{
    const char *title = prism_session_get_example_title(self->session);
    g_autoptr(GPtrArray) lessons = title ? prism_lessons_read() : NULL;
    for (unsigned i = 0; lessons && i < lessons->len; i++) {
        const PrismLesson *lesson = lessons->pdata[i];
        if (!g_str_equal(lesson->title, title))
            continue;
        g_autofree char *place = g_strdup_printf(_("Lesson %u of %u"), i + 1, lessons->len);
        self->number = i;
        gtk_label_set_text(self->place, place);
        gtk_widget_set_sensitive(self->previous_lesson, i > 0);
        gtk_widget_set_sensitive(self->next_lesson, i + 1 < lessons->len);
        gtk_widget_set_visible(self->offer, FALSE);
        gtk_widget_set_visible(self->steps, TRUE);
        gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
        return;
    }
    gtk_widget_set_visible(self->steps, FALSE);
    gtk_widget_set_visible(GTK_WIDGET(self), gtk_widget_get_visible(self->offer));
}

void prism_lesson_bar_offer_first(PrismLessonBar *self)
{
    gtk_widget_set_visible(self->offer, TRUE);
    follow_document(self);
}

static void decline(PrismLessonBar *self)
{
    gtk_widget_set_visible(self->offer, FALSE);
    follow_document(self);
}

static void open_first(PrismLessonBar *self)
{
    prism_lesson_open(self->session, 0);
}

static void open_previous(PrismLessonBar *self)
{
    prism_lesson_open(self->session, self->number - 1);
}

static void open_next(PrismLessonBar *self)
{
    prism_lesson_open(self->session, self->number + 1);
}

static void observe(PrismLessonBar *self)
{
    gtk_widget_set_visible(self->offer, FALSE);
    g_signal_connect_object(self->session, "notify::example-title", G_CALLBACK(follow_document), self,
                            G_CONNECT_SWAPPED);
    follow_document(self);
}

static void prism_lesson_bar_class_init(PrismLessonBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    prism_class_observe_session(klass, PrismLessonBar, observe);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/lesson-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismLessonBar, offer);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonBar, steps);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonBar, place);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonBar, previous_lesson);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonBar, next_lesson);
    gtk_widget_class_bind_template_callback(widget_class, decline);
    gtk_widget_class_bind_template_callback(widget_class, open_first);
    gtk_widget_class_bind_template_callback(widget_class, open_previous);
    gtk_widget_class_bind_template_callback(widget_class, open_next);
    gtk_widget_class_bind_template_callback(widget_class, prism_glossary_show);
}

static void prism_lesson_bar_init(PrismLessonBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
