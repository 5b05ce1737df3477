/* The inside of a context. */
#pragma once

#include "jit/context.h"

#pragma GCC visibility push(hidden)

typedef struct {
    void *items;
    size_t count, capacity;
    bool is_lent; /* the items are a part of the context, and no block of their own */
} Vector;

typedef struct {
    uint32_t offset;
    bool is_bound;
    bool may_be_too_far; /* for a waiting use: four bytes reach all of a buffer, but only without an offset */
    uint32_t last_use;   /* one more than its index among the waiting uses, or 0 */
} LabelState;

/* A field that holds the distance to a label not yet bound. */
typedef struct {
    uint32_t field_at;
    uint32_t size;
    int64_t addend; /* the distance is the label's offset plus this */
    uint32_t previous_use;
} LabelUse;

typedef struct {
    uint32_t start, end;
} DataRange;

struct PrismContext {
    Vector bytes;
    size_t roomy_until; /* below this count, a 64-bit instruction fits without any check; otherwise 0 */
    size_t size_limit;
    PrismMode mode;
    bool is_finalized;
    PrismStatus first_error;

    uint32_t first_label_id;
    Vector labels; /* LabelState */
    Vector uses;   /* LabelUse */
    size_t waiting_uses;
    Vector data;  /* DataRange: what the trace passes over */
    Vector names; /* bytes: see given-names.h */

    /* Enough for a small function. */
    LabelState first_labels[16];
    LabelUse first_uses[20];
    DataRange first_data[4];
};

/* Makes room for `more` items. Unlike GLib's arrays, this one can fail. */
bool prism_vector_grow(Vector *vector, size_t item_size, size_t more);
static inline bool prism_vector_reserve(Vector *vector, size_t item_size, size_t more)
{
    return vector->capacity - vector->count >= more || prism_vector_grow(vector, item_size, more);
}

/* Notes a refusal for prism_context_error(), and returns it. */
PrismStatus prism_context_fail(PrismContext *context, PrismStatus status);

/* PRISM_OK if the context can take more. */
static inline PrismStatus prism_context_check(PrismContext *context)
{
    return !context                ? PRISM_ERROR_NO_MEMORY
           : context->is_finalized ? prism_context_fail(context, PRISM_ERROR_FINALIZED)
                                   : PRISM_OK;
}

PrismStatus prism_context_append(PrismContext *context, const void *bytes, size_t size);
PrismStatus prism_emit_with_label(PrismContext *context, const PrismInstruction *instruction);

/* For the shortcut, where there is room. These return false to leave the instruction to the codec. A place is
 * the value of an operand that names a label. */
bool prism_branch_by_shortcut(PrismContext *context, PrismMnemonic mnemonic, int64_t place);
/* Takes the instruction in the spare room, whose last four bytes are to be the distance to that place. */
bool prism_end_with_distance(PrismContext *context, int64_t place, unsigned length);

#pragma GCC visibility pop
