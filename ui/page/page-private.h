/* What the page's source files share. */
#pragma once

#include "model/draft.h"
#include "page/trail.h"

struct _PrismPage {
    AdwBin parent_instance;
    GSettings *settings;
    PrismSession *session;
    PrismFile *file;
    PrismDraft *draft;
    PrismJob *opening;
    PrismProceedFunc load_function; /* takes what that job gives, if it is another function of the binary */
    PrismTrail *trail;

    /* From page.ui. */
    GtkWidget *find_bar, *editor, *size_panel, *job_bar, *problem_bar;
    AdwBin *path_bar; /* empty until there is a binary */
};

/* For work on a thread, which holds the page and may end after its window has closed. */
static inline gboolean prism_page_is_closed(PrismPage *self)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
    return !window || !gtk_window_get_application(GTK_WINDOW(window));
}

static inline void prism_page_show(PrismPage *self)
{
    g_signal_emit_by_name(self, "wanted");
}

/* Tells the user why it could not be opened. */
void prism_page_refuse(PrismPage *self, GFile *location, const GError *error);
/* Disassembles a function of the file's binary. `load` gets the PrismOpening once no work would be lost. */
void prism_page_open_function(PrismPage *self, const PrismBinaryFunction *function, PrismSyntax syntax,
                              PrismProceedFunc load);

void prism_page_add_editing(PrismPage *self, GActionMap *map);
void prism_page_add_lessons(PrismPage *self, GActionMap *map);
void prism_page_add_opening(PrismPage *self, GActionMap *map);
void prism_page_add_output(PrismPage *self, GActionMap *map);
void prism_page_add_saving(PrismPage *self, GActionMap *map);
