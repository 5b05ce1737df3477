/* Exits once its window has been painted; with a binary, once its functions have. Built twice: as AsmPrism, and as an
 * empty libadwaita window. */
#include <adwaita.h>
#include <unistd.h>

#ifdef DATA_FOLDER
#include "window/application.h"
#endif

static gboolean has_binary;

/* The list is made only once the first function is in the editor. */
static gboolean shows_function(GtkWidget *widget)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        if (shows_function(child))
            return TRUE;
    }
    return g_str_equal(G_OBJECT_TYPE_NAME(widget), "PrismFunctionRow") && gtk_widget_get_width(widget) > 0;
}

static void leave(GdkFrameClock *clock, GtkWidget *window)
{
    if (!has_binary || shows_function(window))
        _exit(0);
}

static void watch_frames(GtkWidget *window)
{
    g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", G_CALLBACK(leave), window);
}

static void watch_window(GtkApplication *application, GtkWindow *window)
{
    g_signal_connect(window, "map", G_CALLBACK(watch_frames), NULL);
}

#ifndef DATA_FOLDER
static void show_empty_window(GtkApplication *application)
{
    GtkWidget *window = adw_application_window_new(application);
    gtk_window_set_default_size(GTK_WINDOW(window), 1280, 800);
    adw_application_window_set_content(ADW_APPLICATION_WINDOW(window), adw_header_bar_new());
    gtk_window_present(GTK_WINDOW(window));
}
#endif

int main(int argc, char **argv)
{
#ifdef DATA_FOLDER
    GtkApplication *application = prism_application_new(DATA_FOLDER, NULL);
#else
    GtkApplication *application =
        GTK_APPLICATION(adw_application_new("org.asmprism.Empty", G_APPLICATION_DEFAULT_FLAGS));
    g_signal_connect(application, "activate", G_CALLBACK(show_empty_window), NULL);
#endif
    has_binary = argc > 1;
    g_signal_connect(application, "window-added", G_CALLBACK(watch_window), NULL);
    g_application_run(G_APPLICATION(application), argc, argv);
    return 1;
}
