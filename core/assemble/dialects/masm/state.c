/* What MASM's directives remember within one file. */
#include "assemble/dialects/masm/masm.h"

typedef struct {
    void *data;
    GDestroyNotify free_data;
} Owned;

static guint hash_any_case(const void *key)
{
    guint hash = 0;
    for (const char *at = key; *at; at++)
        hash = hash * 33 + (*at | 0x20);
    return hash;
}

static gboolean equal_in_any_case(const void *a, const void *b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

GHashTable *masm_new_table(Reader *reader, GDestroyNotify free_value)
{
    return masm_own(reader, g_hash_table_new_full(hash_any_case, equal_in_any_case, g_free, free_value),
                    (GDestroyNotify)g_hash_table_unref);
}

GPtrArray *masm_new_list(Reader *reader, GDestroyNotify free_item)
{
    return masm_own(reader, g_ptr_array_new_with_free_func(free_item), (GDestroyNotify)g_ptr_array_unref);
}

static GArray *new_array(Reader *reader, size_t size)
{
    return masm_own(reader, g_array_new(FALSE, FALSE, size), (GDestroyNotify)g_array_unref);
}

Masm *masm_of(Reader *reader)
{
    Masm *masm = reader_state(reader, PRISM_DIALECT_MASM, sizeof *masm);
    if (masm->owned)
        return masm;
    masm->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    masm->radix = 10;
    masm->segments = (Segments){
        .indexes = masm_new_table(reader, NULL),
        .groups = masm_new_table(reader, g_free),
        .open = new_array(reader, sizeof(OpenSegment)),
        .assumed = masm_new_list(reader, g_free),
    };
    masm->types = masm_new_table(reader, NULL);
    masm->fields = masm_new_table(reader, NULL);
    masm->variables = masm_new_table(reader, g_free);
    masm->signatures = masm_new_table(reader, NULL);
    masm->made_types = masm_new_list(reader, g_free);
    masm->structures = new_array(reader, sizeof(OpenStructure));
    masm->blocks = new_array(reader, sizeof(ControlBlock));
    masm->procedure.variables = masm_new_table(reader, NULL);
    masm->procedure.saved = new_array(reader, sizeof(PrismRegister));
    reader->assembly->symbols.ignores_case = reader->survey->dialect == PRISM_DIALECT_MASM;
    return masm;
}

void *masm_own(Reader *reader, void *data, GDestroyNotify free_data)
{
    Owned owned = {data, free_data};
    g_array_append_val(masm_of(reader)->owned, owned);
    return data;
}

const char *masm_keep(Reader *reader, PrismSpan span)
{
    return masm_own(reader, g_strndup(reader->parser.lexer.text + span.start, span.length), g_free);
}

void masm_clear(Reader *reader, Masm *masm)
{
    for (unsigned i = 0; i < masm->owned->len; i++) {
        const Owned *owned = &g_array_index(masm->owned, Owned, i);
        owned->free_data(owned->data);
    }
    g_array_unref(masm->owned);
    reader->assembly->symbols.ignores_case = false;
}

void *masm_find(GHashTable *table, const char *name, size_t length)
{
    char key[LONGEST_NAME + 1];
    if (length > LONGEST_NAME || g_hash_table_size(table) == 0)
        return NULL;
    *(char *)mempcpy(key, name, length) = '\0';
    return g_hash_table_lookup(table, key);
}

const char *masm_register(const Reader *reader, PrismRegister reg)
{
    return prism_registers[prism_general_register(reader->parser.mode / 8, prism_registers[reg].number)].name;
}

bool masm_take_language(PrismLexer *lexer, Language *language)
{
    static const struct {
        const char *name;
        Language language;
    } all[] = {{"c", LANGUAGE_C},           {"syscall", LANGUAGE_C},
               {"cpp", LANGUAGE_C},         {"stdcall", LANGUAGE_STDCALL},
               {"pascal", LANGUAGE_PASCAL}, {"basic", LANGUAGE_PASCAL},
               {"fortran", LANGUAGE_PASCAL}};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        PrismLexer next = *lexer;
        if (prism_lexer_take_word(&next, all[i].name) && next.token.kind != ':') {
            *lexer = next;
            *language = all[i].language;
            return true;
        }
    }
    return false;
}

bool masm_is_for_8086(const Reader *reader)
{
    const Manner *manner = manner_at(reader->assembly, reader->statement.line);
    return reader->parser.mode == PRISM_MODE_16 &&
           (manner->line == PRISM_NO_LINE || manner->processor.level == PRISM_LEVEL_8086);
}
