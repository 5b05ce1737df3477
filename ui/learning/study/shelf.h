/* Holds one course, which a thread reads, and reads again when its files change. Its signals:
 *
 *   changed                      It holds another course, or the same one read again.
 *   opened (GFile *, GError *)   Follows, or stands for, the "changed" of prism_shelf_open(). Either may be NULL. */
#pragma once

#include "learn/lesson/course.h"

#define PRISM_TYPE_SHELF (prism_shelf_get_type())
G_DECLARE_FINAL_TYPE(PrismShelf, prism_shelf, PRISM, SHELF, GObject)

/* A folder, one lesson's file, or NULL for our own course. After a failure, it holds what it held. */
void prism_shelf_open(PrismShelf *self, GFile *location);
gboolean prism_shelf_is_opening(PrismShelf *self);

/* NULL until one has been read. */
const PrismCourse *prism_shelf_get_course(PrismShelf *self);
GFile *prism_shelf_get_location(PrismShelf *self);

/* The lesson of that id, or NULL; and the one that comes `offset` places after it. */
const PrismLesson *prism_shelf_find(PrismShelf *self, const char *id, int offset);

/* Whether the location is for a shelf, and not for the editor. */
gboolean prism_is_course_location(GFile *location);
