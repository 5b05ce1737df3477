/* Time limits count the processor's time and not the wall's, so that a busy machine cuts no program short. */
#pragma once

#include <time.h>

/* 0 if the clock's process is gone. */
static inline double prism_processor_seconds(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static inline double prism_thread_seconds(void)
{
    return prism_processor_seconds(CLOCK_THREAD_CPUTIME_ID);
}
