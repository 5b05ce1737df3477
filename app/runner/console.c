#include "console.h"

#include "recorder.h"
#include "runner.h"

#include <errno.h>

#define MAX_PIECES 1024 /* Linux's limit for writev */

static size_t input_used;
static size_t output_length;

void console_put(uint8_t byte, uint64_t at)
{
    if (output_length == PRISM_MAX_OUTPUT)
        runner_finish(PRISM_END_OUTPUT_LIMIT, 0, at);
    *(uint8_t *)runner_shared(request.output_at + output_length) = byte;
    report->output_length = ++output_length;
}

int console_peek(void)
{
    report->lacked_input = request.input.count == 0;
    return input_used < request.input.count ? *(uint8_t *)runner_shared(request.input.at + input_used) : -1;
}

int console_get(void)
{
    int byte = console_peek();
    input_used += byte >= 0;
    return byte;
}

int64_t console_read(uint32_t descriptor, uint64_t address, uint64_t length)
{
    if (descriptor != 0)
        return -EBADF;
    if (length == 0 || console_peek() < 0)
        return 0;
    size_t left = request.input.count - input_used;
    size_t wanted = length < left ? length : left;
    recorder_watch(address, wanted);
    size_t done = engine_write(address, runner_shared(request.input.at + input_used), wanted);
    input_used += done;
    return done ? (int64_t)done : -EFAULT;
}

int64_t console_write(uint32_t descriptor, uint64_t address, uint64_t length, uint64_t at)
{
    if (descriptor != 1 && descriptor != 2)
        return -EBADF;
    size_t room = PRISM_MAX_OUTPUT - output_length;
    size_t done = engine_read(address, runner_shared(request.output_at + output_length), length < room ? length : room);
    report->output_length = output_length += done;
    if (done == room && length > room)
        runner_finish(PRISM_END_OUTPUT_LIMIT, 0, at);
    return done || !length ? (int64_t)done : -EFAULT;
}

static int64_t write_pieces(uint32_t descriptor, uint64_t list, uint64_t count, uint64_t at)
{
    if (count > MAX_PIECES)
        return -EINVAL;
    int64_t total = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t piece[2];
        if (engine_read(list + i * sizeof piece, piece, sizeof piece) < sizeof piece)
            return -EFAULT;
        int64_t done = console_write(descriptor, piece[0], piece[1], at);
        if (done < 0)
            return total ? total : done;
        total += done;
    }
    return total;
}

bool console_system_call(uint64_t number, const uint64_t arguments[3], uint64_t at, int64_t *answer)
{
    switch (number) {
    case LINUX_READ: *answer = console_read(arguments[0], arguments[1], arguments[2]); return true;
    case LINUX_WRITE: *answer = console_write(arguments[0], arguments[1], arguments[2], at); return true;
    case LINUX_WRITEV: *answer = write_pieces(arguments[0], arguments[1], arguments[2], at); return true;
    case LINUX_EXIT:
    case LINUX_EXIT_GROUP: runner_finish(PRISM_END_EXITED, arguments[0] & 0xff, at);
    default: return false;
    }
}
