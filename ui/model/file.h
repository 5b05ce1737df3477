/* Where a session's text came from and is saved to. Emits "changed" when any getter's answer may have changed. */
#pragma once

#include "model/opening.h"
#include "model/session.h"

#define PRISM_TYPE_FILE (prism_file_get_type())
G_DECLARE_FINAL_TYPE(PrismFile, prism_file, PRISM, FILE, GObject)

/* Whenever the session loads another text, the file forgets what it knew. */
PrismFile *prism_file_new(PrismSession *session);
PrismSession *prism_file_get_session(PrismFile *self);

/* Loads what was read into the session. */
void prism_file_adopt(PrismFile *self, const PrismOpening *opening);

/* Where Save writes, or NULL if it has to ask. Text made from a file's bytes has no location, but an origin. */
GFile *prism_file_get_location(PrismFile *self);
GFile *prism_file_get_origin(PrismFile *self);

/* The binary that the origin is, and the function of it that the text was made from; or NULL. */
PrismBinary *prism_file_get_binary(PrismFile *self);
const PrismBinaryFunction *prism_file_get_function(PrismFile *self);
/* Whether the text is still that function, and so has the binary's addresses. */
gboolean prism_file_is_as_compiled(PrismFile *self);

/* Whether the origin is bare bytes, which do not say what mode they are for. */
gboolean prism_file_is_raw(PrismFile *self);

char *prism_file_dup_title(PrismFile *self);

/* A name for a new file with the same stem. A NULL extension gives the text's own. */
char *prism_file_suggest_name(PrismFile *self, const char *extension);

/* The folder of the location or the origin, or NULL. */
GFile *prism_file_dup_folder(PrismFile *self);

/* Whether another program has written other contents to the location. */
gboolean prism_file_get_changed_on_disk(PrismFile *self);

/* Takes the text that was read from the location again, as one undo step. */
gboolean prism_file_reload(PrismFile *self, const PrismOpening *opening, GError **error);

/* The next three take turns on a thread, and call `done` with the file as the source. */

/* Writes the text as it is now, in the character set and with the line ends that it came in. After a failure the text
 * and the location are as they were. Refuses to replace the origin; another program's changes, unless `overwrite`,
 * with G_IO_ERROR_WRONG_ETAG; and a character that the set lacks with G_CONVERT_ERROR_ILLEGAL_SEQUENCE. */
void prism_file_save(PrismFile *self, GFile *target, gboolean overwrite, GAsyncReadyCallback done, gpointer data);

/* Writes something made from the text. Refuses to replace the text's own file. */
void prism_file_export(PrismFile *self, GFile *target, GBytes *contents, GAsyncReadyCallback done, gpointer data);

/* Only waits for those before it. */
void prism_file_wait(PrismFile *self, GAsyncReadyCallback done, gpointer data);

gboolean prism_file_finish(GAsyncResult *result, GError **error);
GFile *prism_file_get_target(GAsyncResult *result);
gboolean prism_file_is_busy(PrismFile *self);

/* From now on the text is saved, and its strings assemble, as UTF-8. */
void prism_file_use_utf8(PrismFile *self);

/* All that is needed to go on after a crash, and back: the location, the origin, the location's checksum, an example's
 * title, the character set, the contents that were opened, and the text. */
#define PRISM_FILE_STATE_TYPE "(msmsmsmsmsays)"
GVariant *prism_file_dup_state(PrismFile *self);
void prism_file_restore_state(PrismFile *self, GVariant *state);
