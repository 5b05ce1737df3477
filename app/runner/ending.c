/* Ends a run that has begun. */
#include "recorder.h"
#include "runner.h"

void runner_finish(PrismWireEnd end, uint64_t detail, uint64_t address)
{
    engine_settle();
    report->cpu = *engine_cpu();
    report->log_is_whole = recorder_is_on();
    recorder_end_step(&report->cpu);
    report->address = address;
    engine_read(address, report->code, sizeof report->code);
    runner_refuse(end, detail);
}

void runner_end(PrismWireEnd end, uint64_t detail)
{
    runner_finish(end, detail, engine_address());
}

uint64_t runner_pop(PrismCpu *cpu)
{
    size_t size = request.mode / 8;
    uint64_t word = 0;
    if (engine_read(cpu->general[PRISM_CPU_SP], &word, size) < size)
        runner_end(PRISM_END_READ, cpu->general[PRISM_CPU_SP]);
    cpu->general[PRISM_CPU_SP] += size;
    return word;
}
