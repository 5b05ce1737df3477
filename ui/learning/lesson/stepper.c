#include "learning/lesson/stepper.h"

#include "learning/study/study.h"
#include "model/observer.h"
#include "model/walk.h"

#include <glib/gi18n-lib.h>

struct _PrismStepper {
    GtkBox parent;
    GtkLabel *counter;
    GtkWidget *restore;
    PrismSession *session;
};

G_DEFINE_FINAL_TYPE(PrismStepper, prism_stepper, GTK_TYPE_BOX)

static void update(PrismStepper *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    PrismWalk *walk = prism_session_get_walk(self->session);
    g_autofree char *counter = prism_walk_has_begun(walk) ? g_strdup_printf("%'u / %'u", prism_walk_get_step(walk),
                                                                            prism_walk_get_history(walk)->last)
                                                          : NULL;
    gtk_label_set_text(self->counter, counter ? counter : "");
    gtk_widget_set_sensitive(self->restore, prism_study_is_edited(prism_session_get_study(self->session)));
}

static void restore(PrismStepper *self)
{
    gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_BACKWARD);
    prism_study_restore_program(prism_session_get_study(self->session));
    prism_session_announce(self->session, _("The lesson’s program is back. Undo brings yours back."));
}

static void observe(PrismStepper *self)
{
    g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
    g_signal_connect_object(self->session, "program-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_session_get_study(self->session), "lesson-changed", G_CALLBACK(update), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_session_get_walk(self->session), "changed", G_CALLBACK(update), self,
                            G_CONNECT_SWAPPED);
}

static void prism_stepper_class_init(PrismStepperClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    prism_class_observe_session(klass, PrismStepper, observe);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/stepper.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismStepper, counter);
    gtk_widget_class_bind_template_child(widget_class, PrismStepper, restore);
    gtk_widget_class_bind_template_callback(widget_class, restore);
}

static void prism_stepper_init(PrismStepper *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
