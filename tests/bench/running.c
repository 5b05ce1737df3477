#include "bench.h"
void bench_run(void){}
void bench_trace(void){}
