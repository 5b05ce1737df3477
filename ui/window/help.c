#include "window/help.h"

#include "window/shortcuts.h"

#include <glib/gi18n-lib.h>

/* A row without a text starts a group. */
static const struct {
    const char *title;
    const char *text;
} topics[] = {
    {N_("Getting Started")},
    {N_("Start a program"),
     N_("New (Ctrl+N) has templates that run as they are. Open reads source in NASM’s, MASM’s and GNU’s syntax, Y86 "
        "files and machine code.")},
    {N_("Take a lesson"), N_("Learn has a course that starts from nothing, practice and a glossary. A teacher’s lesson "
                             "opens like any file.")},
    {N_("Build without typing"),
     N_("The dropdowns on the Encoding page rewrite the line that the cursor is on. A choice that cannot be encoded "
        "is dimmed, and says why.")},

    {N_("Reading the Bytes")},
    {N_("Beside each line"),
     N_("Its number, its address and its bytes, with a colour for each field. Arrows lead from jumps and calls to "
        "their targets.")},
    {N_("Fields and bits"),
     N_("On the Encoding page, point at a part of the instruction to see its bits. Click a bit to flip it.")},
    {N_("Compare instructions"),
     N_("Select several lines. Their fields are lined up, and what differs from the first is marked.")},
    {N_("Turn bytes into instructions"), N_("Paste hex, such as 48 89 E5, on an empty line.")},
    {N_("Look inside a macro"), N_("Ctrl+U unfolds a macro call or an included file into its instructions.")},

    {N_("Running")},
    {N_("Run a program"),
     N_("Run shows what it returned and printed. A comment such as “; run: --arg 7” gives a function its arguments. "
        "Programs run in a sandbox.")},
    {N_("Watch each step"),
     N_("Step (F7) shows registers, flags and stack on the Machine page. With Shift it goes backwards.")},
    {N_("Stop at a line"), N_("Click the line’s number to set a breakpoint.")},

    {N_("Teaching")},
    {N_("Present"),
     N_("F5 fills the screen with the current instruction, the selected lines, the machine or the table in view.")},
    {N_("Make figures and worksheets"),
     N_("Export, in the main menu, makes figures for slides and papers, worksheets, and listings.")},
};

static AdwPreferencesPage *new_guide(void)
{
    AdwPreferencesPage *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, "name", "guide", "title", _("Guide"), NULL);
    AdwPreferencesGroup *group = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        if (topics[i].text) {
            adw_preferences_group_add(group, g_object_new(ADW_TYPE_ACTION_ROW, "title", _(topics[i].title), "subtitle",
                                                          _(topics[i].text), NULL));
        } else {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(topics[i].title), NULL);
            adw_preferences_page_add(page, group);
        }
    }
    return page;
}

static void add_page(GtkStack *stack, AdwPreferencesPage *page)
{
    gtk_stack_add_titled(stack, GTK_WIDGET(page), adw_preferences_page_get_name(page),
                         adw_preferences_page_get_title(page));
}

/* Not an AdwPreferencesWindow, which can crash libadwaita 1.2 when it is freed after some use. */
static GtkWindow *ensure_window(GtkWindow *parent)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (unsigned i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) other = g_list_model_get_item(windows, i);
        if (g_str_equal(gtk_widget_get_name(GTK_WIDGET(other)), "help") &&
            gtk_window_get_transient_for(other) == parent)
            return other;
    }
    GtkStack *stack = GTK_STACK(gtk_stack_new());
    add_page(stack, new_guide());
    add_page(stack, prism_shortcuts_new_page());
    GtkWindow *window =
        g_object_new(GTK_TYPE_WINDOW, "name", "help", "title", _("Help"), "transient-for", parent,
                     "destroy-with-parent", TRUE, "default-width", 600, "default-height", 600, "child", stack, NULL);
    GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", stack, NULL);
    gtk_window_set_titlebar(window, g_object_new(GTK_TYPE_HEADER_BAR, "title-widget", switcher, NULL));
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
    return window;
}

void prism_help_show(GtkWindow *parent, const char *page)
{
    GtkWindow *window = ensure_window(parent);
    gtk_stack_set_visible_child_name(GTK_STACK(gtk_window_get_child(window)), page);
    gtk_window_present(window);
}
