/* What a learner has done, as named values in groups. A thread writes each change shortly after it is made, and only
 * that change, so that windows do not undo each other's. "changed" is emitted whenever the file has been visited,
 * and "task-marked" by standing.h. */
#pragma once

#include <gio/gio.h>

#define PRISM_TYPE_PROGRESS (prism_progress_get_type())
G_DECLARE_FINAL_TYPE(PrismProgress, prism_progress, PRISM, PROGRESS, GObject)

PrismProgress *prism_progress_new(void);

/* A group may be any bytes, and a name is one plain word. The value, or NULL, lasts until the main loop turns or it is
 * set. */
const char *prism_progress_get(PrismProgress *self, const char *group, const char *name);
void prism_progress_set(PrismProgress *self, const char *group, const char *name, const char *value);

/* One that was never set is 0. */
unsigned prism_progress_get_number(PrismProgress *self, const char *group, const char *name);
void prism_progress_set_number(PrismProgress *self, const char *group, const char *name, unsigned number);

/* The groups in which the name has that value. */
GPtrArray *prism_progress_find_groups(PrismProgress *self, const char *name, const char *value);
void prism_progress_rename_group(PrismProgress *self, const char *from, const char *to);

/* Writes now whatever is not yet written. */
void prism_progress_flush(PrismProgress *self);

/* Why the latest visit to the file failed, or NULL. The changes are tried again with the next. */
const char *prism_progress_get_failure(PrismProgress *self);
