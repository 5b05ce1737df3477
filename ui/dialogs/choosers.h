/* Every file chooser. `parent` is any widget of the window. */
#pragma once

#include <gtk/gtk.h>

/* Called once, with NULL if the user cancelled; not at all if `parent` is gone by then. */
typedef void (*PrismFileFunc)(GtkWidget *parent, GFile *file, gpointer data);

typedef struct {
    const char *title;
    const char *name; /* to suggest when saving */
    GFile *folder;    /* to start in, or NULL */
    PrismFileFunc chosen;
    gpointer data;
    GDestroyNotify free_data;
} PrismFileRequest;

void prism_choose_file_to_open(GtkWidget *parent, const PrismFileRequest *request);
void prism_choose_folder(GtkWidget *parent, const PrismFileRequest *request);

/* Asks before it hands over a file that exists. */
void prism_choose_file_to_save(GtkWidget *parent, const PrismFileRequest *request);
