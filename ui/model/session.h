/* The one model that every widget observes: the text with its undo stack, what it assembles to, and what is pointed at.
 *
 * Lines count from 0, as in GtkTextBuffer, and -1 is no line. Past the text's own come the program's derived
 * lines (program/outline.h). Connect with g_signal_connect_object(). The signals:
 *
 *   program-changed      The text was assembled again. "line-changed" follows.
 *   line-changed         The current line, its text or its explanation may have changed.
 *   highlight-changed    Another operand, field or bit group is lit.
 *   executing-changed    The line that a recorded run has reached changed.
 *   breakpoints-changed
 *   folds-changed        A line was folded or unfolded.
 *   loaded               Another document took this one's place. Follows its "program-changed".
 *   finish-typing        An entry that holds back what was typed must write it into the text now.
 *   announced (char *)   A sentence for the user, which the window shows as a toast.
 *   example-requested    (char *title, char *text) Returning TRUE takes over the loading.
 *   file-requested       (PrismSourceFile *, int line) Another of the program's files is to be shown.
 *
 * The properties "busy", "job" and "modified" can be read, and notify.
 *
 * What the getters return is the session's, and lasts until the next edit or the signal that concerns it. */
#pragma once

#include "explain/explanation.h"
#include "model/job.h"
#include "program/program.h"

#include <gtksourceview/gtksource.h>

#define PRISM_TYPE_SESSION (prism_session_get_type())
G_DECLARE_FINAL_TYPE(PrismSession, prism_session, PRISM, SESSION, GObject)

PrismSession *prism_session_new(void);

GtkSourceBuffer *prism_session_get_buffer(PrismSession *self);
const char *prism_session_get_text(PrismSession *self);
char *prism_session_dup_text(PrismSession *self);
int prism_session_get_line_count(PrismSession *self);
char *prism_session_dup_line(PrismSession *self, int line);

/* Takes `text` as a new, unmodified document with nothing to undo. The first instruction becomes the current line. */
void prism_session_load(PrismSession *self, const char *text);

/* The same for an example, but a window first asks about unsaved work, and then shows its Encoding page. */
void prism_session_open_example(PrismSession *self, const char *title, const char *text);
void prism_session_load_example(PrismSession *self, const char *title, const char *text);

/* The same with all that can be said of a document. Only the text is needed. */
typedef struct {
    const char *text;
    const char *title; /* of an example */
    const char *charset;
    const char *path;
    PrismProject *project; /* in place of a path: what a lesson lets its program include */
} PrismLoading;
void prism_session_load_full(PrismSession *self, PrismLoading loading);

/* Where the text is saved, and so where the files that it includes are looked for. */
void prism_session_set_path(PrismSession *self, const char *path);
const PrismProject *prism_session_get_project(PrismSession *self);

/* As in PrismProgramOptions. */
const char *prism_session_get_charset(PrismSession *self);
void prism_session_set_charset(PrismSession *self, const char *charset);

/* NULL unless the document is an example. */
const char *prism_session_get_example_title(PrismSession *self);

/* The text as it is now, with a NUL after it. */
GBytes *prism_session_dup_bytes(PrismSession *self);

/* Whether the text differs from the one last loaded or saved. With a NULL `saved`, every text does. */
gboolean prism_session_get_modified(PrismSession *self);
void prism_session_set_saved(PrismSession *self, GBytes *saved);

/* Never NULL; it may hold errors. Only while "busy" is it behind the text: a long one is assembled on a thread. */
PrismProgram *prism_session_get_program(PrismSession *self);
gboolean prism_session_get_busy(PrismSession *self);

/* The program of the text as it is now, also in the middle of an edit or while the session is busy. */
PrismProgram *prism_session_ref_program(PrismSession *self);

/* A thread's work on the text, or NULL. Once assembling is cancelled, the session stays busy until the next edit or
 * restart. */
PrismJob *prism_session_get_job(PrismSession *self);
void prism_session_restart(PrismSession *self);

/* Before the text is used, or the current line is left, by a way that need not move the focus. */
void prism_session_finish_typing(PrismSession *self);

/* Brings the program up to date now, with all that was typed, however long that takes. */
void prism_session_catch_up(PrismSession *self);

PrismMode prism_session_get_mode(PrismSession *self);
PrismSyntax prism_session_get_syntax(PrismSession *self);

/* The line that holds the text cursor, or a derived one under it. It is always one of the program's, so it waits while
 * the session is busy. Going to a derived line unfolds what hides it. */
int prism_session_get_current_line(PrismSession *self);
void prism_session_set_current_line(PrismSession *self, int line);

/* Goes to the next (1) or previous (-1) line that has bytes: through calls, but past files that are folded. Returns
 * FALSE, and stays, if there is none. */
gboolean prism_session_move_current_line(PrismSession *self, int direction);

gboolean prism_session_is_unfolded(PrismSession *self, int line);
void prism_session_set_unfolded(PrismSession *self, int line, gboolean unfolded);
GArray *prism_session_list_unfolded(PrismSession *self); /* of int */

/* “Line 12”, or for a derived line “Under line 12”. */
char *prism_session_dup_position(PrismSession *self);

/* Why the current line cannot be changed, which is so if it is derived; or NULL. The second announces it. */
char *prism_session_dup_refusal(PrismSession *self);
gboolean prism_session_may_edit(PrismSession *self);

/* To where a derived line is written, and to the macro or the file that a line stands for. */
void prism_session_go_to_written(PrismSession *self, int line);
void prism_session_go_to_expansion(PrismSession *self, int line);

/* Of the current line, or NULL if it has nothing to explain. A call has not: the lines under it have. */
const PrismExplanation *prism_session_get_explanation(PrismSession *self);

/* What is pointed at in the current line. A widget sets what it knows and leaves the rest -1; each view lights
 * whatever of its own belongs to that. Moving to another line clears it. */
typedef struct {
    int operand; /* index in Intel's order */
    int part;    /* a PrismAspect: of that operand, or with none, of the whole instruction */
    int field;   /* index among the explanation's fields */
    int group;   /* index among that field's bit groups */
} PrismHighlight;

#define PRISM_NO_HIGHLIGHT ((PrismHighlight){-1, -1, -1, -1})

PrismHighlight prism_session_get_highlight(PrismSession *self);
void prism_session_set_highlight(PrismSession *self, PrismHighlight highlight);

/* The editor marks this line and scrolls to it. It also becomes the current line. An edit clears it. */
int prism_session_get_executing_line(PrismSession *self);
void prism_session_set_executing_line(PrismSession *self, int line);

/* The same for a line of `loaded`, which is the program as it was laid out for running. Only a derived line needs it.
 */
void prism_session_set_executing_statement(PrismSession *self, const PrismProgram *loaded, unsigned statement);
/* That line, if --header generated it; otherwise -1. */
int prism_session_get_executing_header_line(PrismSession *self);

/* Breakpoints stay with their lines through edits. */
gboolean prism_session_has_breakpoint(PrismSession *self, int line);
gboolean prism_session_has_breakpoint_under(PrismSession *self, int top);
gboolean prism_session_has_breakpoints(PrismSession *self);
void prism_session_toggle_breakpoint(PrismSession *self, int line);
gboolean prism_session_stops_at(PrismSession *self, const PrismProgram *loaded, unsigned statement);

/* For "Copied", or why something could not be done. Plain text. */
void prism_session_announce(PrismSession *self, const char *sentence);
