/* What is at an address, in an object whose sections and fixups are in the order of their addresses. */
#pragma once

#include "object/object.h"

/* The number of elements that start with a uint64_t at most `key`, in an array that is sorted by it. */
unsigned prism_count_up_to(const void *keys, unsigned count, size_t stride, uint64_t key);
#define PRISM_COUNT_UP_TO(array, Type, member, key)                                                                    \
    ((array)->len ? prism_count_up_to((array)->data + offsetof(Type, member), (array)->len, sizeof(Type), key) : 0)

const PrismSection *prism_object_section_at(const PrismObject *object, uint64_t address);

/* NULL where there are none. `count` gets how many follow in that section. */
const uint8_t *prism_object_bytes_at(const PrismObject *object, uint64_t address, size_t *count);

void prism_object_sort_fixups(PrismObject *object);
/* Those whose fields start in the range, which lies in one section. Never NULL, so `count` may be added to it. */
const PrismFixup *prism_object_fixups_in(const PrismObject *object, uint64_t address, uint64_t size, unsigned *count);
/* The first of them, or NULL. */
const PrismFixup *prism_object_fixup_in(const PrismObject *object, uint64_t address, uint64_t size);

/* As g_array_sort(), which is stable too. It is quicker where most items lie in a few long runs, as a file's do. */
void prism_sort_runs(GArray *items, GCompareFunc compare);

static inline const PrismName *prism_object_symbol(const PrismObject *object, unsigned index)
{
    return index == PRISM_NO_NAME ? NULL : &g_array_index(object->symbols, PrismName, index);
}

static inline uint64_t prism_load_unsigned(const uint8_t *bytes, unsigned size)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static inline void prism_store(uint8_t *bytes, uint64_t value, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        bytes[i] = value >> 8 * i;
}

static inline int64_t prism_load_signed(const uint8_t *bytes, unsigned size)
{
    uint64_t sign = size ? (uint64_t)1 << (8 * size - 1) : 0;
    return (int64_t)((prism_load_unsigned(bytes, size) ^ sign) - sign);
}
