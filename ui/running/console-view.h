/* A run's output, with what was typed among it. While the run goes on, the user types at its end, as at a terminal.
 * "typed" (a string) carries each line or key, and an empty string for the input's end. "copy-all" follows a click. */
#pragma once

#include "run/steps/transcript.h"

#include <adwaita.h>

#define PRISM_TYPE_CONSOLE_VIEW (prism_console_view_get_type())
G_DECLARE_FINAL_TYPE(PrismConsoleView, prism_console_view, PRISM, CONSOLE_VIEW, AdwBin)

/* A line that is being typed stays. */
void prism_console_view_show(PrismConsoleView *self, const PrismTranscript *transcript);

/* Whether the run goes on, and what it waits for. A wish takes the focus. */
void prism_console_view_set_live(PrismConsoleView *self, bool is_live, PrismWish wish);
