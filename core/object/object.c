#include "object/object.h"

#include "object/object-file.h"

#include <string.h>

static void section_clear(void *data)
{
    PrismSection *section = data;
    g_free(section->name);
    g_free(section->bytes);
}

PrismObject *prism_object_new(void)
{
    PrismObject object = {
        .sections = g_array_new(FALSE, FALSE, sizeof(PrismSection)),
        .symbols = g_array_new(FALSE, FALSE, sizeof(PrismName)),
        .fixups = g_array_new(FALSE, FALSE, sizeof(PrismFixup)),
        .imports = g_array_new(FALSE, FALSE, sizeof(PrismImport)),
        .segment_fixups = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
    };
    g_array_set_clear_func(object.sections, section_clear);
    return g_memdup2(&object, sizeof object);
}

PrismObject *prism_object_new_for_file(GBytes *contents)
{
    PrismObjectFile file = {g_bytes_ref(contents), g_string_chunk_new(1 << 12),
                            g_array_new(FALSE, FALSE, sizeof(PrismExtent))};
    PrismObject *object = prism_object_new();
    object->keeps_addresses = true;
    object->file = g_memdup2(&file, sizeof file);
    return object;
}

bool prism_is_printable(const char *name)
{
    while (*name >= ' ' && *name < 0x7f)
        name++;
    if (!g_utf8_validate(name, -1, NULL))
        return false;
    while (*name && g_unichar_isprint(g_utf8_get_char(name)))
        name = g_utf8_next_char(name);
    return !*name;
}

static void give_back_file(PrismObject *object)
{
    for (unsigned i = 0; i < object->sections->len; i++)
        prism_object_section(object, i)->bytes = NULL;
    g_bytes_unref(object->file->contents);
    g_string_chunk_free(object->file->texts);
    g_array_unref(object->file->starts);
    g_free(object->file);
}

void prism_object_free(PrismObject *object)
{
    if (object->file)
        give_back_file(object);
    g_array_unref(object->sections);
    g_array_unref(object->symbols);
    g_array_unref(object->fixups);
    g_array_unref(object->imports);
    g_array_unref(object->segment_fixups);
    g_free(object);
}

PrismSection *prism_object_add_section(PrismObject *object, const char *name, PrismSectionKind kind)
{
    PrismSection section = {
        g_strdup(name),
        kind,
        .executable = kind == PRISM_SECTION_TEXT,
        .writable = kind >= PRISM_SECTION_DATA,
        .loaded = kind < PRISM_SECTION_UNLOADED,
    };
    g_array_append_val(object->sections, section);
    return prism_object_section(object, object->sections->len - 1);
}

const PrismName *prism_object_find_symbol(const PrismObject *object, const char *name)
{
    for (unsigned i = 0; i < object->symbols->len; i++) {
        if (g_str_equal(g_array_index(object->symbols, PrismName, i).name, name))
            return &g_array_index(object->symbols, PrismName, i);
    }
    return NULL;
}

GBytes *prism_object_image(const PrismObject *object)
{
    const PrismSection *first = prism_object_section(object, 0);
    const PrismSection *end = first + object->sections->len;
    uint64_t start = object->is_exe ? 0 : first->address;
    for (const PrismSection *section = first; section < end; section++)
        start = MIN(start, section->bytes && section->size ? section->address : start);
    size_t size = 0;
    for (const PrismSection *section = first; section < end; section++)
        size = MAX(size, section->bytes && section->size ? section->address - start + section->size : 0);
    uint8_t *image = g_malloc0(MAX(size, 1));
    for (const PrismSection *section = first; section < end; section++) {
        if (section->bytes && section->size)
            memcpy(image + (section->address - start), section->bytes, section->size);
    }
    return g_bytes_new_take(image, size);
}
