/* The types of relocation that binaries have: what a linker or a loader puts into a fixup's field. */
#pragma once

#include "object/object-file.h"

typedef enum {
    PRISM_PUTS_ADDRESS,        /* the symbol's */
    PRISM_PUTS_DISTANCE,       /* from the field to the symbol */
    PRISM_PUTS_STUB_DISTANCE,  /* the same, or to its PLT stub if a shared library has it */
    PRISM_PUTS_SLOT_DISTANCE,  /* from the field to the symbol's GOT slot */
    PRISM_PUTS_SLOT_OFFSET,    /* from the GOT to that slot */
    PRISM_PUTS_GOT_DISTANCE,   /* from the field to the GOT */
    PRISM_PUTS_GOT_OFFSET,     /* from the GOT to the symbol */
    PRISM_PUTS_IMAGE_OFFSET,   /* from the start of the loaded file to the symbol */
    PRISM_PUTS_SECTION_OFFSET, /* from the start of its section to the symbol */
    PRISM_PUTS_SECTION_NUMBER,
    PRISM_PUTS_SIZE,          /* the symbol's */
    PRISM_PUTS_THREAD_OFFSET, /* where a thread's variable is among that thread's */
    PRISM_PUTS_THREAD_SLOT,   /* the way to GOT slots that tell where a thread's variable is */
    /* Only in linked files, for the loader. */
    PRISM_PUTS_MOVED_ADDRESS, /* an address in this file, moved as far as the file is */
    PRISM_PUTS_IMPORT,        /* into a slot of the GOT or the import table, the symbol's address */
    PRISM_PUTS_RESOLVED,      /* into a slot, what the resolver at the addend returns */
    PRISM_PUTS_SEGMENT,       /* the field's value plus the segment at which DOS loads the program */
} PrismRelocationKind;

struct PrismRelocation {
    const char *name; /* "R_X86_64_PLT32" */
    /* "L + A - P", in the letters of the System V ABI: S the symbol, A the addend, P the field's address, L the PLT
     * stub, G the slot's offset in the GOT, B where the file is loaded, Z the symbol's size. */
    const char *formula;
    PrismRelocationKind kind;
    uint8_t size;       /* 0 if it fills no field */
    const char *suffix; /* what GNU as writes after the symbol and an @, such as "GOTPCREL"; or NULL */
    uint8_t skipped;    /* COFF counts from so far past P. The formula's A is the fixup's addend plus this. */
};

/* By the number that a file of that format and mode gives it. NULL if it is not known. */
const PrismRelocation *prism_relocation_numbered(PrismFileFormat format, PrismMode mode, unsigned number);
const PrismRelocation *prism_relocation_named(const char *name);
/* What the loaders of Windows and DOS do, which has no number. */
extern const PrismRelocation prism_relocation_import, prism_relocation_moved, prism_relocation_segment;

/* An open fixup of that type, still without its place, symbol and addend. */
PrismFixup prism_relocation_fixup(const PrismRelocation *type);
