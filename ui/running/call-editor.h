/* The popover that edits the program's run comment: arguments, input, entry, convention, and Y86's dialect. */
#pragma once

#include "model/session.h"

#define PRISM_TYPE_CALL_EDITOR (prism_call_editor_get_type())
G_DECLARE_FINAL_TYPE(PrismCallEditor, prism_call_editor, PRISM, CALL_EDITOR, GtkPopover)
