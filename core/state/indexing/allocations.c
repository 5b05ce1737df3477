#include "state/indexing/allocations.h"

#include "run/limits.h"
#include "state/moment.h"

#define ERRORS 4096 /* a system call gives the last so many numbers when it fails */

static PrismAllocation *allocate(PrismHistory *history, Allocator *allocator, unsigned step, uint64_t address,
                                 uint64_t size, bool is_cleared)
{
    if (!address || prism_low_bytes(-address, history->word) < ERRORS || size > PRISM_MAX_RUN_MEMORY)
        return NULL;
    PrismAllocation made = {
        address, size, history->allocations->len + 1, step, PRISM_NEVER, history->steps[step].outside, is_cleared};
    PrismAllocation *allocation = g_memdup2(&made, sizeof made);
    g_ptr_array_add(history->allocations, allocation);
    g_hash_table_replace(allocator->live, &allocation->address, allocation);
    return allocation;
}

static PrismAllocation *release(Allocator *allocator, unsigned step, uint64_t address)
{
    PrismAllocation *allocation = g_hash_table_lookup(allocator->live, &address);
    if (allocation)
        allocation->end = step;
    g_hash_table_remove(allocator->live, &address);
    return allocation;
}

static void copy_into(PrismAllocation *allocation, uint64_t original, uint64_t size)
{
    if (!allocation)
        return;
    allocation->original = original;
    allocation->copied = MIN(size, allocation->size);
}

static uint64_t string_size(const PrismHistory *history, unsigned step, uint64_t address)
{
    uint64_t size = 0;
    for (uint64_t byte = 1; byte && prism_history_read(history, step, address + size, 1, &byte);)
        size++;
    return size;
}

void allocations_follow(PrismHistory *history, Allocator *allocator, unsigned step)
{
    static const char *const known[] = {"malloc", "calloc", "realloc", "free", "aligned_alloc", "strdup",
                                        "mmap",   "mmap2",  "munmap",  "brk",  "sbrk",          NULL};
    const char *name = history->steps[step].outside;
    if (!g_strv_contains(known, name) || (history->fails && step == history->last))
        return;
    PrismMoment moment;
    prism_moment_init(&moment, history, step);
    uint64_t first = prism_moment_argument(&moment, 0);
    uint64_t second = prism_moment_argument(&moment, 1);
    uint64_t answer = prism_low_bytes(moment.after.general[PRISM_CPU_AX], history->word);
    if (g_str_equal(name, "free") || g_str_equal(name, "munmap")) {
        release(allocator, step, first);
    } else if (g_str_equal(name, "malloc") || g_str_equal(name, "sbrk")) {
        if (first || *name == 'm')
            allocate(history, allocator, step, answer, first, *name == 's');
    } else if (g_str_equal(name, "calloc")) {
        allocate(history, allocator, step, answer, first * second, true);
    } else if (g_str_equal(name, "realloc")) {
        const PrismAllocation *old = answer || !second ? release(allocator, step, first) : NULL;
        copy_into(allocate(history, allocator, step, answer, second, false), first, old ? old->size : 0);
    } else if (g_str_equal(name, "strdup")) {
        uint64_t size = string_size(history, step, first);
        copy_into(allocate(history, allocator, step, answer, size, false), first, size);
    } else if (!g_str_equal(name, "brk")) {
        allocate(history, allocator, step, answer, second, g_str_has_prefix(name, "mmap"));
    } else if (prism_act_is_system_call(moment.act)) {
        if (answer > allocator->program_break)
            allocate(history, allocator, step, allocator->program_break, answer - allocator->program_break, true);
        allocator->program_break = answer;
    }
}
