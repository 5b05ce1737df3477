/* Runs the session's program, and shows how it ended and its console. The session's walk gets the result.
 * The boolean property "running" is set while a run is under way. */
#pragma once

#include "model/walk.h"

#include <adwaita.h>

#define PRISM_TYPE_RUN_PANEL (prism_run_panel_get_type())
G_DECLARE_FINAL_TYPE(PrismRunPanel, prism_run_panel, PRISM, RUN_PANEL, AdwBin)

/* Visible only while a run has a use for it. */
GtkWidget *prism_run_panel_get_console(PrismRunPanel *self);

/* Stops at the first breakpoint that is reached. */
void prism_run_panel_run(PrismRunPanel *self);
void prism_run_panel_stop(PrismRunPanel *self);

/* Records a run first if there is none of the present text. */
void prism_run_panel_move(PrismRunPanel *self, PrismMove move);
