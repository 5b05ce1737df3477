/* The program's input and output, which both lie in the shared memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Ends the run if the output is full. `at` is the instruction that asks. */
void console_put(uint8_t byte, uint64_t at);

/* The next byte of input, or -1 at its end. */
int console_peek(void);
int console_get(void);

/* Like the system calls, on the program's memory: a count, or a negative errno. */
int64_t console_read(uint32_t descriptor, uint64_t address, uint64_t length);
int64_t console_write(uint32_t descriptor, uint64_t address, uint64_t length, uint64_t at);

/* Serves x86-64 Linux's read, write, writev and exit. Returns false for any other call. */
bool console_system_call(uint64_t number, const uint64_t arguments[3], uint64_t at, int64_t *answer);

/* The numbers are x86-64's on any host. */
enum {
    LINUX_READ = 0,
    LINUX_WRITE = 1,
    LINUX_WRITEV = 20,
    LINUX_GETPID = 39,
    LINUX_EXIT = 60,
    LINUX_TIME = 201,
    LINUX_CLOCK_GETTIME = 228,
    LINUX_EXIT_GROUP = 231,
};
