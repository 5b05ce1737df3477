/* A context's life, its bytes and its trace. */
#include "jit/state.h"

#include "codec/decode.h"
#include "jit/shortcut.h"

#include <stdlib.h>
#include <string.h>

/* A small function needs no more, and malloc keeps blocks of this size at hand. */
#define FIRST_BLOCK 960

bool prism_vector_grow(Vector *vector, size_t item_size, size_t more)
{
    size_t capacity = 2 * vector->count + more + FIRST_BLOCK / item_size;
    void *items = reallocarray(vector->is_lent ? NULL : vector->items, capacity, item_size);
    if (!items)
        return false;
    if (vector->is_lent)
        memcpy(items, vector->items, vector->count * item_size);
    *vector = (Vector){items, vector->count, capacity};
    return true;
}

#define LEND(array) ((Vector){array, 0, sizeof(array) / sizeof *(array), true})

static void free_items(const Vector *vector)
{
    if (!vector->is_lent)
        free(vector->items);
}

PrismContext *prism_context_new(PrismMode mode)
{
    PrismContext *context = malloc(sizeof *context);
    if (!context)
        return NULL;
    memset(context, 0, offsetof(PrismContext, first_labels));
    context->size_limit = PRISM_DEFAULT_SIZE_LIMIT;
    context->mode = mode;
    context->labels = LEND(context->first_labels);
    context->uses = LEND(context->first_uses);
    context->data = LEND(context->first_data);
    /* Ids that start at a scattered number show up a label from another context. */
    context->first_label_id = (uint32_t)((uintptr_t)context * UINT64_C(0x9e3779b97f4a7c15) >> 33) + 1;
    if (prism_context_append(context, NULL, 0) == PRISM_OK)
        return context;
    free(context);
    return NULL;
}

void prism_context_free(PrismContext *context)
{
    if (!context)
        return;
    free_items(&context->bytes);
    free_items(&context->labels);
    free_items(&context->uses);
    free_items(&context->data);
    free_items(&context->names);
    free(context);
}

void prism_context_reset(PrismContext *context)
{
    if (!context)
        return;
    context->first_label_id = (context->first_label_id + context->labels.count - 1) % INT32_MAX + 1;
    context->bytes.count = context->labels.count = context->uses.count = context->data.count = 0;
    context->names.count = context->waiting_uses = 0;
    context->is_finalized = false;
    context->first_error = PRISM_OK;
}

PrismStatus prism_context_set_size_limit(PrismContext *context, size_t limit)
{
    PrismStatus status = prism_context_check(context);
    if (status)
        return status;
    if (limit > INT32_MAX || limit < context->bytes.count)
        return prism_context_fail(context, PRISM_ERROR_CODE_TOO_LARGE);
    context->size_limit = limit;
    context->roomy_until = 0;
    return PRISM_OK;
}

PrismStatus prism_context_fail(PrismContext *context, PrismStatus status)
{
    if (!context->first_error)
        context->first_error = status;
    return status;
}

PrismStatus prism_context_error(const PrismContext *context)
{
    return context ? context->first_error : PRISM_ERROR_NO_MEMORY;
}

PrismStatus prism_context_append(PrismContext *context, const void *bytes, size_t size)
{
    if (size > context->size_limit - context->bytes.count)
        return prism_context_fail(context, PRISM_ERROR_CODE_TOO_LARGE);
    if (!prism_vector_reserve(&context->bytes, 1, size + SHORTCUT_ROOM))
        return prism_context_fail(context, PRISM_ERROR_NO_MEMORY);
    if (size)
        memcpy((uint8_t *)context->bytes.items + context->bytes.count, bytes, size);
    context->bytes.count += size;

    size_t room = context->bytes.capacity < context->size_limit ? context->bytes.capacity : context->size_limit;
    context->roomy_until = context->mode == PRISM_MODE_64 && room > SHORTCUT_ROOM ? room - SHORTCUT_ROOM : 0;
    return PRISM_OK;
}

const uint8_t *prism_context_bytes(const PrismContext *context, size_t *size)
{
    *size = context ? context->bytes.count : 0;
    return *size ? context->bytes.items : (const uint8_t *)"";
}

/* The trace is read back from the bytes, so emitting pays nothing for it and it cannot disagree with them. */
PrismStatus prism_context_trace(const PrismContext *context, PrismTraceEntry **entries, size_t *count)
{
    *entries = NULL;
    *count = 0;
    if (!context)
        return PRISM_ERROR_NO_MEMORY;

    const uint8_t *bytes = context->bytes.items;
    const DataRange *data = context->data.items;
    Vector trace = {0};
    for (size_t at = 0, next_data = 0; at < context->bytes.count;) {
        if (next_data < context->data.count && data[next_data].start == at) {
            at = data[next_data++].end;
            continue;
        }
        PrismTraceEntry entry = {.offset = at};
        PrismStatus status =
            prism_decode(bytes + at, context->bytes.count - at, context->mode, at, &entry.instruction, &entry.encoding);
        if (status || !prism_vector_reserve(&trace, sizeof entry, 1)) {
            free(trace.items);
            return status ? status : PRISM_ERROR_NO_MEMORY;
        }
        entry.field_count = prism_encoding_fields(&entry.encoding, entry.fields);
        ((PrismTraceEntry *)trace.items)[trace.count++] = entry;
        at += entry.encoding.length;
    }
    *entries = trace.items;
    *count = trace.count;
    return PRISM_OK;
}
