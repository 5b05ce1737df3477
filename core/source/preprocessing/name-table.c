#include "source/preprocessing/preprocessor.h"

/* Every word of a text is looked up, and few are macros. So a bit for each initial and length says no at once. */
struct NameTable {
    GHashTable *values;
    uint64_t lengths[32];
};

static guint hash_name(const void *key)
{
    const Text *name = key;
    guint hash = 0;
    for (uint32_t i = 0; i < name->length; i++)
        hash = hash * 33 + (name->at[i] | 0x20);
    return hash;
}

static gboolean equal_names(const void *a, const void *b)
{
    return text_equal(*(const Text *)a, *(const Text *)b, true);
}

NameTable *name_table_new(GDestroyNotify free_value)
{
    NameTable *table = g_new0(NameTable, 1);
    table->values = g_hash_table_new_full(hash_name, equal_names, g_free, free_value);
    return table;
}

void name_table_free(NameTable *table)
{
    g_hash_table_unref(table->values);
    g_free(table);
}

bool name_table_is_empty(const NameTable *table)
{
    return g_hash_table_size(table->values) == 0;
}

void *name_table_find(const NameTable *table, Text name)
{
    bool may_have = name.length && table->lengths[*name.at & 31] >> (name.length & 63) & 1;
    return may_have ? g_hash_table_lookup(table->values, &name) : NULL;
}

void name_table_set(NameTable *table, Text name, void *value)
{
    if (!value) {
        g_hash_table_remove(table->values, &name);
        return;
    }
    Text *key = g_malloc(sizeof *key + name.length);
    *key = (Text){memcpy(key + 1, name.at, name.length), name.length};
    table->lengths[*name.at & 31] |= UINT64_C(1) << (name.length & 63);
    g_hash_table_insert(table->values, key, value);
}
