/* How a run ended: the value, or the sentence and its line. "line-chosen" follows a click on that line. */
#pragma once

#include "run/result.h"

#include <adwaita.h>

#define PRISM_TYPE_RUN_SUMMARY (prism_run_summary_get_type())
G_DECLARE_FINAL_TYPE(PrismRunSummary, prism_run_summary, PRISM, RUN_SUMMARY, AdwBin)

/* `fill` gives the button its popover when that is wanted. */
void prism_run_summary_set_settings(PrismRunSummary *self, GtkMenuButtonCreatePopupFunc fill, gpointer data);

/* Closing them writes what was typed into the text. */
void prism_run_summary_close_settings(PrismRunSummary *self);

/* `result` may be NULL. A stale one is of a text that has changed since. */
void prism_run_summary_show(PrismRunSummary *self, const PrismRunResult *result, bool is_stale);

/* Says what is being waited for, until the next prism_run_summary_show(). */
void prism_run_summary_wait(PrismRunSummary *self, const char *title, bool is_busy);

/* Takes away the outcome of the run before. */
void prism_run_summary_clear(PrismRunSummary *self);

/* The line of the result's program at which it failed, or PRISM_NO_LINE. */
unsigned prism_run_failed_line(const PrismRunResult *result);
