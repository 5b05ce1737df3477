/* Marks a class's files against all of a lesson's tests, on all cores. */
#pragma once

#include "learn/marking/mark.h"

#define PRISM_MAX_ANSWER_SIZE (1U << 20)

/* Gets each file's PrismTestReport in the order of the lesson's tests. It is called in the order of the files, on the
 * calling thread, as soon as that file and those before it are marked. */
typedef void PrismReportTaker(const char *path, const GArray *reports, void *data);

/* A file that cannot be read fails every test. `paths` ends with NULL. */
void prism_class_mark(const PrismLesson *lesson, const char *const *paths, const PrismMarkOptions *options,
                      PrismReportTaker *take, void *data);
