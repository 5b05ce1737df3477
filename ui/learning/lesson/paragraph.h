#pragma once

#include "learning/study/study.h"

/* A label with the words of a heading or a paragraph. Those that mean something are links, which tell the study when
 * the pointer or the keyboard comes to them. */
GtkWidget *prism_paragraph_new(PrismSession *session, const PrismLesson *lesson, const PrismLessonPart *part);
