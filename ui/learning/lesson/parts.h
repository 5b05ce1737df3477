/* The widget for each part of a lesson. */
#pragma once

#include "learning/study/study.h"

GtkWidget *prism_lesson_part_widget(PrismSession *session, const PrismLesson *lesson, const PrismLessonPart *part);
GtkWidget *prism_lesson_mistake_widget(const PrismLesson *lesson, const PrismLessonMistake *mistake);
