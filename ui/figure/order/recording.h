/* The run that a figure of steps is drawn from. */
#pragma once

#include "figure/subjects/choices.h"
#include "run/options.h"

#include <gio/gio.h>

/* Runs the program in the sandbox, as its run comment and then `stronger` say, and records it as far as those steps
 * need. For any thread. NULL, with a sentence, if it cannot be run. */
PrismHistory *prism_figure_record(const PrismProgram *program, const PrismCall *stronger, PrismStretch steps,
                                  GCancellable *cancellable, GError **error);

/* Whether recording again for those steps would add nothing. */
bool prism_figure_recording_serves(const PrismHistory *history, PrismStretch steps);
