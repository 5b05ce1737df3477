#include "machine/machine-page.h"

#include "machine/flag-list.h"
#include "machine/memory-list.h"
#include "machine/register-list.h"
#include "machine/story-card.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

struct _PrismMachinePage {
    AdwBin parent;
    PrismSession *session;
    GtkWidget *forwards_button;
    GtkWidget *slider;
    GtkAdjustment *position;
    GtkLabel *counter;
    AdwStatusPage *invitation;
    GtkWidget *record_button;
    GtkWidget *state;
    PrismStoryCard *story;
    GtkBox *processor;
    PrismRegisterList *registers;
    PrismFlagList *flags;
    PrismMemoryList *memory;
    GtkAdjustment *sideways;
    double width_of_columns; /* what they need side by side, while they stand one above the other; else 0 */
    bool is_placing;         /* the slider is being set from here */
};

G_DEFINE_FINAL_TYPE(PrismMachinePage, prism_machine_page, ADW_TYPE_BIN)

static void show_position(PrismMachinePage *self, unsigned step, unsigned last)
{
    g_autofree char *counter = g_strdup_printf(_("Step %'u of %'u"), step, last);
    g_autofree char *widest = g_strdup_printf(_("Step %'u of %'u"), last, last);
    gtk_label_set_text(self->counter, last ? counter : "");
    /* So that the slider keeps still, where there is room. */
    gtk_label_set_width_chars(self->counter, self->width_of_columns > 0 ? -1 : (int)g_utf8_strlen(widest, -1));
    self->is_placing = true;
    gtk_adjustment_configure(self->position, step, 0, last, 1, MAX(last / 20, 1), 0);
    self->is_placing = false;
    gtk_widget_set_child_visible(self->slider, last > 0);
}

static void show_invitation(PrismMachinePage *self, const PrismRunResult *result)
{
    bool is_too_long = result && result->trace;
    adw_status_page_set_description(
        self->invitation, is_too_long ? _("A plain run keeps only its first steps.")
                                      : _("Step through the program (F7) to see its registers, flags and stack."));
    gtk_widget_set_visible(self->record_button, is_too_long);
}

/* Only while it is in view, since a history takes time to make. */
static void show(PrismMachinePage *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    PrismWalk *walk = prism_session_get_walk(self->session);
    const PrismHistory *history = prism_walk_get_history(walk);
    unsigned step = prism_walk_get_step(walk);
    gtk_widget_set_visible(GTK_WIDGET(self->invitation), !history);
    gtk_widget_set_visible(self->state, history != NULL);
    show_position(self, step, history ? history->last : 0);
    if (!history) {
        show_invitation(self, prism_walk_get_result(walk));
        return;
    }
    (prism_walk_is_stale(walk) ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->state, "stale");
    prism_story_card_show(self->story, history, step);
    prism_register_list_show(self->registers);
    prism_flag_list_show(self->flags);
    prism_memory_list_show(self->memory);
}

static void on_slider_moved(PrismMachinePage *self)
{
    if (!self->is_placing && gtk_widget_get_mapped(self->slider))
        prism_walk_go_to(prism_session_get_walk(self->session),
                         (unsigned)(gtk_adjustment_get_value(self->position) + 0.5));
}

static bool is_presented(PrismMachinePage *self)
{
    return gtk_widget_has_css_class(gtk_widget_get_parent(GTK_WIDGET(self)), "presented");
}

static void place_in_grid(gpointer part, int row, int column, int columns)
{
    GtkLayoutManager *grid = gtk_widget_get_layout_manager(gtk_widget_get_parent(part));
    g_object_set(gtk_layout_manager_get_layout_child(grid, part), "row", row, "column", column, "column-span", columns,
                 NULL);
}

static bool has_wrong_columns(const PrismMachinePage *self)
{
    double width = gtk_adjustment_get_page_size(self->sideways);
    return self->width_of_columns > 0 ? width >= self->width_of_columns
                                      : width > 0 && gtk_adjustment_get_upper(self->sideways) > width;
}

static gboolean fit_columns(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    PrismMachinePage *self = PRISM_MACHINE_PAGE(widget);
    if (!has_wrong_columns(self))
        return G_SOURCE_REMOVE;
    bool stacks = self->width_of_columns == 0;
    self->width_of_columns = stacks ? gtk_adjustment_get_upper(self->sideways) : 0;
    place_in_grid(self->processor, 0, 0, stacks ? 7 : 3);
    place_in_grid(self->memory, stacks, stacks ? 0 : 3, stacks ? 7 : 4);
    g_object_set(self->processor, "margin-end", stacks ? 0 : 14, "margin-bottom", stacks ? 6 : 0, NULL);
    show(self);
    return G_SOURCE_REMOVE;
}

/* Where the two columns do not fit, memory goes below. Nothing may move while sizes are being given out. */
static void on_width_changed(PrismMachinePage *self)
{
    if (has_wrong_columns(self) && !is_presented(self))
        gtk_widget_add_tick_callback(GTK_WIDGET(self), fit_columns, NULL, NULL);
}

static void prism_machine_page_map(GtkWidget *widget)
{
    PrismMachinePage *self = PRISM_MACHINE_PAGE(widget);
    if (is_presented(self)) {
        place_in_grid(self->processor, 0, -3, 6);
        g_object_set(self->processor, "orientation", GTK_ORIENTATION_HORIZONTAL, "spacing", 14, "homogeneous", TRUE,
                     NULL);
    }
    GTK_WIDGET_CLASS(prism_machine_page_parent_class)->map(widget);
    show(self);
}

static gboolean prism_machine_page_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(PRISM_MACHINE_PAGE(widget)->forwards_button);
}

static void observe(PrismMachinePage *self)
{
    g_signal_connect_object(prism_session_get_walk(self->session), "changed", G_CALLBACK(show), self,
                            G_CONNECT_SWAPPED);
}

static void prism_machine_page_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_MACHINE_PAGE);
    G_OBJECT_CLASS(prism_machine_page_parent_class)->dispose(object);
}

static void prism_machine_page_class_init(PrismMachinePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = prism_machine_page_dispose;
    widget_class->map = prism_machine_page_map;
    widget_class->grab_focus = prism_machine_page_grab_focus;
    prism_class_observe_session(klass, PrismMachinePage, observe);
    g_type_ensure(PRISM_TYPE_FLAG_LIST);
    g_type_ensure(PRISM_TYPE_MEMORY_LIST);
    g_type_ensure(PRISM_TYPE_REGISTER_LIST);
    g_type_ensure(PRISM_TYPE_STORY_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/machine-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, forwards_button);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, slider);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, position);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, counter);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, invitation);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, record_button);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, state);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, story);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, processor);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, registers);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, flags);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, memory);
    gtk_widget_class_bind_template_child(widget_class, PrismMachinePage, sideways);
    gtk_widget_class_bind_template_callback(widget_class, on_slider_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_width_changed);
}

static void prism_machine_page_init(PrismMachinePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
