/* Text from tools that says more about code than its bytes: objdump's names and relocations, perf's samples, and the
 * place of a fault in a kernel's log. */
#pragma once

#include "program/disassemble.h"

typedef struct {
    PrismBinary *binary;
    GArray *remarks;     /* PrismRemark, by address */
    GStringChunk *texts; /* theirs, and the binary's names; so the binary must not outlive the listing */
    GString *source;     /* in place of all that, where the listing has neither bytes nor addresses */
} PrismListing;

void prism_listing_clear(PrismListing *listing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismListing, prism_listing_clear)

bool prism_listing_recognize(const char *text);

/* `mode` is 0 unless it is known. Clear the listing also after a failure. */
bool prism_listing_read(const char *text, PrismMode mode, PrismListing *listing, GError **error);
