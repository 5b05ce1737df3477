/* What the window embeds for the lessons. */
#pragma once

#include "model/session.h"

/* The Examples menu button: the lessons in teaching order, and the glossary. */
GtkWidget *prism_lessons_button_new(PrismSession *session);

/* A strip for above the editor, which shows itself when it has something to say. While the document is a lesson it
 * names it and leads to the previous and the next. With `first_start`, it begins by offering the first lesson. */
GtkWidget *prism_lesson_bar_new(PrismSession *session, gboolean first_start);

/* Lessons are numbered from 0. */
void prism_lesson_open(PrismSession *session, unsigned number);
