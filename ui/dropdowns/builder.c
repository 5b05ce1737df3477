#include "dropdowns/builder.h"

#include "builder/line.h"
#include "dropdowns/control-view.h"
#include "dropdowns/line-bar.h"
#include "dropdowns/wrap-layout.h"
#include "model/edits.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

enum {
    CONTROL_GAP = 6,
    GROUP_GAP = 14,
    ROW_GAP = 8
};

/* What comes and goes with a choice stands last, so that it pushes nothing aside. */
enum {
    MNEMONIC_GROUP,
    FIRST_OPERAND_GROUP,
    OPTIONS_GROUP = FIRST_OPERAND_GROUP + PRISM_MAX_OPERANDS,
    ZEROING_GROUP,
    FIRST_ADDRESS_GROUP,
    GROUP_COUNT = FIRST_ADDRESS_GROUP + PRISM_MAX_OPERANDS
};

struct _PrismBuilder {
    GtkBox parent;
    PrismLineBar *line_bar;
    GtkWidget *body, *flow, *not_buildable;
    PrismSession *session;
    PrismRecipe *recipe;
    int line;
    gboolean is_writing;

    GtkWidget *groups[GROUP_COUNT];
    /* A control is made when it is first needed. */
    PrismControlView *views[PRISM_MAX_OPERANDS][PRISM_CONTROL_COUNT];
};

G_DEFINE_FINAL_TYPE(PrismBuilder, prism_builder, GTK_TYPE_BOX)

static void write_line(PrismBuilder *self)
{
    g_autofree char *text = prism_recipe_text(self->recipe);
    self->is_writing = TRUE;
    prism_session_replace_statement(self->session, prism_session_get_current_line(self->session), text);
    self->is_writing = FALSE;
}

static void on_chosen(PrismBuilder *self, int value, PrismControlView *view)
{
    self->recipe->limit = prism_control_view_get_limit(view);
    prism_recipe_choose(self->recipe, prism_control_view_get_control(view), value);
    write_line(self);
}

static gboolean on_typed(PrismBuilder *self, const char *text, PrismControlView *view)
{
    gboolean is_good = prism_recipe_type(self->recipe, prism_control_view_get_control(view), text);
    if (is_good)
        write_line(self);
    return is_good;
}

static void on_entered(PrismBuilder *self, GtkEventController *controller)
{
    PrismControlView *view = PRISM_CONTROL_VIEW(gtk_event_controller_get_widget(controller));
    if (!self->recipe)
        return;
    PrismSubject subject = prism_recipe_subject(self->recipe, prism_control_view_get_control(view));
    PrismHighlight highlight = {subject.operand == PRISM_ANY ? -1 : subject.operand, subject.aspect, -1, -1};
    prism_session_set_highlight(self->session, subject.aspect ? highlight : PRISM_NO_HIGHLIGHT);
}

static void on_pointer_entered(PrismBuilder *self, double x, double y, GtkEventController *controller)
{
    on_entered(self, controller);
}

static void on_left(PrismBuilder *self)
{
    if (self->session)
        prism_session_set_highlight(self->session, PRISM_NO_HIGHLIGHT);
}

