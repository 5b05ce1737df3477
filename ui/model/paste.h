/* Pasting at the cursor, in place of any selection. Each is one undo step. */
#pragma once

#include "model/session.h"

/* Hex in any of its usual shapes becomes instructions, unless it lands where a number is being written. */
void prism_session_paste(PrismSession *self, const char *text);

/* Always reads the text as hex, and says so if it is none. */
void prism_session_paste_bytes(PrismSession *self, const char *text);
