#include "dropdowns/mnemonic-picker.h"

#include "builder/search.h"
#include "effects/needs.h"

#include <glib/gi18n-lib.h>

struct _PrismMnemonicPicker {
    GtkPopover parent;
    GtkEditable *mnemonic_search;
    GtkWidget *family_pane, *list_pane, *nothing, *list;
    GtkListBox *families;
    GtkStack *results;
    GtkSingleSelection *selection;
    GtkStringList *names;
    GtkRange *limit;
    GtkLabel *limit_name;
    PrismMode mode;
};

G_DEFINE_FINAL_TYPE(PrismMnemonicPicker, prism_mnemonic_picker, GTK_TYPE_POPOVER)

static guint picked_signal;

static PrismMnemonic mnemonic_named(const char *name)
{
    return prism_mnemonic_find(name, strlen(name));
}

static void select_result(PrismMnemonicPicker *self, guint position)
{
    gtk_single_selection_set_selected(self->selection, position);
    gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", position);
}

PrismLevel prism_mnemonic_picker_get_limit(PrismMnemonicPicker *self)
{
    return (PrismLevel)gtk_range_get_value(self->limit);
}

static void show_limit(PrismMnemonicPicker *self, PrismLevel limit)
{
    const char *name = limit == PRISM_LEVEL_NONE ? C_("processor", "Any") : prism_level_name(limit);
    gtk_label_set_text(self->limit_name, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->limit), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, name, -1);
}

static void refill(PrismMnemonicPicker *self)
{
    PrismLevel limit = prism_mnemonic_picker_get_limit(self);
    show_limit(self, limit);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->families);
    const char *search = gtk_editable_get_text(self->mnemonic_search);
    int family = PRISM_FAMILY_EVERYDAY + (row ? gtk_list_box_row_get_index(row) : 0);
    g_autoptr(GArray) found = prism_find_mnemonics(search, family, self->mode, limit);
    g_autofree const char **names = g_new0(const char *, found->len + 1);
    guint shown = g_list_model_get_n_items(G_LIST_MODEL(self->names));
    gboolean is_same = shown == found->len;
    for (guint i = 0; i < found->len; i++) {
        names[i] = prism_mnemonics[g_array_index(found, uint16_t, i)].name;
        is_same = is_same && g_str_equal(names[i], gtk_string_list_get_string(self->names, i));
    }

    if (!is_same)
        gtk_string_list_splice(self->names, 0, shown, names);
    gtk_widget_set_sensitive(self->family_pane, !*search);
    gtk_stack_set_visible_child(self->results, found->len ? self->list_pane : self->nothing);
    if (found->len)
        select_result(self, 0);
}

static void pick(PrismMnemonicPicker *self, guint position)
{
    const char *name = gtk_string_list_get_string(self->names, position);
    if (!name)
        return;
    gtk_popover_popdown(GTK_POPOVER(self));
    g_signal_emit(self, picked_signal, 0, mnemonic_named(name));
}

static void pick_selected(PrismMnemonicPicker *self)
{
    pick(self, gtk_single_selection_get_selected(self->selection));
}

/* The arrow keys walk the results while the cursor stays in the search. */
static gboolean move_selection(PrismMnemonicPicker *self, guint key)
{
    if (key != GDK_KEY_Down && key != GDK_KEY_Up)
        return GDK_EVENT_PROPAGATE;
    guint position = gtk_single_selection_get_selected(self->selection) + (key == GDK_KEY_Down ? 1 : -1);
    if (position < g_list_model_get_n_items(G_LIST_MODEL(self->names)))
        select_result(self, position);
    return GDK_EVENT_STOP;
}

static void set_up_row(GtkSignalListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "width-chars", 9, NULL);
    GtkWidget *summary = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "width-chars", 38,
                                      "max-width-chars", 44, NULL);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_widget_add_css_class(name, "monospace");
    gtk_widget_add_css_class(summary, "note");
    gtk_box_append(GTK_BOX(row), name);
    gtk_box_append(GTK_BOX(row), summary);
    gtk_list_item_set_child(item, row);
}

static void bind_row(GtkSignalListItemFactory *factory, GtkListItem *item)
{
    const char *name = gtk_string_object_get_string(gtk_list_item_get_item(item));
    GtkWidget *row = gtk_list_item_get_child(item);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), name);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), prism_mnemonic_summary(mnemonic_named(name)));
}

void prism_mnemonic_picker_reset(PrismMnemonicPicker *self, PrismMode mode)
{
    self->mode = mode;
    gtk_range_set_range(self->limit, prism_mode_level(mode), PRISM_LEVEL_NONE);
    gtk_editable_set_text(self->mnemonic_search, "");
    gtk_list_box_select_row(self->families, gtk_list_box_get_row_at_index(self->families, 0));
    refill(self);
}

/* The list of families loses its selection as it goes. */
static void dispose(GObject *object)
{
    PrismMnemonicPicker *self = PRISM_MNEMONIC_PICKER(object);
    if (self->families)
        g_signal_handlers_disconnect_by_data(self->families, self);
    gtk_widget_dispose_template(GTK_WIDGET(self), PRISM_TYPE_MNEMONIC_PICKER);
    G_OBJECT_CLASS(prism_mnemonic_picker_parent_class)->dispose(object);
}

static void prism_mnemonic_picker_class_init(PrismMnemonicPickerClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    picked_signal = g_signal_new("picked", PRISM_TYPE_MNEMONIC_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_INT);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/mnemonic-picker.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, mnemonic_search);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, family_pane);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, list_pane);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, nothing);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, list);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, families);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, results);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, selection);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, names);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, limit);
    gtk_widget_class_bind_template_child(widget_class, PrismMnemonicPicker, limit_name);
    gtk_widget_class_bind_template_callback(widget_class, refill);
    gtk_widget_class_bind_template_callback(widget_class, pick);
    gtk_widget_class_bind_template_callback(widget_class, pick_selected);
    gtk_widget_class_bind_template_callback(widget_class, move_selection);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void prism_mnemonic_picker_init(PrismMnemonicPicker *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_adjustment_configure(gtk_range_get_adjustment(self->limit), PRISM_LEVEL_NONE, 0, PRISM_LEVEL_NONE, 1, 1, 0);
    for (int family = PRISM_FAMILY_EVERYDAY; family < PRISM_FAMILY_COUNT; family++) {
        const char *name = family == PRISM_FAMILY_EVERYDAY ? _("Everyday")
                           : family == PRISM_FAMILY_ALL    ? _("All")
                                                           : prism_family_name(family);
        gtk_list_box_append(self->families, g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "wrap", TRUE,
                                                         "width-chars", 18, "max-width-chars", 18, NULL));
    }
}
