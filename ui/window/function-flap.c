/* The sidebar of a binary. Where the window is too narrow for it, it slides over the text when it is asked for. */
#include "overview/sidebar.h"
#include "window/window-private.h"

#define LEAST_BINARY_SHARE 0.53

static void leave_sidebar(PrismWindow *self)
{
    if (adw_flap_get_folded(self->flap))
        adw_flap_set_reveal_flap(self->flap, FALSE);
    gtk_widget_grab_focus(prism_page_get_editor(self->page));
}

/* Compiled code has long lines, and the sidebar takes room. The divider keeps its share when the width changes. */
static void move_divider(PrismWindow *self, gboolean has_binary)
{
    double share = g_settings_get_double(self->settings, "program-share");
    int width = gtk_widget_get_width(GTK_WIDGET(self->columns));
    if (width > 0)
        gtk_paned_set_position(self->columns, (int)(width * (has_binary ? MAX(share, LEAST_BINARY_SHARE) : share)));
}

static void follow_file(PrismWindow *self)
{
    PrismFile *file = prism_page_get_file(self->page);
    PrismBinary *binary = prism_file_get_binary(file);
    GtkWidget *sidebar = adw_flap_get_flap(self->flap);
    if (binary == (sidebar ? prism_sidebar_get_binary(PRISM_SIDEBAR(sidebar)) : NULL))
        return;
    if (sidebar && gtk_widget_get_focus_child(sidebar))
        gtk_widget_grab_focus(prism_page_get_editor(self->page));
    if (!sidebar || !binary)
        move_divider(self, binary != NULL);
    sidebar = binary ? GTK_WIDGET(prism_sidebar_new(file)) : NULL;
    if (sidebar) {
        gtk_widget_add_css_class(sidebar, "zoomed");
        g_signal_connect_swapped(sidebar, "chosen", G_CALLBACK(leave_sidebar), self);
    }
    adw_flap_set_flap(self->flap, sidebar);
    adw_flap_set_fold_policy(self->flap, sidebar ? ADW_FLAP_FOLD_POLICY_AUTO : ADW_FLAP_FOLD_POLICY_NEVER);
    adw_flap_set_reveal_flap(self->flap, !adw_flap_get_folded(self->flap));
}

static void on_find_function(GSimpleAction *action, GVariant *target, gpointer window)
{
    PrismWindow *self = window;
    if (!adw_flap_get_flap(self->flap))
        return;
    adw_flap_set_reveal_flap(self->flap, TRUE);
    gtk_widget_grab_focus(adw_flap_get_flap(self->flap));
}

static void on_sidebar(GSimpleAction *action, GVariant *target, gpointer window)
{
    PrismWindow *self = window;
    if (adw_flap_get_flap(self->flap) && adw_flap_get_reveal_flap(self->flap))
        adw_flap_set_reveal_flap(self->flap, FALSE);
    else
        on_find_function(action, target, window);
}

void prism_window_init_flap(PrismWindow *self)
{
    static const GActionEntry actions[] = {{"find-function", on_find_function}, {"sidebar", on_sidebar}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(prism_page_get_file(self->page), "changed", G_CALLBACK(follow_file), self,
                            G_CONNECT_SWAPPED);
}
