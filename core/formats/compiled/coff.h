/* The header, sections and symbols that a COFF object and a PE file have in common. */
#pragma once

#include "formats/compiled/parsers.h"

enum {
    COFF_HEADER_SIZE = 20
};

typedef struct {
    unsigned machine;
    uint64_t sections, symbols; /* offsets */
    uint32_t section_count, symbol_count;
    bool is_big; /* /bigobj: a symbol's section has 32 bits */
    bool is_linked;
    uint64_t image_base;
} CoffHeader;

/* From the plain header, which is at that offset. */
CoffHeader coff_header(const uint8_t *bytes, uint64_t offset);

bool coff_read_tables(Intake *self, const CoffHeader *header);
