#pragma once

#include <glib.h>
#include <stdint.h>

/* The ASCII space, sign or quote that the character at `text` is a typographic form of, or 0. If it is one, `length`
 * is set to its bytes. */
char prism_plain_character(const char *text, size_t room, uint32_t *length);
