/* A binary's functions under the names that people read, searched and sorted. For any thread. */
#pragma once

#include "binary/binary.h"

#include <gio/gio.h>

typedef struct PrismCatalogue PrismCatalogue;

PrismCatalogue *prism_catalogue_new(PrismBinary *binary);
PrismCatalogue *prism_catalogue_ref(PrismCatalogue *self);
void prism_catalogue_unref(PrismCatalogue *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismCatalogue, prism_catalogue_unref)

PrismBinary *prism_catalogue_get_binary(PrismCatalogue *self);

/* Demangled, without parameters. */
const char *prism_catalogue_get_name(PrismCatalogue *self, const PrismBinaryFunction *function);

typedef enum {
    PRISM_LARGEST_FIRST,
    PRISM_BY_NAME,
    PRISM_BY_ADDRESS,
} PrismFunctionOrder;

/* Of PrismCaller, for a function and an address in it: the one that holds `query` as an address, those that it
 * names, and then those whose names have all its words. It stops early once cancelled. */
GArray *prism_catalogue_search(PrismCatalogue *self, const char *query, PrismFunctionOrder order,
                               GCancellable *cancellable);
