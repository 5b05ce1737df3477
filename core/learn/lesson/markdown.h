/* Reads a lesson. That assembles its program, but runs nothing. */
#pragma once

#include "learn/lesson/lesson.h"

/* NULL only if the file cannot be read as text, or is too large. The message does not repeat its name. */
PrismLesson *prism_lesson_read(const char *path, GError **error);

/* From UTF-8 text. Without a `path`, it reaches no file at all. `id` may be NULL, for the usual one. */
PrismLesson *prism_lesson_parse(const char *text, const char *path, const char *id);
