#include "binary/known.h"

#include "config.h"

#include <glib/gi18n-lib.h>

PrismBinary *prism_binary_new(PrismObject *object, PrismMode mode)
{
    static const PrismObjectFile no_file;
    PrismBinary *binary = g_atomic_rc_box_new(PrismBinary);
    *binary = (PrismBinary){
        object,
        mode,
        object->file ? object->file : &no_file,
        .placed = g_array_new(FALSE, FALSE, sizeof(PlacedSymbol)),
        .globals = g_hash_table_new(g_str_hash, g_str_equal),
        .functions = g_array_new(FALSE, FALSE, sizeof(PrismBinaryFunction)),
        .made_names = g_string_chunk_new(1 << 12),
    };
    prism_object_sort_fixups(object);
    symbols_index(binary);
    functions_find(binary);
    return binary;
}

PrismBinary *prism_binary_ref(PrismBinary *binary)
{
    return g_atomic_rc_box_acquire(binary);
}

static void clear_binary(void *data)
{
    PrismBinary *binary = data;
    prism_object_free(binary->object);
    g_array_unref(binary->placed);
    g_hash_table_unref(binary->globals);
    g_array_unref(binary->functions);
    g_string_chunk_free(binary->made_names);
}

void prism_binary_unref(PrismBinary *binary)
{
    g_atomic_rc_box_release_full(binary, clear_binary);
}

const PrismObject *prism_binary_object(const PrismBinary *binary)
{
    return binary->object;
}

PrismMode prism_binary_mode(const PrismBinary *binary)
{
    return binary->mode;
}

char *prism_binary_describe(const PrismBinary *binary)
{
    static const char *const formats[] = {[PRISM_FORMAT_ELF] = "ELF",
                                          [PRISM_FORMAT_COFF] = "COFF",
                                          [PRISM_FORMAT_PE] = "PE",
                                          [PRISM_FORMAT_MZ] = "DOS EXE"};
    const PrismObjectFile *file = binary->object->file;
    const char *processor = binary->file->has_short_pointers ? "x32"
                            : binary->mode == PRISM_MODE_64  ? "x86-64"
                            : binary->mode == PRISM_MODE_32  ? "i386"
                                                             : "8086";
    if (!file)
        return g_strdup(processor);
    if (file->is_archive)
        /* Translators: as in "ELF archive, x86-64". */
        return g_strdup_printf(_("%s archive, %s"), formats[file->format], processor);
    /* Translators: as in "ELF object, x86-64", of a file that is not yet linked. */
    return g_strdup_printf(file->is_linked ? "%s, %s" : _("%s object, %s"), formats[file->format], processor);
}

static bool is_spelled(const char *symbol, const char *name)
{
    return g_str_equal(symbol, name);
}

/* "memcpy" for memcpy@GLIBC_2.2.5 and for puts@plt; "main" for the _main and _main@8 of 32-bit Windows. */
static bool is_decorated(const char *symbol, const char *name)
{
    size_t length = strlen(name);
    return (strncmp(symbol, name, length) == 0 && symbol[length] == '@') ||
           (symbol[0] == '_' && strncmp(symbol + 1, name, length) == 0 &&
            (!symbol[length + 1] || symbol[length + 1] == '@'));
}

static bool is_demangled(const char *symbol, const char *name)
{
    g_autofree char *plain = prism_demangle(symbol, false);
    if (!plain || g_str_equal(plain, name))
        return plain;
    g_autofree char *full = strchr(name, '(') ? prism_demangle(symbol, true) : NULL;
    return full && g_str_equal(full, name);
}

static const PrismBinaryFunction *find_by(const PrismBinary *binary, bool matches(const char *symbol, const char *name),
                                          const char *name)
{
    const PrismBinaryFunction *local = NULL;
    for (unsigned i = 0; i < binary->object->symbols->len; i++) {
        const PrismName *symbol = prism_object_symbol(binary->object, i);
        if (symbol->kind != PRISM_NAME_CODE || !symbol_is_placed(symbol) || !matches(symbol->name, name))
            continue;
        const PrismBinaryFunction *function = prism_binary_function_at(binary, symbol->value);
        if (function && symbol->global)
            return function;
        local = local ? local : function;
    }
    for (unsigned i = 0; !local && i < binary->functions->len; i++) {
        const PrismBinaryFunction *function = &g_array_index(binary->functions, PrismBinaryFunction, i);
        if (matches(function->name, name))
            return function;
    }
    return local;
}

const PrismBinaryFunction *prism_binary_find_function(const PrismBinary *binary, const char *name)
{
    const PrismBinaryFunction *function = find_by(binary, is_spelled, name);
    function = function ? function : find_by(binary, is_decorated, name);
    return function ? function : find_by(binary, is_demangled, name);
}

const PrismSection *prism_binary_section_at(const PrismBinary *binary, uint64_t address)
{
    return prism_object_section_at(binary->object, address);
}

const PrismFixup *prism_binary_fixups(const PrismBinary *binary, uint64_t address, uint64_t size, unsigned *count)
{
    return prism_object_fixups_in(binary->object, address, size, count);
}
