#include "window/shortcuts.h"

#include <glib/gi18n-lib.h>

/* A row without keys starts a group. One without an action belongs to a widget, and is only listed here. */
static const struct {
    const char *title;
    const char *action;
    const char *keys[4]; /* the first is the one shown */
} shortcuts[] = {
    {N_("Running")},
    {N_("Run"), "win.run", {"<Control>Return", "<Control>KP_Enter"}},
    {N_("Stop"), "win.stop", {"<Control>period"}},
    {N_("Step"), "win.step(1)", {"F7"}},
    {N_("Step back"), "win.step(-1)", {"<Shift>F7"}},
    {N_("Step over a call"), "win.step-over", {"<Control>F7"}},
    {N_("Step out of a function"), "win.step-out", {"<Control>F8"}},
    {N_("Go on to the next breakpoint"), "win.continue(1)", {"F8"}},
    {N_("Go back to the last breakpoint"), "win.continue(-1)", {"<Shift>F8"}},
    {N_("Set or clear a breakpoint"), "win.breakpoint", {"F9"}},

    {N_("Editing")},
    {N_("Undo"), NULL, {"<Control>z"}},
    {N_("Redo"), NULL, {"<Control><Shift>z"}},
    {N_("Complete a mnemonic, register or label"), NULL, {"<Control>space"}},
    {N_("Move the line up or down"), NULL, {"<Alt>Up <Alt>Down"}},
    {N_("Paste hex as instructions"), "win.paste-bytes", {"<Control><Shift>v"}},
    {N_("Copy the instruction as an image"), "win.copy-image", {"<Control><Shift>c"}},
    {N_("Find"), "win.find(false)", {"<Control>f"}},
    {N_("Find and replace"), "win.find(true)", {"<Control>h"}},
    {N_("Next match"), "win.find-again(1)", {"<Control>g"}},
    {N_("Previous match"), "win.find-again(-1)", {"<Control><Shift>g"}},

    {N_("Moving Around")},
    {N_("Next instruction"), "win.go(1)", {"<Alt>Page_Down"}},
    {N_("Previous instruction"), "win.go(-1)", {"<Alt>Page_Up"}},
    {N_("Unfold or fold a macro call or a file"), "win.unfold", {"<Control>u"}},
    {N_("Follow a call or a jump, or go to the macro or file"), "win.go-to-source", {"F12"}},
    {N_("Go back"), "win.back", {"<Alt>Left"}},
    {N_("Go forward"), "win.forward", {"<Alt>Right"}},
    {N_("Find a function of the binary"), "win.find-function", {"<Control>k"}},
    {N_("List the function’s callers"), "win.callers", {"<Shift>F12"}},
    {N_("Next problem"), "win.next-problem", {"F4"}},
    {N_("Switch between the text and the page"), "win.switch-side", {"F6"}},
    {N_("Encoding"), "win.page::explore", {"<Alt>1"}},
    {N_("Machine"), "win.page::machine", {"<Alt>2"}},
    {N_("Tables"), "win.page::tables", {"<Alt>3"}},
    {N_("Learn"), "win.page::learn", {"<Alt>4"}},
    {N_("Main menu"), NULL, {"F10"}},

    {N_("View")},
    {N_("Presentation"), "win.present", {"F5"}},
    {N_("In a presentation: previous or next line"), NULL, {"Up Down"}},
    {N_("In a presentation: previous or next field"), NULL, {"Left Right"}},
    {N_("Full screen"), "win.fullscreen", {"F11"}},
    {N_("Zoom in"), "app.zoom(1)", {"<Control>plus", "<Control>equal", "<Control>KP_Add"}},
    {N_("Zoom out"), "app.zoom(-1)", {"<Control>minus", "<Control>KP_Subtract"}},
    {N_("Normal size"), "app.zoom(0)", {"<Control>0", "<Control>KP_0"}},

    {N_("Files and Windows")},
    {N_("New program"), "win.choose-new", {"<Control>n"}},
    {N_("Open"), "win.open", {"<Control>o"}},
    {N_("Save"), "win.save", {"<Control>s"}},
    {N_("Save as"), "win.save-as", {"<Control><Shift>s"}},
    {N_("Export a figure"), "win.figure", {"<Control>e"}},
    {N_("New window"), "app.new-window", {"<Control><Shift>n"}},
    {N_("Close the window"), "window.close", {"<Control>w"}},
    {N_("Help"), "app.help", {"F1"}},
    {N_("Keyboard shortcuts"), "app.shortcuts", {"<Control>question"}},
    {N_("Quit"), "app.quit", {"<Control>q"}},
};

void prism_shortcuts_install(GtkApplication *application)
{
    for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        if (shortcuts[i].action)
            gtk_application_set_accels_for_action(application, shortcuts[i].action, shortcuts[i].keys);
}

AdwPreferencesPage *prism_shortcuts_new_page(void)
{
    AdwPreferencesPage *page =
        g_object_new(ADW_TYPE_PREFERENCES_PAGE, "name", "keys", "title", _("Keyboard Shortcuts"), NULL);
    AdwPreferencesGroup *group = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (!shortcuts[i].keys[0]) {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(shortcuts[i].title), NULL);
            adw_preferences_page_add(page, group);
            continue;
        }
        AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(shortcuts[i].title), NULL);
        GtkWidget *keys = gtk_shortcut_label_new(shortcuts[i].keys[0]);
        gtk_widget_set_valign(keys, GTK_ALIGN_CENTER);
        adw_action_row_add_suffix(row, keys);
        adw_preferences_group_add(group, GTK_WIDGET(row));
    }
    return page;
}
