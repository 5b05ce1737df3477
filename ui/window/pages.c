/* Which page shows, and the presentation. */
#include "learning/study/study.h"
#include "tables/table-slide.h"
#include "tables/tables-page.h"
#include "window/window-private.h"

#include <glib/gi18n-lib.h>

#define LARGE_SCREEN 1900

static gboolean limits_bytes(const PrismLesson *lesson)
{
    for (guint i = 0; lesson && i < lesson->tasks->len; i++)
        if (((const PrismTask *)lesson->tasks->pdata[i])->most_bytes)
            return TRUE;
    return FALSE;
}

/* Beside a lesson that is not about them, sizes and features are only words that a beginner does not know. */
static void show_size_if_wanted(PrismWindow *self)
{
    const PrismLesson *lesson = prism_study_get_lesson(prism_session_get_study(self->session));
    prism_page_show_size(self->page, gtk_stack_get_visible_child(self->pages) != self->learn || limits_bytes(lesson));
}

static void on_page_changed(PrismWindow *self)
{
    GtkWidget *page = gtk_stack_get_visible_child(self->pages);
    if (!page)
        return;
    PrismStudyView view = prism_study_get_view(prism_session_get_study(self->session));
    gboolean is_practice = page == self->learn && view == PRISM_STUDY_PRACTICE;
    gtk_widget_set_visible(self->glance, page == self->learn && view == PRISM_STUDY_LESSON);
    show_size_if_wanted(self);
    gtk_stack_page_set_needs_attention(gtk_stack_get_page(self->pages, page), FALSE);
    /* The program's bytes would give answers away. */
    gboolean was_practice = !gtk_widget_get_visible(GTK_WIDGET(self->rows));
    gtk_widget_set_visible(GTK_WIDGET(self->rows), !is_practice);
    if (is_practice != was_practice)
        gtk_widget_grab_focus(page == self->learn ? page : prism_page_get_editor(self->page));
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
    /* There one reads and answers, while the other pages follow the editor. */
    if (gtk_stack_get_visible_child(PRISM_WINDOW(self)->pages) == PRISM_WINDOW(self)->learn)
        gtk_widget_grab_focus(PRISM_WINDOW(self)->learn);
}

static const PrismTableRequest *table_in_view(PrismWindow *self)
{
    GtkWidget *page = adw_bin_get_child(self->tables);
    return page && gtk_widget_get_mapped(page) ? prism_tables_page_get_request(PRISM_TABLES_PAGE(page)) : NULL;
}

/* A table or the Machine page presents itself, the latter in larger type on a larger screen. Else it is the current
 * line. */
static GtkWidget *choose_slide(PrismWindow *self)
{
    const PrismTableRequest *table = table_in_view(self);
    if (table) {
        prism_table_slide_show(PRISM_TABLE_SLIDE(self->table_slide), table);
        return self->table_slide;
    }
    if (!g_str_equal(gtk_stack_get_visible_child_name(self->pages), "machine"))
        return self->presentation;
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(self));
    GdkMonitor *monitor = gdk_display_get_monitor_at_surface(gdk_surface_get_display(surface), surface);
    GdkRectangle screen = {0};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    (screen.width >= LARGE_SCREEN ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->presented_machine,
                                                                                            "large");
    return self->presented_machine;
}

static void set_presenting(GSimpleAction *action, GVariant *state, gpointer window)
{
    PrismWindow *self = window;
    gboolean presents = g_variant_get_boolean(state);
    if (presents == g_str_equal(gtk_stack_get_visible_child_name(self->views), "presentation"))
        return;
    g_simple_action_set_state(action, state);
    gtk_stack_set_visible_child(self->slides, choose_slide(self));
    gtk_stack_set_visible_child_name(self->views, presents ? "presentation" : "work");

    if (presents) {
        self->was_fullscreen = gtk_window_is_fullscreen(GTK_WINDOW(self));
        gtk_window_fullscreen(GTK_WINDOW(self));
    } else if (!self->was_fullscreen) {
        gtk_window_unfullscreen(GTK_WINDOW(self));
    }
    gtk_widget_grab_focus(presents ? gtk_stack_get_visible_child(self->slides) : prism_page_get_editor(self->page));
}

static void on_fullscreen(GSimpleAction *action, GVariant *target, gpointer self)
{
    g_object_set(self, "fullscreened", !gtk_window_is_fullscreen(self), NULL);
}

/* Tab indents in the editor, so it takes another key to get out, and back in. */
static void on_switch_side(GSimpleAction *action, GVariant *target, gpointer window)
{
    PrismWindow *self = window;
    GtkWidget *editor = prism_page_get_editor(self->page);
    gboolean is_editing = gtk_window_get_focus(GTK_WINDOW(self)) == editor;
    if (is_editing && gtk_widget_get_mapped(self->learn))
        gtk_widget_grab_focus(self->learn);
    else if (is_editing)
        gtk_widget_child_focus(GTK_WIDGET(self->pages), GTK_DIR_TAB_FORWARD);
    else if (gtk_widget_get_mapped(editor))
        gtk_widget_grab_focus(editor);
}

static void on_choose_new(GSimpleAction *action, GVariant *target, gpointer self)
{
    g_action_group_change_action_state(self, "present", g_variant_new_boolean(FALSE));
    gtk_menu_button_popup(PRISM_WINDOW(self)->new_button);
}

static void on_loaded(PrismWindow *self)
{
    if (!prism_study_holds_text(prism_session_get_study(self->session)))
        prism_window_show_page(self, "explore");
}

static void on_study_wanted(PrismWindow *self)
{
    g_action_group_activate_action(G_ACTION_GROUP(self), "page", g_variant_new_string("learn"));
}

void prism_window_greet(PrismWindow *self)
{
    prism_study_resume(prism_session_get_study(self->session));
    if (!g_settings_get_boolean(self->settings, "offer-first-lesson"))
        return;
    g_settings_set_boolean(self->settings, "offer-first-lesson", FALSE);
    gtk_stack_page_set_needs_attention(gtk_stack_get_page(self->pages, self->learn), TRUE);
    prism_session_announce(self->session, _("New to assembly? The course under Learn starts from nothing."));
}

void prism_window_init_pages(PrismWindow *self)
{
    static const GActionEntry actions[] = {
        {"page", on_page, "s"},          {"present", NULL, NULL, "false", set_presenting},
        {"switch-side", on_switch_side}, {"fullscreen", on_fullscreen},
        {"choose-new", on_choose_new},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(self->pages, "notify::visible-child", G_CALLBACK(on_page_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->session, "loaded", G_CALLBACK(on_loaded), self);
    PrismStudy *study = prism_session_get_study(self->session);
    g_signal_connect_object(study, "view-changed", G_CALLBACK(on_page_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(study, "lesson-changed", G_CALLBACK(show_size_if_wanted), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(study, "wanted", G_CALLBACK(on_study_wanted), self, G_CONNECT_SWAPPED);
}
