/* Fits the window to its size, and remembers size and dividers from one start to the next. */
#include "window/window-private.h"

#include <glib/gi18n-lib.h>

/* Below this, the header bar shows icons for some of its words. */
#define COMPACT_WIDTH 1100

static void set_compact(PrismWindow *self, gboolean compact)
{
    self->is_compact = compact;
    if (compact) {
        gtk_widget_add_css_class(GTK_WIDGET(self), "compact");
        adw_split_button_set_icon_name(self->open_button, "document-open-symbolic");
        gtk_button_set_icon_name(self->step_button, "media-skip-forward-symbolic");
        gtk_menu_button_set_icon_name(self->export_button, "document-send-symbolic");
    } else {
        gtk_widget_remove_css_class(GTK_WIDGET(self), "compact");
        adw_split_button_set_label(self->open_button, _("Open"));
        gtk_button_set_label(self->step_button, _("Step"));
        gtk_menu_button_set_label(self->export_button, _("Export"));
    }
}

static gboolean follow_width(GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
    set_compact(PRISM_WINDOW(window), gtk_widget_get_width(window) < COMPACT_WIDTH);
    return G_SOURCE_REMOVE;
}

/* Widgets must not change while they are being given their sizes, so this waits for the next frame. */
void prism_window_follow_size(PrismWindow *self, int width)
{
    if (self->is_compact != (width < COMPACT_WIDTH))
        gtk_widget_add_tick_callback(GTK_WIDGET(self), follow_width, NULL, NULL);
}

static void remember_share(PrismWindow *self, const char *key, GtkPaned *paned, int size)
{
    if (size > 0 && gtk_widget_get_mapped(GTK_WIDGET(self->rows)))
        g_settings_set_double(self->settings, key, CLAMP((double)gtk_paned_get_position(paned) / size, 0.1, 0.9));
}

void prism_window_remember_layout(PrismWindow *self)
{
    int width = 0, height = 0;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_settings_set(self->settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(self->settings, "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
    remember_share(self, "program-share", self->columns, gtk_widget_get_width(GTK_WIDGET(self)));
    remember_share(self, "editor-share", self->rows, gtk_widget_get_height(GTK_WIDGET(self)));
}

void prism_window_init_layout(PrismWindow *self)
{
    int width = 0, height = 0;
    g_settings_get(self->settings, "window-size", "(ii)", &width, &height);
    /* The size may be from a larger screen than this projector. */
    g_autoptr(GdkMonitor) monitor =
        g_list_model_get_item(gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(self))), 0);
    GdkRectangle screen = {0, 0, width, height};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    width = MAX(MIN(width, screen.width), 1);
    height = MAX(MIN(height, screen.height), 1);

    gtk_window_set_default_size(GTK_WINDOW(self), width, height);
    if (g_settings_get_boolean(self->settings, "maximized"))
        gtk_window_maximize(GTK_WINDOW(self));
    /* From here on, each divider keeps its share as the window grows and shrinks. */
    gtk_paned_set_position(self->columns, (int)(width * g_settings_get_double(self->settings, "program-share")));
    gtk_paned_set_position(self->rows, (int)(height * g_settings_get_double(self->settings, "editor-share")));
    set_compact(self, width < COMPACT_WIDTH);
}
