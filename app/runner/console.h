/* The program's keyboard and output, which both lie in the shared memory. What a program gets depends only on the bytes
 * of the input, not on when they came, so a run can be repeated. */
#pragma once

#include "run/console.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* These end the run if the output is full. */
void console_put(uint8_t byte);
void console_order(PrismScreenOrderKind kind, uint8_t first, uint8_t second);
void console_print(const void *bytes, size_t length);

/* The next key, which it waits for, or -1 at the input's end. */
int console_peek(void);
int console_get(void);

/* The same without waiting: -1 if no key is there yet. A program that keeps asking is made to wait. */
int console_poll(void);

/* The byte that far behind the next one, if it came along with it; or -1. */
int console_look_ahead(size_t distance);

/* What is left of the present line, with its line end; waits for a whole one. Returns 0 at the input's end. */
size_t console_line(const char **line);
void console_skip(size_t length);

/* Like the system calls on a terminal, with the program's memory: a count, or a negative errno. */
int64_t console_read(uint32_t descriptor, uint64_t address, uint64_t length);
int64_t console_write(uint32_t descriptor, uint64_t address, uint64_t length);
