/* One document: its session, its file and its draft, shown as the editor with the strips around it.
 *
 * The properties "session" and "file" can be read, and "settings" must be set. The signal "wanted" asks for the page to
 * be brought into sight. */
#pragma once

#include "model/file.h"

#include <adwaita.h>

#define PRISM_TYPE_PAGE (prism_page_get_type())
G_DECLARE_FINAL_TYPE(PrismPage, prism_page, PRISM, PAGE, AdwBin)

/* It starts with a small program that is ready to run. */
PrismSession *prism_page_get_session(PrismPage *self);
PrismFile *prism_page_get_file(PrismPage *self);
GtkWidget *prism_page_get_editor(PrismPage *self);
/* The strip that tells where the bytes go. */
void prism_page_show_size(PrismPage *self, gboolean is_shown);

/* Opening, saving, editing and exporting. They go to the window, since its header bar and its keys use them. */
void prism_page_add_actions(PrismPage *self, GActionMap *map);

/* Asks about unsaved work once the file has been read, and says so if it cannot be. `line` counts from 1, or is 0.
 * A lesson or a folder goes to the session's study. */
void prism_page_open(PrismPage *self, GFile *location, int line);
/* For untouched bytes from a file, it is the bytes that stay, and the text that changes. */
void prism_page_set_mode(PrismPage *self, PrismMode mode);
/* An untouched function of a binary stays untouched. */
void prism_page_set_syntax(PrismPage *self, PrismSyntax syntax);

/* Calls `proceed` at once if nothing is unsaved, and otherwise once the user has saved or discarded it. */
typedef void (*PrismProceedFunc)(PrismPage *self, gpointer data);
void prism_page_secure_work(PrismPage *self, PrismProceedFunc proceed, gpointer data, GDestroyNotify free_data);

/* Takes up the unsaved work that another page left behind, if there is any. */
void prism_page_recover(PrismPage *self);
/* Whether it holds unsaved changes to that file. */
gboolean prism_page_has_work_on(PrismPage *self, GFile *file);
/* Destroying the page will leave nothing to recover. */
void prism_page_forget_draft(PrismPage *self);
