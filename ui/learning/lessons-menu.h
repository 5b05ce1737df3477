/* What the window embeds for the lessons. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

/* The Examples menu button: the lessons in teaching order, and the glossary. */
#define PRISM_TYPE_LESSONS_BUTTON (prism_lessons_button_get_type())
G_DECLARE_FINAL_TYPE(PrismLessonsButton, prism_lessons_button, PRISM, LESSONS_BUTTON, AdwBin)

/* A strip for above the editor, which shows itself when it has something to say. While the document is a lesson it
 * names it and leads to the previous and the next. */
#define PRISM_TYPE_LESSON_BAR (prism_lesson_bar_get_type())
G_DECLARE_FINAL_TYPE(PrismLessonBar, prism_lesson_bar, PRISM, LESSON_BAR, AdwBin)

void prism_lesson_bar_offer_first(PrismLessonBar *self);

/* Lessons are numbered from 0. */
void prism_lesson_open(PrismSession *session, unsigned number);