static void watch_pointer_and_focus(PrismBuilder *self, GtkWidget *view)
{
    GtkEventController *pointer = gtk_event_controller_motion_new();
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_object(pointer, "enter", G_CALLBACK(on_pointer_entered), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(pointer, "leave", G_CALLBACK(on_left), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(focus, "enter", G_CALLBACK(on_entered), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(focus, "leave", G_CALLBACK(on_left), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(view, pointer);
    gtk_widget_add_controller(view, focus);
}

static GtkWidget *group_of(PrismBuilder *self, PrismControl control)
{
    if (control.type >= PRISM_CONTROL_KIND)
        return self
            ->groups[(control.type < PRISM_CONTROL_BASE ? FIRST_OPERAND_GROUP : FIRST_ADDRESS_GROUP) + control.operand];
    if (control.type == PRISM_CONTROL_ZEROING)
        return self->groups[ZEROING_GROUP];
    return self->groups[control.type <= PRISM_CONTROL_OPERATION ? MNEMONIC_GROUP : OPTIONS_GROUP];
}

static PrismControlView *add_view(PrismBuilder *self, PrismControl control)
{
    PrismControlView *view = prism_control_view_new(control);
    GtkWidget *group = group_of(self, control);
    GtkWidget *previous = NULL;
    for (PrismControl other = {0, control.operand}; other.type < control.type; other.type++)
        if (self->views[other.operand][other.type] && group_of(self, other) == group)
            previous = GTK_WIDGET(self->views[other.operand][other.type]);
    gtk_widget_insert_after(GTK_WIDGET(view), group, previous);

    g_signal_connect_swapped(view, "chosen", G_CALLBACK(on_chosen), self);
    g_signal_connect_swapped(view, "typed", G_CALLBACK(on_typed), self);
    watch_pointer_and_focus(self, GTK_WIDGET(view));
    return self->views[control.operand][control.type] = view;
}

static void show_control(PrismBuilder *self, PrismControl control)
{
    PrismControlView *view = self->views[control.operand][control.type];
    gboolean is_wanted = self->recipe && prism_recipe_has_control(self->recipe, control);
    if (is_wanted) {
        view = view ? view : add_view(self, control);
        prism_control_view_update(view, self->recipe);
    }
    if (view)
        gtk_widget_set_visible(GTK_WIDGET(view), is_wanted);
}

static gboolean has_visible_child(GtkWidget *widget)
{
    GtkWidget *child = gtk_widget_get_first_child(widget);
    while (child && !gtk_widget_get_visible(child))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

/* A flipped bit can take controls away. The bits below must not then move from under the pointer. */
static void hold_height(PrismBuilder *self)
{
    int line = prism_session_get_current_line(self->session);
    gboolean is_from_elsewhere = line == self->line && !self->is_writing;
    gtk_widget_set_size_request(GTK_WIDGET(self), -1,
                                is_from_elsewhere ? gtk_widget_get_allocated_height(GTK_WIDGET(self)) : -1);
    self->line = line;
}

static void release_height(PrismBuilder *self)
{
    gtk_widget_set_size_request(GTK_WIDGET(self), -1, -1);
    self->line = -1;
}

static void on_line_changed(PrismBuilder *self)
{
    hold_height(self);
    PrismRecipe *read =
        prism_recipe_new(prism_session_get_program(self->session), prism_session_get_current_line(self->session));
    /* What was just written may not assemble yet, such as half a label's name. The controls then stay as they are. */
    if (self->is_writing && !(read && read->instruction.mnemonic)) {
        g_clear_pointer(&read, prism_recipe_free);
    } else {
        g_clear_pointer(&self->recipe, prism_recipe_free);
        self->recipe = read;
    }

    for (unsigned operand = 0; operand < PRISM_MAX_OPERANDS; operand++)
        for (PrismControlType type = 0; type < PRISM_CONTROL_COUNT; type++)
            show_control(self, (PrismControl){type, operand});
    for (size_t i = 0; i < G_N_ELEMENTS(self->groups); i++)
        gtk_widget_set_visible(self->groups[i], has_visible_child(self->groups[i]));
    gtk_widget_set_visible(self->flow, self->recipe != NULL);
    g_autofree char *refusal = prism_session_dup_refusal(self->session);
    gtk_label_set_text(GTK_LABEL(self->not_buildable),
                       refusal ? refusal
                               : _("The dropdowns build one instruction on a line. Change this line in the text."));
    gtk_widget_set_visible(self->not_buildable, self->recipe == NULL);
}

/* A long text is assembled on a thread. Until that ends, the controls show a line that may have moved. */
static void on_busy_changed(PrismBuilder *self)
{
    gtk_widget_set_can_target(GTK_WIDGET(self), !prism_session_get_busy(self->session));
}

static void on_highlight_changed(PrismBuilder *self)
{
    PrismHighlight highlight = prism_session_get_highlight(self->session);
    PrismAspect whole = highlight.operand < 0 ? PRISM_ASPECT_NONE : PRISM_ASPECT_OPERAND;
    PrismSubject pointed = {highlight.part < 0 ? (int)whole : highlight.part,
                            highlight.operand < 0 ? PRISM_ANY : highlight.operand};
    for (unsigned operand = 0; operand < PRISM_MAX_OPERANDS; operand++) {
        for (PrismControlType type = 0; type < PRISM_CONTROL_COUNT; type++) {
            gboolean is_lit =
                pointed.aspect && self->recipe &&
                prism_subject_covers(pointed, prism_recipe_subject(self->recipe, (PrismControl){type, operand}));
            if (self->views[operand][type])
                (is_lit ? gtk_widget_add_css_class
                        : gtk_widget_remove_css_class)(GTK_WIDGET(self->views[operand][type]), "lit");
        }
    }
}

static void dispose(GObject *object)
{
    PrismBuilder *self = PRISM_BUILDER(object);
    self->session = NULL; /* the pointer and the focus leave the controls as those go */
    g_clear_pointer(&self->recipe, prism_recipe_free);
    G_OBJECT_CLASS(prism_builder_parent_class)->dispose(object);
}

static void observe(PrismBuilder *self)
{
    g_signal_connect_object(self->body, "notify::visible", G_CALLBACK(release_height), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "line-changed", G_CALLBACK(on_line_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "highlight-changed", G_CALLBACK(on_highlight_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "notify::busy", G_CALLBACK(on_busy_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "loaded", G_CALLBACK(release_height), self, G_CONNECT_SWAPPED);
    on_line_changed(self);
}

static void prism_builder_class_init(PrismBuilderClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    prism_class_observe_session(class, PrismBuilder, observe);
    g_type_ensure(PRISM_TYPE_LINE_BAR);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), "/org/asmprism/AsmPrism/builder.ui");
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), PrismBuilder, line_bar);
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), PrismBuilder, body);
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), PrismBuilder, flow);
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), PrismBuilder, not_buildable);
}

static void prism_builder_init(PrismBuilder *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_object_bind_property(prism_line_bar_get_fold(self->line_bar), "active", self->body, "visible", G_BINDING_DEFAULT);
    gtk_widget_set_layout_manager(self->flow, prism_wrap_layout_new(GROUP_GAP, ROW_GAP));
    for (size_t i = 0; i < G_N_ELEMENTS(self->groups); i++) {
        self->groups[i] = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
        gtk_widget_set_layout_manager(self->groups[i], prism_wrap_layout_new(CONTROL_GAP, ROW_GAP));
        if (i >= FIRST_OPERAND_GROUP && i < OPTIONS_GROUP)
            gtk_widget_add_css_class(self->groups[i], "operand");
        if (i >= FIRST_ADDRESS_GROUP)
            gtk_widget_add_css_class(self->groups[i], "address");
        gtk_box_append(GTK_BOX(self->flow), self->groups[i]);
    }
}
