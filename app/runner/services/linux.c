#include "services/linux.h"

#include "console.h"
#include "recorder.h"
#include "runner.h"
#include "services/allocation.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#define NO_NUMBER UINT64_MAX
#define MAX_PIECES 1024 /* Linux's limit for writev */

typedef struct {
    uint64_t arguments[6];
    unsigned word; /* the size of a pointer or a long: 4 for int 80h, in any mode */
} SystemCall;

static int64_t serve_read(const SystemCall *call)
{
    return console_read(call->arguments[0], call->arguments[1], call->arguments[2]);
}

static int64_t serve_write(const SystemCall *call)
{
    return console_write(call->arguments[0], call->arguments[1], call->arguments[2]);
}

static int64_t serve_writev(const SystemCall *call)
{
    if (call->arguments[2] > MAX_PIECES)
        return -EINVAL;
    int64_t total = 0;
    for (uint64_t i = 0; i < call->arguments[2]; i++) {
        uint64_t piece[2] = {0};
        for (unsigned k = 0; k < 2; k++) {
            if (engine_read(call->arguments[1] + (2 * i + k) * call->word, &piece[k], call->word) < call->word)
                return -EFAULT;
        }
        int64_t done = console_write(call->arguments[0], piece[0], piece[1]);
        if (done < 0)
            return total ? total : done;
        total += done;
    }
    return total;
}

static int64_t serve_exit(const SystemCall *call)
{
    runner_end(PRISM_END_EXITED, (int32_t)call->arguments[0]);
}

static int64_t serve_getpid(const SystemCall *call)
{
    return getpid();
}

/* Returns 0 or -EFAULT. */
static int64_t store_words(const SystemCall *call, uint64_t address, const int64_t *words, size_t count)
{
    recorder_watch(address, count * call->word);
    for (size_t i = 0; i < count; i++) {
        if (engine_write(address + i * call->word, &words[i], call->word) < call->word)
            return -EFAULT;
    }
    return 0;
}

static int64_t serve_time(const SystemCall *call)
{
    int64_t now = runner_time();
    return store_words(call, call->arguments[0], &now, call->arguments[0] != 0) ? -EFAULT : now;
}

static int64_t serve_clock_gettime(const SystemCall *call)
{
    struct timespec now;
    clockid_t clock = (clockid_t)call->arguments[0];
    if (clock < 0 || clock > CLOCK_BOOTTIME || clock_gettime(clock, &now) != 0)
        return -EINVAL;
    return store_words(call, call->arguments[1], (int64_t[]){now.tv_sec, now.tv_nsec}, 2);
}

static int64_t serve_gettimeofday(const SystemCall *call)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return store_words(call, call->arguments[0], (int64_t[]){now.tv_sec, now.tv_nsec / 1000},
                       call->arguments[0] ? 2 : 0);
}

static int64_t serve_close(const SystemCall *call)
{
    return 0;
}

static int64_t serve_brk(const SystemCall *call)
{
    return (int64_t)allocation_brk(call->arguments[0]);
}

static int64_t serve_mmap(const SystemCall *call)
{
    return allocation_mmap(call->arguments[0], call->arguments[1], (int)call->arguments[2], call->arguments[3]);
}

/* The first 32-bit mmap takes its arguments from memory. */
static int64_t serve_old_mmap(const SystemCall *call)
{
    uint32_t words[6];
    if (engine_read(call->arguments[0], words, sizeof words) < sizeof words)
        return -EFAULT;
    return allocation_mmap(words[0], words[1], (int)words[2], words[3]);
}

static int64_t serve_munmap(const SystemCall *call)
{
    return allocation_munmap(call->arguments[0], call->arguments[1]);
}

static int64_t serve_mprotect(const SystemCall *call)
{
    return allocation_mprotect(call->arguments[0], call->arguments[1], (int)call->arguments[2]);
}

/* The numbers are x86's on any host. On this processor, the sandbox passes some of them to the kernel instead. */
static const struct {
    uint64_t number, number_32;
    int64_t (*serve)(const SystemCall *call);
} calls[] = {
    {0, 3, serve_read},
    {1, 4, serve_write},
    {3, 6, serve_close},
    {9, 192, serve_mmap},
    {NO_NUMBER, 90, serve_old_mmap},
    {10, 125, serve_mprotect},
    {11, 91, serve_munmap},
    {12, 45, serve_brk},
    {20, 146, serve_writev},
    {39, 20, serve_getpid},
    {60, 1, serve_exit},
    {96, 78, serve_gettimeofday},
    {186, 224, serve_getpid}, /* gettid */
    {201, 13, serve_time},
    {228, 265, serve_clock_gettime},
    {231, 252, serve_exit},
};

static int64_t note_failure(const SystemCall *call, uint32_t number, int64_t answer)
{
    const uint64_t *given = call->arguments;
    if (answer < 0 && !report->failed_call.error && runner_is_program_code(engine_address()))
        report->failed_call = (PrismWireCall){
            engine_address(), {given[0], given[1], given[2]}, call->word, (int32_t)number, (int32_t)-answer};
    return answer;
}

static int64_t serve(const uint64_t *general, const PrismRegister *registers, unsigned word)
{
    uint32_t number = general[PRISM_CPU_AX];
    SystemCall call = {.word = word};
    for (size_t i = 0; i < sizeof call.arguments / sizeof *call.arguments; i++)
        call.arguments[i] = prism_low_bytes(general[prism_registers[registers[i]].number], word);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        if (number == (word == 4 ? calls[i].number_32 : calls[i].number))
            return note_failure(&call, number, calls[i].serve(&call));
    }
    runner_end(word == 4 ? PRISM_END_SYSTEM_CALL_32 : PRISM_END_SYSTEM_CALL, number);
}

int64_t linux_system_call(const uint64_t *general)
{
    return serve(general, prism_syscall_arguments, 8);
}

int64_t linux_interrupt(const uint64_t *general)
{
    return serve(general, prism_int80_arguments, 4);
}
