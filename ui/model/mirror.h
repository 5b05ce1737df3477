/* A text buffer's contents in one piece, kept up edit by edit: asking the buffer for all of a long text takes longer
 * than assembling it. It also turns every line end that enters the buffer into "\n", so that the buffer and the
 * assembler count the same lines. */
#pragma once

#include <gtk/gtk.h>

/* The buffer must be empty. The string is the buffer's, and is up to date when that emits "changed". */
const GString *prism_mirror_attach(GtkTextBuffer *buffer);

/* Between a place in such a buffer and a byte of its string. Not for a handler that runs before an edit is made. */
size_t prism_mirror_offset_of(const GtkTextIter *place);
GtkTextIter prism_mirror_place_of(GtkTextBuffer *buffer, size_t offset);
