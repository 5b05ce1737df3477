/* Pages for code. They are writable first and executable afterwards, never both. */
#pragma once

#include "isa/status.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *start;
    size_t size; /* whole pages */
} PrismPages;

/* Maps zeroed, writable pages: at `address` if that is not 0 (and is free), otherwise anywhere. */
PrismStatus prism_pages_map(PrismPages *pages, uintptr_t address, size_t size);

/* Makes the pages that hold the first `size` bytes executable and read-only. The rest stay writable. */
PrismStatus prism_pages_seal(const PrismPages *pages, size_t size);

void prism_pages_unmap(PrismPages *pages);
