/* Finding widgets as a user would name them, and using them. */
#include "ui/support/harness.h"

typedef gboolean (*Test)(GtkWidget *widget, const char *text);

static GtkWidget *search(GtkWidget *widget, Test test, const char *text)
{
    if (!gtk_widget_get_visible(widget) || !gtk_widget_get_child_visible(widget))
        return NULL;
    if (test(widget, text))
        return widget;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *found = search(child, test, text);
        if (found)
            return found;
    }
    return NULL;
}

static GtkWidget *search_from(gpointer root, Test test, const char *text)
{
    if (root)
        return search(root, test, text);
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        GtkWidget *found = search(window, test, text);
        if (found)
            return found;
    }
    return NULL;
}

static gboolean has_id(GtkWidget *widget, const char *name)
{
    return g_str_equal(gtk_widget_get_name(widget), name) ||
           g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), name) == 0;
}

static gboolean has_label(GtkWidget *widget, const char *name)
{
    return GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), name);
}

static gboolean has_tooltip(GtkWidget *widget, const char *name)
{
    return g_strcmp0(gtk_widget_get_tooltip_text(widget), name) == 0;
}

static gboolean is_menu_item(GtkWidget *widget)
{
    return g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkModelButton");
}

static gboolean is_clickable(GtkWidget *widget)
{
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_LIST_BOX_ROW(widget) ||
           GTK_IS_EXPANDER(widget) || is_menu_item(widget) ||
           g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkListItemWidget");
}

/* A label stands for the control that it is in, or that it is the caption of. */
static GtkWidget *control_of(GtkWidget *label)
{
    GtkWidget *captioned = gtk_label_get_mnemonic_widget(GTK_LABEL(label));
    if (captioned)
        return captioned;
    for (GtkWidget *widget = label; widget && !GTK_IS_NATIVE(widget); widget = gtk_widget_get_parent(widget))
        if (is_clickable(widget))
            return widget;
    return NULL;
}

static gboolean labels_control(GtkWidget *widget, const char *name)
{
    return has_label(widget, name) && control_of(widget);
}

gpointer harness_lookup(gpointer root, const char *name)
{
    GtkWidget *found = search_from(root, has_id, name);
    if (found)
        return found;
    if ((found = search_from(root, labels_control, name)))
        return control_of(found);
    found = search_from(root, has_tooltip, name);
    return found ? found : search_from(root, has_label, name);
}

gpointer harness_find(gpointer root, const char *name)
{
    gint64 start = g_get_monotonic_time();
    while (!harness_lookup(root, name))
        harness_keep_waiting(start, name);
    return harness_lookup(root, name);
}

static GtkWidget *find_sensitive(gpointer root, const char *name)
{
    GtkWidget *widget = harness_find(root, name);
    if (!gtk_widget_is_sensitive(widget))
        g_error("“%s” is not sensitive", name);
    return widget;
}

void harness_click(gpointer root, const char *name)
{
    g_autoptr(GtkWidget) widget = g_object_ref(find_sensitive(root, name));
    /* Activating a button only clicks it after an animation. */
    if (GTK_IS_BUTTON(widget) || is_menu_item(widget))
        g_signal_emit_by_name(widget, "clicked");
    else if (GTK_IS_MENU_BUTTON(widget))
        gtk_menu_button_popup(GTK_MENU_BUTTON(widget));
    else if (!gtk_widget_activate(widget))
        g_error("“%s” is a %s, which cannot be clicked", name, G_OBJECT_TYPE_NAME(widget));
    harness_settle();
}

static gboolean is_text(GtkWidget *widget, const char *unused)
{
    return GTK_IS_TEXT(widget);
}

void harness_type(gpointer root, const char *name, const char *text)
{
    GtkWidget *found = search(find_sensitive(root, name), is_text, NULL);
    if (!found)
        g_error("“%s” is no entry", name);
    g_autoptr(GtkWidget) entry = g_object_ref(found);
    gtk_widget_grab_focus(entry);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
    g_signal_emit_by_name(entry, "activate");
    harness_settle();
}

