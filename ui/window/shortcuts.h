/* The keys. One table gives both the accelerators and the window that lists them. */
#pragma once

#include <gtk/gtk.h>

void prism_shortcuts_install(GtkApplication *application);
void prism_shortcuts_show(GtkWindow *parent);
