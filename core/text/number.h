/* Numbers as people write and read them. */
#pragma once

#include "text/syntax.h"

#include <stddef.h>

typedef enum {
    PRISM_NUMBER_BAD,
    PRISM_NUMBER_OK,
    PRISM_NUMBER_WIDE,     /* more than 64 bits */
    PRISM_NUMBER_TOO_WIDE, /* more than 128 */
} PrismNumberStatus;

/* Reads a whole word without a sign: 31, 0x1F, 1Fh, $1F, 0b101, 101b, 17o, 17q, 0o17, 1_000, and GNU's octal 017.
 * value[0] gets the low 64 bits and value[1] the high ones. */
PrismNumberStatus prism_number_read(const char *text, size_t length, PrismSyntax syntax, uint64_t value[2]);

/* Enough room for what the functions below write. They add no NUL, and return the end. */
#define PRISM_NUMBER_ROOM 24

/* Small numbers in decimal and others in hex, with a minus if negative: 300, -16, 0x1234. */
char *prism_number_write(char *out, int64_t value);
char *prism_number_write_decimal(char *out, uint64_t value);
char *prism_number_write_hex(char *out, uint64_t value); /* with 0x */
