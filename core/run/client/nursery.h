/* For many runs in a row. Loading a runner takes longer than most runs, so a nursery keeps one of each kind waiting,
 * which only makes copies of itself. It never sees a program, and each run is still a new process.
 *
 * A nursery belongs to one thread. */
#pragma once

#include "run/client/process.h"

typedef struct PrismNursery PrismNursery;

PrismNursery *prism_nursery_new(void);
void prism_nursery_free(PrismNursery *nursery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismNursery, prism_nursery_free)

/* As prism_process_start(), which it leaves the work to if it is NULL or cannot copy a runner. `name` is static. */
bool prism_nursery_start(PrismNursery *nursery, PrismProcess *process, const char *name, int shared, GError **error);
