/* Fits the window to its size, and remembers size and dividers from one start to the next. */
#include "running/run-panel.h"
#include "window/window-private.h"

#include <glib/gi18n-lib.h>

/* Below these widths, the header bar shows icons for some of its words, and then leaves out the title and Step. */
#define COMPACT_WIDTH 1200
#define NARROW_WIDTH 940

static int tightness_at(int width)
{
    return (width < COMPACT_WIDTH) + (width < NARROW_WIDTH);
}

static void show_icon_or_label(gpointer button, gboolean as_icon, const char *icon, const char *label)
{
    g_object_set(button, as_icon ? "icon-name" : "label", as_icon ? icon : label, NULL);
    gtk_accessible_update_property(button, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static void fit_header_bar(PrismWindow *self, int width)
{
    self->tightness = tightness_at(width);
    gboolean is_compact = width < COMPACT_WIDTH;
    show_icon_or_label(self->open_button, is_compact, "document-open-symbolic", _("Open"));
    show_icon_or_label(self->step_button, is_compact, "media-skip-forward-symbolic", _("Step"));
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->document_name)), width >= NARROW_WIDTH);
    gtk_widget_set_visible(GTK_WIDGET(self->step_button), width >= NARROW_WIDTH);
    (is_compact ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self), "compact");
    (width < NARROW_WIDTH ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self), "narrow");
}

static gboolean follow_width(GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
    fit_header_bar(PRISM_WINDOW(window), gtk_widget_get_width(window));
    return G_SOURCE_REMOVE;
}

/* Widgets must not change while they are being given their sizes, so this waits for the next frame. */
void prism_window_follow_size(PrismWindow *self, int width)
{
    if (self->tightness != tightness_at(width))
        gtk_widget_add_tick_callback(GTK_WIDGET(self), follow_width, NULL, NULL);
}

static void remember_share(PrismWindow *self, const char *key, GtkPaned *paned, int size)
{
    if (size > 0 && gtk_paned_get_resize_end_child(paned) && gtk_widget_get_mapped(GTK_WIDGET(self->rows)))
        g_settings_set_double(self->settings, key, CLAMP((double)gtk_paned_get_position(paned) / size, 0.1, 0.9));
}

/* Until there is a console to show, the panel leaves its room to the text. */
static void fold_run_panel(PrismWindow *self)
{
    remember_share(self, "editor-share", self->rows, gtk_widget_get_height(GTK_WIDGET(self->rows)));
    gtk_paned_set_resize_end_child(self->rows, FALSE);
    gtk_paned_set_position(self->rows, -1);
}

static void follow_console(PrismWindow *self, GParamSpec *visible, GtkWidget *console)
{
    if (!gtk_widget_get_visible(console)) {
        fold_run_panel(self);
        return;
    }
    if (gtk_paned_get_resize_end_child(self->rows))
        return;
    int height = gtk_widget_get_height(GTK_WIDGET(self->columns));
    gtk_paned_set_resize_end_child(self->rows, TRUE);
    gtk_paned_set_position(self->rows, (int)(height * g_settings_get_double(self->settings, "editor-share")));
}

static GtkSizeRequestMode height_for_width(GtkWidget *bin)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* At its least height, a box of GTK 4.8 can find no width at all, because its own two answers are a pixel apart. */
static void measure_without_height(GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                                   int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(gtk_widget_get_first_child(bin), orientation,
                       orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum, natural, NULL, NULL);
}

static void fill(GtkWidget *bin, int width, int height, int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(bin), width, height, -1, NULL);
}

static void free_width_from_height(GtkWidget *bin)
{
    gtk_widget_set_layout_manager(bin, gtk_custom_layout_new(height_for_width, measure_without_height, fill));
}

void prism_window_remember_layout(PrismWindow *self)
{
    int width = 0, height = 0;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_settings_set(self->settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(self->settings, "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
    if (!adw_flap_get_flap(self->flap))
        remember_share(self, "program-share", self->columns, gtk_widget_get_width(GTK_WIDGET(self->columns)));
    remember_share(self, "editor-share", self->rows, gtk_widget_get_height(GTK_WIDGET(self->rows)));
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
    /* From here on, the divider keeps its share as the window grows and shrinks. */
    gtk_paned_set_position(self->columns, (int)(width * g_settings_get_double(self->settings, "program-share")));
    free_width_from_height(gtk_paned_get_start_child(self->rows));
    free_width_from_height(self->run_panel);
    fold_run_panel(self);
    g_signal_connect_object(prism_run_panel_get_console(PRISM_RUN_PANEL(self->run_panel)), "notify::visible",
                            G_CALLBACK(follow_console), self, G_CONNECT_SWAPPED);
    fit_header_bar(self, width);
}
