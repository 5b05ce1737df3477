#include "assemble/names/symbols.h"

#include <string.h>

enum {
    FIRST_BUCKET_COUNT = 16
};

void symbols_init(SymbolTable *table)
{
    *table = (SymbolTable){
        .all = g_new(Symbol, FIRST_BUCKET_COUNT / 2),
        .buckets = g_new0(SymbolBucket, FIRST_BUCKET_COUNT),
        .bucket_count = FIRST_BUCKET_COUNT,
        .names = g_string_chunk_new(1024),
    };
}

void symbols_clear(SymbolTable *table)
{
    g_free(table->all);
    g_free(table->buckets);
    g_string_chunk_free(table->names);
}

static uint32_t hash_name(uint32_t scope, const char *name, size_t length)
{
    uint64_t hash = scope;
    for (size_t i = 0; i < length; i++)
        hash = (hash + (uint8_t)(name[i] | 0x20)) * UINT64_C(0x9e3779b97f4a7c15);
    return hash >> 32 | 1U << 31;
}

/* The bucket that holds the name, or the empty one where it would go. */
static SymbolBucket *find_bucket(const SymbolTable *table, uint32_t hash, uint32_t scope, const char *name,
                                 size_t length)
{
    for (uint32_t at = hash;; at++) {
        SymbolBucket *bucket = &table->buckets[at & (table->bucket_count - 1)];
        if (!bucket->hash)
            return bucket;
        const Symbol *symbol = &table->all[bucket->id];
        if (bucket->hash == hash && symbol->scope == scope && strlen(symbol->name) == length &&
            memcmp(symbol->name, name, length) == 0)
            return bucket;
    }
}

static void make_room(SymbolTable *table)
{
    if (table->count < table->bucket_count / 2)
        return;
    g_autofree SymbolBucket *old = table->buckets;
    uint32_t old_count = table->bucket_count;
    table->bucket_count *= 2;
    table->buckets = g_new0(SymbolBucket, table->bucket_count);
    table->all = g_renew(Symbol, table->all, table->bucket_count / 2);
    for (uint32_t i = 0; i < old_count; i++) {
        if (!old[i].hash)
            continue;
        uint32_t at = old[i].hash;
        while (table->buckets[at & (table->bucket_count - 1)].hash)
            at++;
        table->buckets[at & (table->bucket_count - 1)] = old[i];
    }
}

static uint32_t add(SymbolTable *table, uint32_t scope, const char *name, uint32_t line)
{
    uint32_t id = table->count++;
    table->all[id] = (Symbol){.name = name, .scope = scope, .of = PRISM_NO_SYMBOL, .line = line};
    return id;
}

uint32_t symbols_find(const SymbolTable *table, uint32_t scope, const char *name, size_t length)
{
    const SymbolBucket *bucket = find_bucket(table, hash_name(scope, name, length), scope, name, length);
    return bucket->hash ? bucket->id : PRISM_NO_SYMBOL;
}

uint32_t symbols_find_in_any_case(const SymbolTable *table, uint32_t scope, const char *name, size_t length)
{
    uint32_t hash = hash_name(scope, name, length);
    uint32_t found = symbols_find(table, scope, name, length);
    for (uint32_t at = hash; found == PRISM_NO_SYMBOL || table->all[found].kind == SYMBOL_UNDEFINED; at++) {
        const SymbolBucket *bucket = &table->buckets[at & (table->bucket_count - 1)];
        const Symbol *symbol = &table->all[bucket->id];
        if (!bucket->hash || !table->ignores_case)
            break;
        if (bucket->hash == hash && symbol->scope == scope && strlen(symbol->name) == length &&
            g_ascii_strncasecmp(symbol->name, name, length) == 0 &&
            (symbol->kind != SYMBOL_UNDEFINED || symbol->flags & SYMBOL_EXTERN))
            found = bucket->id;
    }
    return found;
}

uint32_t symbols_find_by_full_name(const SymbolTable *table, const char *name, size_t length)
{
    /* Either part may have dots of its own. */
    enum {
        MOST_DOTS = 8
    };
    const char *dot = name + length;
    for (int tried = 0; tried < MOST_DOTS && (dot = memrchr(name, '.', dot - name)); tried++) {
        uint32_t parent = symbols_find(table, SCOPE_FILE, name, dot - name);
        uint32_t id = parent == PRISM_NO_SYMBOL ? parent : symbols_find(table, parent, dot, name + length - dot);
        if (id != PRISM_NO_SYMBOL && table->all[id].kind != SYMBOL_UNDEFINED && table->all[id].kind != SYMBOL_ALIAS)
            return id;
    }
    return PRISM_NO_SYMBOL;
}

void symbols_forget_names(SymbolTable *table)
{
    memset(table->buckets, 0, table->bucket_count * sizeof *table->buckets);
}

uint32_t symbols_intern(SymbolTable *table, uint32_t scope, const char *name, size_t length, uint32_t line)
{
    make_room(table);
    uint32_t hash = hash_name(scope, name, length);
    SymbolBucket *bucket = find_bucket(table, hash, scope, name, length);
    if (!bucket->hash)
        *bucket = (SymbolBucket){hash, add(table, scope, g_string_chunk_insert_len(table->names, name, length), line)};
    return bucket->id;
}

uint32_t symbols_add_hidden(SymbolTable *table, const char *name, uint32_t line)
{
    make_room(table);
    uint32_t id = add(table, SCOPE_PLT, name, line);
    table->all[id].flags = SYMBOL_HIDDEN;
    return id;
}

uint32_t symbols_renew(SymbolTable *table, uint32_t id, uint32_t line)
{
    make_room(table);
    Symbol old = table->all[id];
    size_t length = strlen(old.name);
    SymbolBucket *bucket = find_bucket(table, hash_name(old.scope, old.name, length), old.scope, old.name, length);
    bucket->id = add(table, old.scope, old.name, line);
    return bucket->id;
}
