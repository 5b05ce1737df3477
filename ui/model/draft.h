/* A copy of unsaved work on disk, which outlives a crash. Each draft has a lock file beside it: the kernel drops the
 * lock when its process dies, and so tells an orphan from the draft of a window that is still open. */
#pragma once

#include "model/file.h"

typedef struct PrismDraft PrismDraft;

/* Follows the text from now on: written shortly after each change, and removed while there is nothing unsaved. */
PrismDraft *prism_draft_new(PrismSession *session, PrismFile *file);

/* Leaves unsaved work on disk for the next start, unless it was forgotten first. */
void prism_draft_free(PrismDraft *draft);
void prism_draft_forget(PrismDraft *draft);

/* Takes over one orphan, if there is one, and loads it into the session. */
gboolean prism_draft_adopt_orphan(PrismDraft *draft);
gboolean prism_draft_has_orphan(void);
