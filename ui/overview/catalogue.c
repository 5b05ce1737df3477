#include "overview/catalogue.h"

struct PrismCatalogue {
    PrismBinary *binary;
    const PrismBinaryFunction *functions;
    unsigned count;
    char **names; /* by function; each is made when it is first asked for */
};

PrismCatalogue *prism_catalogue_new(PrismBinary *binary)
{
    PrismCatalogue *self = g_atomic_rc_box_new(PrismCatalogue);
    self->binary = prism_binary_ref(binary);
    self->functions = prism_binary_functions(binary, &self->count);
    self->names = g_new0(char *, self->count);
    return self;
}

PrismCatalogue *prism_catalogue_ref(PrismCatalogue *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer data)
{
    PrismCatalogue *self = data;
    for (unsigned i = 0; i < self->count; i++)
        g_free(self->names[i]);
    g_free(self->names);
    prism_binary_unref(self->binary);
}

void prism_catalogue_unref(PrismCatalogue *self)
{
    g_atomic_rc_box_release_full(self, clear);
}

PrismBinary *prism_catalogue_get_binary(PrismCatalogue *self)
{
    return self->binary;
}

const char *prism_catalogue_get_name(PrismCatalogue *self, const PrismBinaryFunction *function)
{
    char **kept = &self->names[function - self->functions];
    char *name = g_atomic_pointer_get(kept) ? NULL : prism_readable_name(function->name);
    if (name && !g_atomic_pointer_compare_and_exchange(kept, NULL, name))
        g_free(name);
    return g_atomic_pointer_get(kept);
}

static int by_size(gconstpointer a, gconstpointer b, gpointer self)
{
    uint32_t one = ((const PrismCaller *)a)->function->size, other = ((const PrismCaller *)b)->function->size;
    return (one < other) - (one > other);
}

/* Names that are only addresses come last, in their order. */
static int by_name(gconstpointer a, gconstpointer b, gpointer self)
{
    const PrismBinaryFunction *one = ((const PrismCaller *)a)->function, *other = ((const PrismCaller *)b)->function;
    if (one->is_unnamed || other->is_unnamed)
        return one->is_unnamed - other->is_unnamed;
    return g_ascii_strcasecmp(prism_catalogue_get_name(self, one), prism_catalogue_get_name(self, other));
}

typedef struct {
    PrismCatalogue *catalogue;
    const char *text;
} NameEnding;

/* "udiv" means llvm::APInt::udiv rather than udivrem. */
static bool has_ending(const PrismCaller *place, const NameEnding *ending)
{
    const char *name = prism_catalogue_get_name(ending->catalogue, place->function);
    return g_str_has_suffix(name, ending->text);
}

static int by_ending(gconstpointer a, gconstpointer b, gpointer ending)
{
    return has_ending(b, ending) - has_ending(a, ending);
}

static bool has_words(const char *name, GStrv words)
{
    while (*words && strcasestr(name, *words))
        words++;
    return !*words;
}

/* By its address in hex, or by any of its names. */
static PrismCaller find_meant(PrismCatalogue *self, const char *query)
{
    const PrismBinaryFunction *named = *query ? prism_binary_find_function(self->binary, query) : NULL;
    guint64 address;
    if (named)
        return (PrismCaller){named, named->address};
    if (g_ascii_string_to_unsigned(query + (g_ascii_strncasecmp(query, "0x", 2) ? 0 : 2), 16, 0, G_MAXUINT64, &address,
                                   NULL))
        return (PrismCaller){prism_binary_function_at(self->binary, address), address};
    return (PrismCaller){0};
}

GArray *prism_catalogue_search(PrismCatalogue *self, const char *query, PrismFunctionOrder order,
                               GCancellable *cancellable)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(query));
    g_auto(GStrv) words = g_strsplit(trimmed, " ", -1);
    PrismCaller meant = find_meant(self, trimmed);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(PrismCaller));
    for (const PrismBinaryFunction *each = self->functions; each < self->functions + self->count; each++) {
        if (g_cancellable_is_cancelled(cancellable))
            return found;
        if (each != meant.function &&
            (has_words(each->name, words) || has_words(prism_catalogue_get_name(self, each), words)))
            g_array_append_vals(found, &(PrismCaller){each, each->address}, 1);
    }
    if (order != PRISM_BY_ADDRESS)
        g_array_sort_with_data(found, order == PRISM_BY_NAME ? by_name : by_size, self);
    g_autofree char *qualified = g_strconcat("::", trimmed, NULL);
    if (*trimmed)
        g_array_sort_with_data(found, by_ending, &(NameEnding){self, qualified});
    if (meant.function)
        g_array_prepend_val(found, meant);
    return found;
}
