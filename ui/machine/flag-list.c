#include "machine/flag-list.h"

#include "machine/value-row.h"
#include "model/observer.h"
#include "state/flags.h"

#include <glib/gi18n-lib.h>

struct _PrismFlagList {
    AdwBin parent;
    PrismSession *session;
    GtkLabel *setter;
    GtkListBox *list;
    GtkToggleButton *minor;
};

G_DEFINE_FINAL_TYPE(PrismFlagList, prism_flag_list, ADW_TYPE_BIN)

static void show_flag(PrismFlagList *self, unsigned index, const PrismFlagReading *reading, const char *note,
                      bool tests)
{
    g_autofree char *styles = g_strconcat("flag", reading->is_set ? " set" : "", reading->changed ? " changed" : "",
                                          tests && !reading->is_tested ? " aside" : "", NULL);
    prism_value_rows_set(self->list, index,
                         &(PrismValueRowContent){.name = reading->name,
                                                 .value = reading->is_set ? "1" : "0",
                                                 .note = note,
                                                 .styles = styles,
                                                 .writer = reading->setter});
}

void prism_flag_list_show(PrismFlagList *self)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    const PrismHistory *history = prism_walk_get_history(walk);
    g_autoptr(GArray) readings = prism_flags_at(history, prism_walk_get_step(walk));
    const PrismFlagReading *all = (const PrismFlagReading *)readings->data;
    g_autofree char *setter = prism_flags_heading(history, readings);
    gtk_label_set_text(self->setter, setter);

    bool tests = false;
    for (unsigned i = 0; i < readings->len; i++)
        tests |= all[i].is_tested;
    g_autoptr(GString) minor = g_string_new(NULL);
    unsigned count = 0;
    for (unsigned i = 0; i < readings->len; i++) {
        if (all[i].is_minor)
            g_string_append_printf(minor, "%s%s %d", minor->len ? "   " : "", all[i].name, all[i].is_set);
        g_autofree char *note = prism_flags_note(history, readings, i);
        if (!all[i].is_minor || gtk_toggle_button_get_active(self->minor))
            show_flag(self, count++, &all[i], note, tests);
    }
    prism_value_rows_cut(self->list, count);
    gtk_button_set_label(GTK_BUTTON(self->minor), minor->str);
    gtk_widget_set_visible(GTK_WIDGET(self->minor), minor->len > 0);
}

static void refresh(PrismFlagList *self)
{
    prism_flag_list_show(self);
}

static void on_activated(PrismFlagList *self, PrismValueRow *row)
{
    prism_go_to_writer(self->session, prism_value_row_get_writer(row));
}

static void prism_flag_list_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_FLAG_LIST);
    G_OBJECT_CLASS(prism_flag_list_parent_class)->dispose(object);
}

static void prism_flag_list_class_init(PrismFlagListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = prism_flag_list_dispose;
    prism_class_observe_session(klass, PrismFlagList, NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/flag-list.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismFlagList, setter);
    gtk_widget_class_bind_template_child(widget_class, PrismFlagList, list);
    gtk_widget_class_bind_template_child(widget_class, PrismFlagList, minor);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void prism_flag_list_init(PrismFlagList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
