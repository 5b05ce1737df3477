#include "window/accessible-names.h"

#include <adwaita.h>

static GList *append_labels(GList *labels, GtkWidget *widget)
{
    if (GTK_IS_EDITABLE(widget))
        return labels;
    /* A dropdown keeps its “(None)” on a page of a stack. */
    if (GTK_IS_LABEL(widget) && !GTK_IS_STACK(gtk_widget_get_parent(widget)))
        return g_list_append(labels, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        labels = append_labels(labels, child);
    return labels;
}

/* A screen reader keeps a name until told of another, and GTK tells only when the widget's own label changes. */
static void tell_of_name(GtkAccessible *widget)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, "", -1);
    gtk_accessible_reset_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL);
}

/* By a relation, so that the name follows the labels' texts. */
static void name_after_labels(GtkWidget *widget, GList *captions)
{
    GList *labels = append_labels(captions, widget);
    if (!labels)
        return;
    for (GList *link = labels; link; link = link->next) {
        g_signal_handlers_disconnect_by_func(link->data, tell_of_name, widget);
        g_signal_connect_object(link->data, "notify::label", G_CALLBACK(tell_of_name), widget, G_CONNECT_SWAPPED);
    }
    GtkAccessibleRelation relation = GTK_ACCESSIBLE_RELATION_LABELLED_BY;
    g_auto(GValue) value = G_VALUE_INIT;
    gtk_accessible_relation_init_value(relation, &value);
    g_value_set_pointer(&value, labels);
    gtk_accessible_update_relation_value(GTK_ACCESSIBLE(widget), 1, &relation, &value);
    tell_of_name(GTK_ACCESSIBLE(widget));
}

static GList *captions_of(GtkWidget *dropdown)
{
    GList *captions = gtk_widget_list_mnemonic_labels(dropdown);
    return captions ? captions : g_list_prepend(NULL, dropdown);
}

static void name_button(GtkWidget *button)
{
    GtkWidget *parent = gtk_widget_get_parent(button);
    if (GTK_IS_DROP_DOWN(parent)) {
        name_after_labels(button, captions_of(parent));
    } else if (!GTK_IS_MENU_BUTTON(parent)) {
        /* With a mnemonic, GTK says the label twice, once with its underscore. */
        if (!gtk_button_get_label(GTK_BUTTON(button)) || gtk_button_get_use_underline(GTK_BUTTON(button)))
            name_after_labels(button, NULL);
    } else if (ADW_IS_SPLIT_BUTTON(gtk_widget_get_parent(parent))) {
        gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       gtk_widget_get_tooltip_text(parent), -1);
    } else {
        name_after_labels(button,
                          gtk_menu_button_get_label(GTK_MENU_BUTTON(parent)) ? NULL : g_list_prepend(NULL, parent));
    }
}

static gboolean on_map(GSignalInvocationHint *hint, guint count, const GValue *arguments, gpointer data)
{
    GtkWidget *widget = g_value_get_object(arguments);
    GtkWidget *parent = gtk_widget_get_parent(widget);
    if (GTK_IS_BUTTON(widget) &&
        gtk_accessible_get_accessible_role(GTK_ACCESSIBLE(widget)) != GTK_ACCESSIBLE_ROLE_GRID_CELL)
        name_button(widget);
    else if (GTK_IS_LIST_VIEW(parent) || G_OBJECT_TYPE(widget) == GTK_TYPE_LIST_BOX_ROW ||
             (GTK_IS_CHECK_BUTTON(widget) && gtk_check_button_get_use_underline(GTK_CHECK_BUTTON(widget))))
        name_after_labels(widget, NULL);
    else if (GTK_IS_SEARCH_ENTRY(widget) && gtk_widget_get_ancestor(widget, GTK_TYPE_DROP_DOWN))
        name_after_labels(widget, captions_of(gtk_widget_get_ancestor(widget, GTK_TYPE_DROP_DOWN)));
    return TRUE;
}

void prism_names_install(void)
{
    /* A signal exists once its class does. */
    g_type_class_unref(g_type_class_ref(GTK_TYPE_WIDGET));
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_map, NULL, NULL);
}
