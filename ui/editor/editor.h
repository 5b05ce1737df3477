/* The program's text, with each line's bytes beside it. */
#pragma once

#include "model/session.h"

/* Put it into a scrolled window. */
#define PRISM_TYPE_EDITOR (prism_editor_get_type())
G_DECLARE_FINAL_TYPE(PrismEditor, prism_editor, PRISM, EDITOR, GtkSourceView)

/* Pastes the clipboard as machine code, even where it could be text. */
void prism_editor_paste_bytes(PrismEditor *self);

/* Marks what matches, which for "" is nothing. */
void prism_editor_set_sought(PrismEditor *self, const char *sought);
