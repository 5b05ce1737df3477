/* The students' copy of a lesson. */
#pragma once

#include "learn/lesson/lesson.h"

/* Its Markdown without the comments that stand on lines of their own: so without sample answers and hidden tests. */
char *prism_lesson_handout(const PrismLesson *lesson);
