/* Where a session's text came from and is saved to. Emits "changed" when any getter's answer may have changed. */
#pragma once

#include "model/opening.h"
#include "model/session.h"

#define PRISM_TYPE_FILE (prism_file_get_type())
G_DECLARE_FINAL_TYPE(PrismFile, prism_file, PRISM, FILE, GObject)

/* Whenever the session loads another text, the file forgets what it knew. */
PrismFile *prism_file_new(PrismSession *session);

/* Loads what was read into the session. */
void prism_file_adopt(PrismFile *self, const PrismOpening *opening);

/* Where Save writes, or NULL if it has to ask. Text made from a file's bytes has no location, but an origin. */
GFile *prism_file_get_location(PrismFile *self);
GFile *prism_file_get_origin(PrismFile *self);

/* Whether the origin is bare bytes, which do not say what mode they are for. */
gboolean prism_file_is_raw(PrismFile *self);

char *prism_file_dup_title(PrismFile *self);

/* A name for a new file with the same stem. A NULL extension gives the text's own. */
char *prism_file_suggest_name(PrismFile *self, const char *extension);

/* The folder of the location or the origin, or NULL. */
GFile *prism_file_dup_folder(PrismFile *self);

/* Whether another program has written other contents to the location. The first reads the file to see. */
gboolean prism_file_check_disk(PrismFile *self);
gboolean prism_file_get_changed_on_disk(PrismFile *self);

/* Takes the location's present text, as one undo step. */
gboolean prism_file_reload(PrismFile *self, GError **error);

/* After a failure the file on disk, the text and the location are as they were. Refuses to replace the origin. */
gboolean prism_file_save(PrismFile *self, GFile *target, GError **error);

/* Writes something made from the text. Refuses to replace the text's own file. */
gboolean prism_file_export(PrismFile *self, GFile *target, GBytes *contents, GError **error);

/* All that is needed to go on after a crash, and back. */
#define PRISM_FILE_STATE_TYPE "(msmsmsmsbs)"
GVariant *prism_file_dup_state(PrismFile *self);
void prism_file_restore_state(PrismFile *self, GVariant *state);
