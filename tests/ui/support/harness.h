/* Drives real widgets on a display of their own. Any warning ends the test. Settings, recent files and drafts are
 * the test program's own, and no session bus is used. */
#pragma once

#include "model/edits.h"
#include "support/support.h"

#include <adwaita.h>

/* In place of support_init(). */
void harness_init(int *argc, char ***argv);

/* The application's window, on screen, with `text` loaded; NULL leaves what a first start shows. */
GtkWindow *harness_open_window(const char *text);
PrismSession *harness_get_session(GtkWindow *window);

/* What was done on the Learn page outlasts its window, as it does a restart, until this is called. */
void harness_forget_progress(void);

/* For one widget alone: a session with `text` loaded, and a bare window around the widget. */
PrismSession *harness_new_session(const char *text);
GtkWindow *harness_show(GtkWidget *widget);

/* Destroys either kind of window, with no question asked, and checks that it and our widgets in it are freed. */
void harness_close(GtkWindow *window);

/* The first visible widget under `root` whose name, id in a .ui file, label or tooltip is `name`. A label's mnemonic
 * underscore does not count. With a NULL root, every window is searched, newest first, and so dialogs too.
 * harness_find() waits for it to appear and fails the test if it does not; harness_lookup() gives NULL at once. */
gpointer harness_find(gpointer root, const char *name);
gpointer harness_lookup(gpointer root, const char *name);

/* Each finds its widget, which must be sensitive, acts as a user would, and lets the main loop catch up. */
void harness_click(gpointer root, const char *name); /* a button, check box, menu item, list row or page tab */
void harness_type(gpointer root, const char *name, const char *text);   /* replaces an entry's text; then Enter */
void harness_choose(gpointer root, const char *name, const char *item); /* in a GtkDropDown of strings */

/* Offers a key to the widget's own key controllers, but not to its shortcuts, and does not wait. */
void harness_press(gpointer widget, guint key, GdkModifierType modifiers);

/* Activates an action such as "win.save", or "win.page::tables" with its target. */
void harness_activate(gpointer widget, const char *detailed_action);

/* Answers the file chooser that is open, or is about to be, and agrees to replace a file. NULL cancels. */
void harness_choose_file(const char *path);
gpointer harness_find_chooser(void);

/* Whether a visible label, entry or text view under `root` (NULL: any window) contains `text`. */
gboolean harness_shows(gpointer root, const char *text);

/* Runs the main loop until nothing is pending and the windows are laid out. */
void harness_settle(void);

/* Keeps GtkTextView from measuring the lines out of view, as it does whenever there is nothing else to do, until the
 * returned source is removed. Idle callbacks wait too, and harness_settle() is slow meanwhile. */
guint harness_pause_measuring(void);

/* Runs the main loop until `condition` holds; fails the test after a minute. */
#define harness_wait_until(condition)                                                                                  \
    do {                                                                                                               \
        gint64 harness_start = g_get_monotonic_time();                                                                 \
        while (!(condition))                                                                                           \
            harness_keep_waiting(harness_start, G_STRLOC ": " #condition);                                             \
    } while (0)
void harness_keep_waiting(gint64 start, const char *what);

void harness_assert_text(PrismSession *session, const char *expected);
void harness_assert_bytes(PrismSession *session, const char *expected_hex); /* of the whole program */

/* Gives the window this size, or its minimum if that is larger. */
void harness_resize(GtkWindow *window, int width, int height);

/* Writes the widget as it is drawn to a PNG file. */
void harness_screenshot(gpointer widget, const char *path);
