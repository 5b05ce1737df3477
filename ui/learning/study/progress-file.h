/* The file of a learner's progress, as docs/learning.md describes it. For any thread. */
#pragma once

#include <gio/gio.h>

/* Strings by their keys, each of which is "GROUP NAME". Among changes, NULL removes a value. */
GHashTable *prism_progress_values_new(void);
void prism_progress_values_apply(GHashTable *values, GHashTable *changes);

char *prism_progress_file_path(void);

/* Makes the changes, which may be none, in the file as it is now, and returns all its values. Other processes wait
 * meanwhile. If it is cancelled before its turn comes, it changes nothing. */
GHashTable *prism_progress_file_update(GHashTable *changes, GCancellable *cancellable, GError **error);
