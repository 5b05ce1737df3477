/* How all edits but typing reach a session's buffer. */
#pragma once

#include "model/session.h"

/* Makes one undo step, and one assembly, of the edits in between. Inside, the program is not brought up to date. */
void prism_session_begin_edit(PrismSession *self);
void prism_session_end_edit(PrismSession *self);

/* An undo step of its own, unless it is inside an edit. Both places end up after the new text. */
void prism_session_splice(PrismSession *self, GtkTextIter *start, GtkTextIter *end, const char *text, size_t length);

/* Unlike prism_session_load(), this can be undone. Only what differs is touched, in few steps however much that is. */
void prism_session_replace_text(PrismSession *self, const char *text);
