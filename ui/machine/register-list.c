#include "machine/register-list.h"

#include "machine/value-row.h"
#include "model/observer.h"
#include "state/register-views.h"

#include <glib/gi18n-lib.h>

struct _PrismRegisterList {
    AdwBin parent;
    PrismSession *session;
    GtkDropDown *radix;
    GtkListBox *list;
    GtkWidget *footer;
    GtkLabel *rest;
    GtkToggleButton *show_all;
    bool is_filling;
};

G_DEFINE_FINAL_TYPE(PrismRegisterList, prism_register_list, ADW_TYPE_BIN)

void prism_register_list_show(PrismRegisterList *self)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    PrismRadix radix = gtk_drop_down_get_selected(self->radix);
    g_autoptr(GArray) readings = prism_registers_at(prism_walk_get_history(walk), prism_walk_get_step(walk), radix);
    bool shows_all = gtk_toggle_button_get_active(self->show_all);
    GtkListBoxRow *selected = gtk_list_box_get_selected_row(self->list);
    int chosen = selected ? gtk_list_box_row_get_index(selected) : -1;
    int count = 0;
    bool has_unused = false;
    self->is_filling = true;
    for (unsigned i = 0; i < readings->len; i++) {
        const PrismRegisterView *reading = &g_array_index(readings, PrismRegisterView, i);
        has_unused |= !reading->is_used;
        if (!reading->is_used && !shows_all)
            continue;
        g_autofree char *name = g_strdup_printf("%-4s", reading->name);
        PrismValueRowContent content = {
            .name = name,
            .value = reading->digits,
            .dims_zeros = !reading->is_wide && (radix == PRISM_RADIX_HEX || radix == PRISM_RADIX_BINARY),
            .note = reading->note,
            .parts = count == chosen ? reading->parts : NULL,
            .styles = reading->changed ? "register changed" : "register",
            .writer = PRISM_NEVER, /* it is looked for only when it is wanted */
            .key = reading->reg,
        };
        prism_value_rows_set(self->list, count++, &content);
    }
    prism_value_rows_cut(self->list, count);
    self->is_filling = false;
    gtk_label_set_text(self->rest, shows_all ? "" : _("This program uses no other register."));
    gtk_widget_set_visible(self->footer, has_unused);
}

static void refresh(PrismRegisterList *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !self->is_filling)
        prism_register_list_show(self);
}

static void on_activated(PrismRegisterList *self, PrismValueRow *row)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    prism_go_to_writer(self->session, prism_register_writer(prism_walk_get_history(walk), prism_walk_get_step(walk),
                                                            prism_value_row_get_key(row)));
}

static void prism_register_list_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_REGISTER_LIST);
    G_OBJECT_CLASS(prism_register_list_parent_class)->dispose(object);
}

static void prism_register_list_class_init(PrismRegisterListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = prism_register_list_dispose;
    prism_class_observe_session(klass, PrismRegisterList, NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/register-list.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismRegisterList, radix);
    gtk_widget_class_bind_template_child(widget_class, PrismRegisterList, list);
    gtk_widget_class_bind_template_child(widget_class, PrismRegisterList, footer);
    gtk_widget_class_bind_template_child(widget_class, PrismRegisterList, rest);
    gtk_widget_class_bind_template_child(widget_class, PrismRegisterList, show_all);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void prism_register_list_init(PrismRegisterList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
