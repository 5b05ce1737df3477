/* Gives a window its place in the application, and the user's settings. */
#include "page/recent.h"
#include "window/window-private.h"

PrismWindow *prism_window_new(GtkApplication *application, GSettings *settings)
{
    PrismWindow *self = g_object_new(PRISM_TYPE_WINDOW, "application", application, NULL);
    self->settings = g_object_ref(settings);
    g_object_set(self->page, "settings", settings, NULL);
    prism_recent_attach(settings, self->recent_menu);
    prism_window_init_layout(self);

    /* A dialog holds up its own window only. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    gtk_window_group_add_window(group, GTK_WINDOW(self));
    return self;
}
