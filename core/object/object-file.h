/* What an object knows of the binary that it was read from. */
#pragma once

#include "isa/instruction.h"
#include "object/object.h"

typedef enum {
    PRISM_FORMAT_ELF,
    PRISM_FORMAT_COFF,
    PRISM_FORMAT_PE,
    PRISM_FORMAT_MZ,
} PrismFileFormat;

typedef struct {
    uint64_t address;
    uint32_t size; /* 0 if it is not known */
} PrismExtent;

struct PrismObjectFile {
    GBytes *contents;       /* the sections' bytes and most names lie in it, and must not be written */
    GStringChunk *texts;    /* the other names */
    GArray *starts;         /* PrismExtent: functions that its tables tell of without naming them */
    PrismFileFormat format; /* of an archive, that of its members */
    PrismMode mode;
    bool is_archive;
    bool is_linked; /* otherwise its addresses are ours: code first, from 0, and member after member */
    bool has_entry;
    bool has_only_segments;  /* an ELF file without section headers, whose segments stand in for sections */
    bool has_short_pointers; /* x32: 4 bytes in 64-bit mode */
    uint64_t got;            /* what offsets in and from the GOT count from, or 0 */
};

PrismObject *prism_object_new_for_file(GBytes *contents);

/* Whether a name is UTF-8 without control characters, so that it can stand in a line of text. */
bool prism_is_printable(const char *name);
