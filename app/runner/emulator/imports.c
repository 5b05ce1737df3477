#include "emulator/imports.h"

#include "courses/routines.h"
#include "libc/libc.h"
#include "runner.h"

#include <stdlib.h>

typedef struct {
    const Routine *routine;
    LibcFunction function;
} ImportTarget;

static ImportTarget *targets;
static PrismWireMap cells;

void imports_link(void)
{
    const PrismWireImport *imports = runner_shared(request.imports.at);
    if (!request.imports.count || request.mode == PRISM_MODE_16)
        return;
    if (!imports->size)
        cells = *runner_map_at(imports->cell);
    targets = calloc(request.imports.count, sizeof *targets);
    if (!targets)
        runner_refuse(PRISM_END_NO_MEMORY, 0);
    for (size_t i = 0; i < request.imports.count; i++) {
        const char *name = runner_shared(imports[i].name_at);
        targets[i].routine = routines_find(name);
        if (!targets[i].routine && !libc_find(name, &targets[i].function))
            runner_refuse(PRISM_END_MISSING_SYMBOL, i);
        if (imports[i].size && !libc_set_variable(name, imports[i].cell))
            runner_refuse(PRISM_END_NO_VARIABLE, i);
        engine_write(imports[i].slot, &imports[i].cell, request.mode / 8);
    }
}

bool imports_include(uint64_t address)
{
    return address - cells.address < cells.size;
}

void imports_call(uint64_t address, PrismCpu *cpu)
{
    const PrismWireImport *imports = runner_shared(request.imports.at);
    size_t index = 0;
    while (index < request.imports.count && imports[index].cell != address)
        index++;
    if (index == request.imports.count)
        runner_finish(PRISM_END_FETCH, 0, address);
    if (targets[index].routine)
        routines_call(targets[index].routine, cpu);
    else
        libc_call(&targets[index].function, index, cpu);
}
