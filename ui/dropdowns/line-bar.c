#include "dropdowns/line-bar.h"

#include "builder/line.h"
#include "model/edits.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

struct _PrismLineBar {
    GtkBox parent;
    GtkLabel *number;
    GtkWidget *fold, *line_label, *up, *down, *delete, *add;
    PrismSession *session;
    int line; /* whose label the entry holds */
    gboolean is_edited;
};

G_DEFINE_FINAL_TYPE(PrismLineBar, prism_line_bar, GTK_TYPE_BOX)

static int current_line(PrismLineBar *self)
{
    return prism_session_get_current_line(self->session);
}

static char *typed_name(PrismLineBar *self)
{
    char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->line_label))));
    if (g_str_has_suffix(name, ":"))
        name[strlen(name) - 1] = '\0';
    return name;
}

static void on_label_changed(PrismLineBar *self)
{
    g_autofree char *name = typed_name(self);
    const char *objection = prism_label_objection(prism_session_get_program(self->session), self->line, name);
    self->is_edited = TRUE;
    (objection ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->line_label, "error");
    gtk_widget_set_tooltip_text(self->line_label,
                                objection ? objection : _("A name for this line, so that a jump or call can go to it"));
}

/* Not at each key, since half a name may be another line's, and would take over its uses. */
static void apply_label(PrismLineBar *self)
{
    if (!self->is_edited || !self->session)
        return;
    g_autofree char *name = typed_name(self);
    const char *objection = prism_label_objection(prism_session_get_program(self->session), self->line, name);
    self->is_edited = FALSE;
    if (objection)
        prism_session_announce(self->session, objection);
    else
        prism_session_set_label(self->session, self->line, name);
}

/* GTK would leave the keys nowhere when the button that has them is disabled. */
static void enable(PrismLineBar *self, GtkWidget *button, gboolean is_possible)
{
    if (!is_possible && gtk_widget_is_focus(button))
        gtk_widget_grab_focus(self->fold);
    gtk_widget_set_sensitive(button, is_possible);
}

static void on_line_changed(PrismLineBar *self)
{
    self->line = current_line(self);
    g_autofree char *number = prism_session_dup_position(self->session);
    g_autofree char *name = prism_session_dup_label(self->session, self->line);
    const PrismProgram *program = prism_session_get_program(self->session);
    gtk_label_set_text(self->number, number);
    if (!g_str_equal(name ? name : "", gtk_editable_get_text(GTK_EDITABLE(self->line_label))))
        gtk_editable_set_text(GTK_EDITABLE(self->line_label), name ? name : "");
    self->is_edited = FALSE;
    gboolean is_own = self->line < (int)program->line_count;
    gtk_widget_set_sensitive(self->line_label, is_own && !program->is_records);
    enable(self, self->add, is_own && prism_is_buildable(program));
    enable(self, self->delete, is_own);
    enable(self, self->up, is_own && self->line > 0);
    enable(self, self->down, self->line + 1 < prism_session_get_line_count(self->session));
}

static void move_up(PrismLineBar *self)
{
    apply_label(self);
    prism_session_move_line(self->session, current_line(self), -1);
}

static void move_down(PrismLineBar *self)
{
    apply_label(self);
    prism_session_move_line(self->session, current_line(self), 1);
}

static void delete_line(PrismLineBar *self)
{
    prism_session_delete_line(self->session, current_line(self));
}

static void add_below(PrismLineBar *self)
{
    apply_label(self);
    prism_session_insert_below(self->session, current_line(self), "nop");
}

static void dispose(GObject *object)
{
    PRISM_LINE_BAR(object)->session = NULL; /* the focus leaves the entry as that goes */
    G_OBJECT_CLASS(prism_line_bar_parent_class)->dispose(object);
}

static void observe(PrismLineBar *self)
{
    g_signal_connect_object(self->session, "line-changed", G_CALLBACK(on_line_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "finish-typing", G_CALLBACK(apply_label), self, G_CONNECT_SWAPPED);
    on_line_changed(self);
}

static void prism_line_bar_class_init(PrismLineBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    prism_class_observe_session(class, PrismLineBar, observe);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/line-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismLineBar, fold);
    gtk_widget_class_bind_template_child(widget_class, PrismLineBar, number);
    gtk_widget_class_bind_template_child(widget_class, PrismLineBar, line_label);
    gtk_widget_class_bind_template_child(widget_class, PrismLineBar, up);
    gtk_widget_class_bind_template_child(widget_class, PrismLineBar, down);
    gtk_widget_class_bind_template_child(widget_class, PrismLineBar, add);
    gtk_widget_class_bind_template_child(widget_class, PrismLineBar, delete);
    gtk_widget_class_bind_template_callback(widget_class, on_label_changed);
    gtk_widget_class_bind_template_callback(widget_class, apply_label);
    gtk_widget_class_bind_template_callback(widget_class, move_up);
    gtk_widget_class_bind_template_callback(widget_class, move_down);
    gtk_widget_class_bind_template_callback(widget_class, delete_line);
    gtk_widget_class_bind_template_callback(widget_class, add_below);
}

GtkWidget *prism_line_bar_get_fold(PrismLineBar *self)
{
    return self->fold;
}

static void prism_line_bar_init(PrismLineBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
