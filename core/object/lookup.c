#include "object/lookup.h"

unsigned prism_count_up_to(const void *keys, unsigned count, size_t stride, uint64_t key)
{
    unsigned low = 0;
    while (low < count) {
        unsigned middle = low + (count - low) / 2;
        if (*(const uint64_t *)((const char *)keys + middle * stride) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void prism_sort_runs(GArray *items, GCompareFunc compare)
{
    size_t size = g_array_get_element_size(items), sorted = MIN(items->len, 1);
    char *all = items->data;
    while (sorted < items->len && compare(all + (sorted - 1) * size, all + sorted * size) <= 0)
        sorted++;
    if (sorted == items->len)
        return;
    if (sorted <= items->len / 8) {
        g_array_sort(items, compare);
        return;
    }
    g_autoptr(GArray) rest =
        g_array_append_vals(g_array_new(FALSE, FALSE, size), all + sorted * size, items->len - sorted);
    prism_sort_runs(rest, compare);
    for (size_t left = rest->len; left > 0;) {
        char *to = all + (sorted + left - 1) * size;
        bool is_earlier_greater = sorted > 0 && compare(all + (sorted - 1) * size, rest->data + (left - 1) * size) > 0;
        memcpy(to, is_earlier_greater ? all + --sorted * size : rest->data + --left * size, size);
    }
}

const PrismSection *prism_object_section_at(const PrismObject *object, uint64_t address)
{
    unsigned count = PRISM_COUNT_UP_TO(object->sections, PrismSection, address, address);
    const PrismSection *section = count ? prism_object_section(object, count - 1) : NULL;
    return section && address - section->address < section->size ? section : NULL;
}

const uint8_t *prism_object_bytes_at(const PrismObject *object, uint64_t address, size_t *count)
{
    const PrismSection *section = prism_object_section_at(object, address);
    *count = section && section->bytes ? section->size - (address - section->address) : 0;
    return *count ? section->bytes + (address - section->address) : NULL;
}

static uint64_t fixup_key(const PrismFixup *fixup)
{
    return (uint64_t)fixup->section << 32 | fixup->offset;
}

static int compare_fixups(const void *a, const void *b)
{
    return (fixup_key(a) > fixup_key(b)) - (fixup_key(a) < fixup_key(b));
}

void prism_object_sort_fixups(PrismObject *object)
{
    prism_sort_runs(object->fixups, compare_fixups);
}

static unsigned count_fixups_before(const PrismObject *object, unsigned section, uint32_t offset)
{
    uint64_t key = fixup_key(&(PrismFixup){section, offset});
    unsigned low = 0;
    for (unsigned high = object->fixups->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (fixup_key(&g_array_index(object->fixups, PrismFixup, middle)) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const PrismFixup *prism_object_fixups_in(const PrismObject *object, uint64_t address, uint64_t size, unsigned *count)
{
    static const PrismFixup none;
    const PrismSection *section = prism_object_section_at(object, address);
    *count = 0;
    if (!section)
        return &none;
    unsigned index = section - prism_object_section(object, 0);
    uint32_t offset = address - section->address;
    unsigned first = count_fixups_before(object, index, offset);
    *count = count_fixups_before(object, index, offset + MIN(size, section->size - offset)) - first;
    return *count ? &g_array_index(object->fixups, PrismFixup, first) : &none;
}

const PrismFixup *prism_object_fixup_in(const PrismObject *object, uint64_t address, uint64_t size)
{
    unsigned count;
    const PrismFixup *fixups = prism_object_fixups_in(object, address, size, &count);
    return count ? fixups : NULL;
}
