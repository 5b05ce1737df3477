/* Of a very long line, only the start, the end and the text around the cursor show. GTK lays a line out as a whole at
 * every key, and Pango's wrapping takes the square of its length. */
#pragma once

#include "program/program.h"

#include <gtk/gtk.h>

/* Once, before any text buffer is made. */
void prism_long_lines_init(void);

/* Before the buffer gets a view. */
void prism_long_lines_attach(GtkTextBuffer *buffer);

/* Moves on to the next character that shows, unless it is at one. */
void prism_long_lines_pass_hidden(GtkTextIter *place);

/* There, gtk_text_view_get_iter_location() is wrong. A cursor's location is right. */
bool prism_long_lines_is_past_gap(const GtkTextIter *place);

/* A sign for each gap. A click on it puts the cursor there, and so shows more. */
void prism_long_lines_snapshot(GtkTextView *view, PrismLineRange lines, GtkSnapshot *snapshot);
