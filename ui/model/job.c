#include "model/job.h"

struct _PrismJob {
    GCancellable parent_instance;
    int thousandths;
};

G_DEFINE_FINAL_TYPE(PrismJob, prism_job, G_TYPE_CANCELLABLE)

static void prism_job_class_init(PrismJobClass *klass)
{
}

static void prism_job_init(PrismJob *self)
{
}

PrismJob *prism_job_new(void)
{
    return g_object_new(PRISM_TYPE_JOB, NULL);
}

double prism_job_get_fraction(PrismJob *self)
{
    return g_atomic_int_get(&self->thousandths) / 1000.0;
}

bool prism_job_report(double fraction, void *job)
{
    g_atomic_int_set(&PRISM_JOB(job)->thousandths, (int)(fraction * 1000));
    return !g_cancellable_is_cancelled(job);
}

void prism_job_drop(PrismJob **job)
{
    g_autoptr(PrismJob) dropped = g_steal_pointer(job);
    g_cancellable_cancel(G_CANCELLABLE(dropped));
}
