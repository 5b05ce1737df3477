#include "console.h"

#include "recorder.h"
#include "runner.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define IDLE_POLLS 200 /* before asking for a key counts as waiting for one */

static size_t output_length;
static size_t input_used;
static size_t input_seen; /* the program has been shown that the input reaches this far */
static size_t line_end;
static uint32_t echo_count;
static uint32_t order_count;
static unsigned idle_polls;

static const char *input(void)
{
    return runner_shared(request.input.at);
}

static size_t input_length(void)
{
    size_t length = runner_console()->input_length;
    return length < request.input.count ? length : request.input.count;
}

static size_t room_for(size_t length)
{
    return length < PRISM_MAX_OUTPUT - output_length ? length : PRISM_MAX_OUTPUT - output_length;
}

static void count_output(size_t done, size_t wanted)
{
    runner_console()->output_length = output_length += done;
    if (done < wanted && output_length == PRISM_MAX_OUTPUT)
        runner_end(PRISM_END_OUTPUT_LIMIT, 0);
}

void console_print(const void *bytes, size_t length)
{
    memcpy(runner_shared(request.output_at + output_length), bytes, room_for(length));
    count_output(room_for(length), length);
}

void console_put(uint8_t byte)
{
    console_print(&byte, 1);
}

void console_order(PrismScreenOrderKind kind, uint8_t first, uint8_t second)
{
    if (order_count == request.orders.count)
        runner_end(PRISM_END_OUTPUT_LIMIT, 0);
    PrismScreenOrder *orders = runner_shared(request.orders.at);
    orders[order_count] = (PrismScreenOrder){recorder_step(), output_length, echo_count, kind, first, second};
    runner_console()->order_count = ++order_count;
}

/* Returns false if no more input will come. */
static bool wait_for(PrismWish wish)
{
    PrismWireEnd end = runner_console()->input_end;
    if (end == PRISM_END_INPUT_OVER)
        return false;
    if (end)
        runner_end(end, 0);
    bool was_counting = runner_pause_clock();
    runner_console()->wish = wish;
    while (runner_console()->wish && !runner_console()->input_end)
        continue;
    if (was_counting)
        runner_resume_clock();
    return true;
}

int console_peek(void)
{
    while (input_used >= input_length()) {
        if (!wait_for(PRISM_WISH_KEY))
            return -1;
    }
    input_seen = input_used + 1;
    idle_polls = 0;
    return (uint8_t)input()[input_used];
}

int console_get(void)
{
    int byte = console_peek();
    input_used += byte >= 0;
    return byte;
}

int console_poll(void)
{
    return request.is_typed && input_used >= input_seen && ++idle_polls < IDLE_POLLS ? -1 : console_peek();
}

int console_look_ahead(size_t distance)
{
    return input_used + distance < input_length() ? (uint8_t)input()[input_used + distance] : -1;
}

static void begin_line(void)
{
    const char *found = NULL;
    line_end = input_used;
    do {
        size_t length = input_length() > line_end ? input_length() : line_end;
        found = memchr(input() + line_end, '\n', length - line_end);
        line_end = found ? (size_t)(found + 1 - input()) : length;
    } while (!found && wait_for(PRISM_WISH_LINE));
    if (line_end == input_used || echo_count == request.echoes.count)
        return;
    PrismEcho *echoes = runner_shared(request.echoes.at);
    echoes[echo_count] = (PrismEcho){recorder_step(), output_length, input_used, line_end - input_used};
    runner_console()->echo_count = ++echo_count;
}

size_t console_line(const char **line)
{
    if (input_used >= line_end)
        begin_line();
    *line = input() + input_used;
    return line_end - input_used;
}

void console_skip(size_t length)
{
    input_used += length;
}

int64_t console_read(uint32_t descriptor, uint64_t address, uint64_t length)
{
    if (descriptor > STDERR_FILENO)
        return -EBADF;
    const char *line = NULL;
    size_t left = length ? console_line(&line) : 0;
    if (!left)
        return 0;
    size_t wanted = length < left ? length : left;
    recorder_watch(address, wanted);
    size_t done = engine_write(address, line, wanted);
    console_skip(wanted); /* a terminal has given them up before it finds the address bad */
    return done ? (int64_t)done : -EFAULT;
}

int64_t console_write(uint32_t descriptor, uint64_t address, uint64_t length)
{
    if (descriptor > STDERR_FILENO)
        return -EBADF;
    size_t done = engine_read(address, runner_shared(request.output_at + output_length), room_for(length));
    count_output(done, length);
    return done || !length ? (int64_t)done : -EFAULT;
}
