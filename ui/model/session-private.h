/* What the session's source files share. */
#pragma once

#include "document/document.h"
#include "model/line-set.h"
#include "model/session.h"

struct _PrismSession {
    GObject parent_instance;

    GtkTextBuffer *buffer;
    const GString *text; /* the buffer's, in one piece */
    GBytes *saved;
    gboolean modified;
    char *example_title;
    const char *charset;
    PrismProject *project;
    GHashTable *monitors; /* of the other files, by their paths */
    guint settling;

    PrismProgram *program;
    gboolean changed; /* since assembling last began */
    gboolean busy;
    gboolean fresh; /* loaded, and its first program is yet to come */
    guint idle;
    PrismJob *job;
    unsigned version;    /* of the text */
    GPtrArray *rewrites; /* that wait for their thread, in their order */
    PrismJob *rewriting; /* the first of them */

    int current_line;
    int entered_line; /* the derived one that the cursor is being placed for, or -1 */
    PrismExplanation *explanation;
    gboolean explained;
    PrismHighlight highlight;
    int executing_line, executing_header_line;
    PrismLineSet *breakpoints;
    PrismLineSet *unfolded; /* by the user */
    PrismLineSet *revealed; /* unfolded only to show a line */
    unsigned edit_depth;
};

/* Follows the text: at once if it is short, otherwise on a thread. In assembly.c. */
void prism_session_watch_text(PrismSession *self);
void prism_session_refresh(PrismSession *self);
bool prism_session_is_short(PrismSession *self);

/* What a thread needs to assemble the text as it is now. */
typedef struct {
    GBytes *text;
    PrismDocumentOptions options;
} PrismTextCopy;
PrismTextCopy *prism_session_copy_text(PrismSession *self);
void prism_text_copy_free(gpointer data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismTextCopy, prism_text_copy_free)

/* In current-line.c. */
void prism_session_watch_cursor(PrismSession *self);
void prism_session_take_program(PrismSession *self, PrismProgram *program);

/* In session.c. */
void prism_session_check_modified(PrismSession *self);

/* In other-files.c. */
void prism_session_watch_other_files(PrismSession *self);
void prism_session_take_project(PrismSession *self, PrismProject *project);

/* In folds.c. No derived line counts while the program is behind the text. */
gboolean prism_session_has_derived_line(PrismSession *self, int line);
/* Unfolds what hides the line, and if it `tidies`, folds what was revealed before. Returns the line that shows. */
int prism_session_reveal(PrismSession *self, int wanted, gboolean tidies);
