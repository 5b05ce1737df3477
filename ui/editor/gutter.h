/* Beside each line: its marks, its address and its bytes in their fields' colours. */
#pragma once

#include "model/session.h"

#define PRISM_TYPE_GUTTER (prism_gutter_get_type())
G_DECLARE_FINAL_TYPE(PrismGutter, prism_gutter, PRISM, GUTTER, GtkSourceGutterRenderer)

PrismGutter *prism_gutter_new(PrismSession *session);

/* Takes the width that suits an editor this wide. */
void prism_gutter_fit(PrismGutter *self, int editor_width);