void harness_choose(gpointer root, const char *name, const char *item)
{
    GtkDropDown *dropdown = GTK_DROP_DOWN(find_sensitive(root, name));
    /* Some fill their list only as it opens. */
    g_autoptr(GtkWidget) list = g_object_ref(gtk_widget_get_last_child(GTK_WIDGET(dropdown)));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(gtk_widget_get_first_child(GTK_WIDGET(dropdown))), TRUE);
    GListModel *items = gtk_drop_down_get_model(dropdown);
    for (guint i = 0; i < g_list_model_get_n_items(items); i++) {
        g_autoptr(GtkStringObject) string = g_list_model_get_item(items, i);
        if (g_str_equal(gtk_string_object_get_string(string), item)) {
            gtk_drop_down_set_selected(dropdown, i);
            gtk_popover_popdown(GTK_POPOVER(list));
            harness_settle();
            return;
        }
    }
    g_error("“%s” does not offer “%s”", name, item);
}

void harness_press(gpointer widget, guint key, GdkModifierType modifiers)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    gboolean is_taken = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers) && !is_taken; i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
            g_signal_emit_by_name(controller, "key-pressed", key, 0, modifiers, &is_taken);
    }
}

void harness_activate(gpointer widget, const char *detailed_action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_assert_true(g_action_parse_detailed_name(detailed_action, &name, &target, NULL));
    if (!gtk_widget_activate_action_variant(widget, name, target))
        g_error("there is no action %s", name);
    harness_settle();
}

static gboolean is_chooser(GtkWidget *widget, const char *unused)
{
    return GTK_IS_FILE_CHOOSER_DIALOG(widget);
}

static gboolean has_chosen(GtkFileChooser *chooser, GFile *file)
{
    g_autoptr(GFile) chosen = gtk_file_chooser_get_file(chooser);
    return chosen && g_file_equal(chosen, file);
}

static void select_file(GtkFileChooser *chooser, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(chooser, path);
    else
        gtk_file_chooser_set_file(chooser, file, NULL);
    harness_wait_until(has_chosen(chooser, file));
}

/* GTK 4.22 crashes if a path bar is freed while it looks a folder up, and a test answers sooner than that ends. */
static void keep_path_bars(GtkWidget *widget)
{
    if (g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkPathBar")) {
        static GPtrArray *kept;
        kept = kept ? kept : g_ptr_array_new();
        g_ptr_array_add(kept, g_object_ref(widget));
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        keep_path_bars(child);
}

gpointer harness_find_chooser(void)
{
    GtkWidget *dialog = NULL;
    harness_wait_until((dialog = search_from(NULL, is_chooser, NULL)) != NULL);
    harness_settle();
    return dialog;
}

void harness_choose_file(const char *path)
{
    GtkWidget *dialog = harness_find_chooser();
    if (path)
        select_file(GTK_FILE_CHOOSER(dialog), path);

    keep_path_bars(dialog);
    gpointer open = dialog;
    g_object_add_weak_pointer(G_OBJECT(dialog), &open);
    gtk_dialog_response(GTK_DIALOG(dialog), path ? GTK_RESPONSE_ACCEPT : GTK_RESPONSE_CANCEL);
    harness_wait_until(!open || !gtk_widget_get_visible(open) || harness_lookup(NULL, "Replace"));
    if (harness_lookup(NULL, "Replace"))
        harness_click(NULL, "Replace");
    harness_wait_until(!open || !gtk_widget_get_visible(open));
    if (open)
        g_object_remove_weak_pointer(open, &open);
    harness_settle();
}

static gboolean contains(GtkWidget *widget, const char *text)
{
    g_autofree char *shown = NULL;
    if (GTK_IS_LABEL(widget))
        shown = g_strdup(gtk_label_get_text(GTK_LABEL(widget)));
    else if (GTK_IS_EDITABLE(widget) || GTK_IS_INSCRIPTION(widget))
        g_object_get(widget, "text", &shown, NULL);
    else if (GTK_IS_TEXT_VIEW(widget))
        g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)), "text", &shown, NULL);
    return shown && strstr(shown, text);
}

gboolean harness_shows(gpointer root, const char *text)
{
    return search_from(root, contains, text) != NULL;
}
