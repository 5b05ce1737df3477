/* The program's text, with each line's bytes beside it. */
#pragma once

#include "model/session.h"

#define PRISM_TYPE_EDITOR (prism_editor_get_type())
G_DECLARE_FINAL_TYPE(PrismEditor, prism_editor, PRISM, EDITOR, GtkSourceView)

/* Put it into a scrolled window. */
GtkWidget *prism_editor_new(PrismSession *session);

/* Pastes the clipboard as machine code, even where it could be text. */
void prism_editor_paste_bytes(PrismEditor *self);
