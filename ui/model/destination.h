/* Where the current line's call or jump leads. */
#pragma once

#include "model/file.h"

typedef struct {
    const PrismBinaryFunction *function; /* of the file's binary; NULL for the text itself */
    uint64_t address;                    /* in that function */
    int line;                            /* or -1, to go by the address */
} PrismDestination;

/* Also for an operand that only names a function. FALSE if it leads nowhere that can be shown. */
gboolean prism_find_destination(PrismFile *file, PrismDestination *destination);
