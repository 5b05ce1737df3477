#include "runner.h"

#include "copies.h"
#include "sandbox.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Away from the other mappings, which would otherwise move with its size, and so between a run and its replay. */
#define SHARED_HINT ((void *)UINT64_C(0x200000000000))

PrismWireRequest request;
PrismWireReport *report;

static uint8_t *shared;
static int64_t started_at;
static int64_t time_used;
static int64_t resumed_at;
static bool is_running;

static int64_t now(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static noreturn void leave(void)
{
    syscall(SYS_exit_group, 0L, (long)SANDBOX_OWN_CALL);
    __builtin_trap();
}

/* Dies when the thread that started it does. */
static void follow_parent(void)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0)
        runner_refuse(PRISM_END_NO_SANDBOX, errno);
    if (getppid() != request.parent)
        leave();
}

void runner_start(void)
{
    struct stat file;
    if (fstat(STDIN_FILENO, &file) == 0 && S_ISSOCK(file.st_mode))
        copies_serve();
    if (fstat(STDIN_FILENO, &file) != 0 || file.st_size < (off_t)sizeof(PrismWire) ||
        (shared = mmap(SHARED_HINT, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, STDIN_FILENO, 0)) == MAP_FAILED) {
        fputs("This program is started by AsmPrism. To run code, use “asmprism-cli run”.\n", stderr);
        exit(EXIT_FAILURE);
    }
    closefrom(0);
    request = ((PrismWire *)shared)->request;
    report = &((PrismWire *)shared)->report;
    started_at = now(CLOCK_MONOTONIC);
    follow_parent();
}

void *runner_shared(uint64_t offset)
{
    return shared + offset;
}

PrismWireConsole *runner_console(void)
{
    return &((PrismWire *)shared)->console;
}

const PrismWireMap *runner_map_at(uint64_t address)
{
    const PrismWireMap *maps = runner_shared(request.maps.at);
    for (size_t i = 0; i < request.maps.count; i++) {
        if (address - maps[i].address < maps[i].size)
            return &maps[i];
    }
    return NULL;
}

bool runner_is_program_code(uint64_t address)
{
    const PrismWireMap *map = runner_map_at(address);
    return map && map->executable && !map->holds_imports;
}

void runner_load(void)
{
    const PrismWireLoad *loads = runner_shared(request.loads.at);
    for (size_t i = 0; i < request.loads.count; i++)
        engine_write(loads[i].address, runner_shared(loads[i].bytes_at), loads[i].length);
}

static int compare_addresses(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

bool runner_is_listed(uint64_t address, PrismWireList ascending)
{
    return bsearch(&address, runner_shared(ascending.at), ascending.count, sizeof address, compare_addresses);
}

PrismWireEnd runner_end_at(uint64_t address, bool fell_through)
{
    if (address == request.return_address)
        return PRISM_END_RETURNED;
    if (runner_is_listed(address, request.code_ends))
        return PRISM_END_PAST_CODE;
    return fell_through && runner_is_listed(address, request.data_starts) ? PRISM_END_INTO_DATA : PRISM_END_UNREPORTED;
}

void runner_refuse(PrismWireEnd end, uint64_t detail)
{
    report->detail = detail;
    report->end = end;
    leave();
}

int64_t runner_time(void)
{
    return request.started / 1000000 + (now(CLOCK_MONOTONIC) - started_at) / 1000000000;
}

/* The processor's time, so that a busy machine cuts no program short. */
static int64_t time_since_resuming(void)
{
    return is_running ? now(CLOCK_PROCESS_CPUTIME_ID) - resumed_at : 0;
}

void runner_resume_clock(void)
{
    if (!is_running)
        resumed_at = now(CLOCK_PROCESS_CPUTIME_ID);
    is_running = true;
}

bool runner_pause_clock(void)
{
    bool was_running = is_running;
    time_used += time_since_resuming();
    is_running = false;
    return was_running;
}

bool runner_out_of_time(void)
{
    return time_used + time_since_resuming() >= request.timeout_ns;
}
