/* The dropdowns of the current line, which follow its text and rewrite it, and the buttons that arrange lines. */
#pragma once

#include "model/session.h"

#define PRISM_TYPE_BUILDER (prism_builder_get_type())
G_DECLARE_FINAL_TYPE(PrismBuilder, prism_builder, PRISM, BUILDER, GtkBox)
