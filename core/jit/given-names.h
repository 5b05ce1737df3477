/* The names that a context keeps for prism_context_write(). */
#pragma once

#include "jit/state.h"

#pragma GCC visibility push(hidden)

typedef struct {
    uint32_t number; /* the label's index, or the offset of the address that is called */
    bool is_call;
    const char *text;
} GivenName;

/* Copies the text. Returns false if memory runs out. */
bool prism_names_add(PrismContext *context, GivenName name);
/* `*at` starts at 0. Returns false after the last. */
bool prism_names_next(const PrismContext *context, size_t *at, GivenName *name);

#pragma GCC visibility pop
