/* Work on a thread that tells how far it is and can be cancelled. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define PRISM_TYPE_JOB (prism_job_get_type())
G_DECLARE_FINAL_TYPE(PrismJob, prism_job, PRISM, JOB, GCancellable)

PrismJob *prism_job_new(void);
double prism_job_get_fraction(PrismJob *self);

/* The `progress` function of core's options, with the job as its data. For any thread. */
bool prism_job_report(double fraction, void *job);

/* Cancels the job, if there is one, and lets go of it. */
void prism_job_drop(PrismJob **job);
