/* Which page shows, and the presentation. All but Explore are built when first shown, for a quick start. */
#include "builder/builder.h"
#include "inspector/inspector.h"
#include "inspector/presentation.h"
#include "learn/practice-page.h"
#include "learn/tables-page.h"
#include "window/window-private.h"

/* Zoomed on a small screen, the page scrolls rather than push the window's edge off it. */
static GtkWidget *new_tables_page(PrismWindow *self)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", prism_tables_page_new(self->session), NULL);
}

static void on_page_changed(PrismWindow *self)
{
    const char *name = gtk_stack_get_visible_child_name(self->pages);
    GtkWidget *page = gtk_stack_get_visible_child(self->pages);
    if (!page)
        return;
    gboolean is_practice = g_str_equal(name, "practice");
    if (ADW_IS_BIN(page) && !adw_bin_get_child(ADW_BIN(page)))
        adw_bin_set_child(ADW_BIN(page), is_practice ? prism_practice_page_new(self->session) : new_tables_page(self));
    /* The program's bytes would give answers away. */
    gboolean was_practice = !gtk_widget_get_visible(GTK_WIDGET(self->rows));
    gtk_widget_set_visible(GTK_WIDGET(self->rows), !is_practice);
    if (is_practice != was_practice)
        gtk_widget_grab_focus(is_practice ? adw_bin_get_child(ADW_BIN(page)) : self->editor);
}

void prism_window_show_page(PrismWindow *self, const char *name)
{
    if (gtk_stack_get_child_by_name(self->pages, name))
        gtk_stack_set_visible_child_name(self->pages, name);
}

void prism_window_show_program(PrismWindow *self)
{
    if (!gtk_widget_get_visible(GTK_WIDGET(self->rows)))
        prism_window_show_page(self, "explore");
}

static void on_page(GSimpleAction *action, GVariant *target, gpointer self)
{
    g_action_group_change_action_state(self, "present", g_variant_new_boolean(FALSE));
    prism_window_show_page(self, g_variant_get_string(target, NULL));
}

static void set_presenting(GSimpleAction *action, GVariant *state, gpointer window)
{
    PrismWindow *self = window;
    gboolean presents = g_variant_get_boolean(state);
    if (presents == g_str_equal(gtk_stack_get_visible_child_name(self->views), "presentation"))
        return;
    g_simple_action_set_state(action, state);
    if (!adw_bin_get_child(self->presentation_slot))
        adw_bin_set_child(self->presentation_slot, prism_presentation_new(self->session));
    gtk_stack_set_visible_child_name(self->views, presents ? "presentation" : "work");

    if (presents) {
        self->was_fullscreen = gtk_window_is_fullscreen(GTK_WINDOW(self));
        gtk_window_fullscreen(GTK_WINDOW(self));
        if (!prism_session_get_explanation(self->session) && !prism_session_move_current_line(self->session, 1))
            prism_session_move_current_line(self->session, -1);
    } else if (!self->was_fullscreen) {
        gtk_window_unfullscreen(GTK_WINDOW(self));
    }
    gtk_widget_grab_focus(presents ? adw_bin_get_child(self->presentation_slot) : self->editor);
}

static void on_fullscreen(GSimpleAction *action, GVariant *target, gpointer self)
{
    g_object_set(self, "fullscreened", !gtk_window_is_fullscreen(self), NULL);
}

static void on_loaded(PrismWindow *self)
{
    prism_window_show_page(self, "explore");
}

void prism_window_init_pages(PrismWindow *self)
{
    static const GActionEntry actions[] = {
        {"page", on_page, "s"},
        {"present", NULL, NULL, "false", set_presenting},
        {"fullscreen", on_fullscreen},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    gtk_box_append(self->explore_box, prism_builder_new(self->session));
    gtk_box_append(self->explore_box, prism_inspector_new(self->session));
    g_signal_connect_object(self->pages, "notify::visible-child", G_CALLBACK(on_page_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->session, "loaded", G_CALLBACK(on_loaded), self);
}
