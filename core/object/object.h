/* An object: sections of bytes, the symbols that name places in them, and fixups, the fields that wait for a symbol
 * which the object lacks. The assembler makes one, and a loader completes it. Each format of binaries reads into one.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PRISM_MAX_PROGRAM_SIZE (64u << 20)

/* In the order in which they are laid out. */
typedef enum {
    PRISM_SECTION_TEXT,
    PRISM_SECTION_RODATA,
    PRISM_SECTION_DATA,
    PRISM_SECTION_BSS,
    PRISM_SECTION_UNLOADED, /* debugging information and notes */
    PRISM_SECTION_ABSOLUTE, /* only counts offsets, as a structure does, from an address of its own */
} PrismSectionKind;

/* Where a section stands among the segments of an .exe; see segments.h. */
typedef struct {
    unsigned group;  /* the first of the sections whose offsets count from one place */
    uint32_t origin; /* how many bytes `org` skipped before its first */
    bool is_stack;
    uint64_t frame; /* the address that its offsets count from; 0 in any other program */
} PrismSegment;

typedef struct {
    char *name;
    PrismSectionKind kind;
    uint32_t alignment; /* that it asks for, or 0 */
    uint64_t start;     /* the address that it asks for, or 0 */
    uint64_t address;
    uint32_t size;
    uint8_t *bytes; /* NULL if it is all zero and has no place in a file, as with .bss */
    bool executable;
    bool writable; /* also a text section with data among its code */
    bool loaded;
    bool asks_to_write, asks_to_run; /* by its attributes */
    PrismSegment segment;
    const char *member; /* of the archive that it is from, or NULL */
} PrismSection;

typedef enum {
    PRISM_NAME_CODE,
    PRISM_NAME_DATA,
    PRISM_NAME_CONSTANT,
    PRISM_NAME_EXTERNAL,
} PrismNameKind;

/* What a binary says that a symbol stands for. */
typedef enum {
    PRISM_NAMES_LABEL, /* it does not say */
    PRISM_NAMES_FUNCTION,
    PRISM_NAMES_RESOLVER, /* an indirect function: its code returns the address of the one to call */
    PRISM_NAMES_VARIABLE,
    PRISM_NAMES_THREAD_VARIABLE,
    PRISM_NAMES_SECTION,
} PrismNameRole;

/* A symbol. A local label has its full name, such as "main.loop". */
typedef struct {
    const char *name; /* whoever made the object keeps it */
    PrismNameKind kind;
    int64_t value;
    unsigned line; /* where it is defined, or G_MAXUINT */
    bool global;
    bool weak;     /* global, but another definition may take its place */
    uint8_t role;  /* PrismNameRole */
    uint32_t size; /* 0 if it is not known */
} PrismName;

#define PRISM_NO_NAME G_MAXUINT

typedef struct PrismRelocation PrismRelocation; /* see relocation.h */
typedef struct PrismObjectFile PrismObjectFile; /* see object-file.h */

/* The field is to hold the symbol's address plus the addend; if it is relative, less its own address. */
typedef struct {
    unsigned section;
    uint32_t offset;
    uint8_t size;
    bool is_relative;
    bool is_through_got; /* it wants the address of a slot that holds the symbol's */
    unsigned symbol;     /* in a binary also PRISM_NO_NAME, and then the addend is the address */
    int64_t addend;
    unsigned line;

    /* The loader's answer. Until then, the field holds what it would if the address were 0, or no distance. */
    enum {
        PRISM_FIXUP_OPEN,
        PRISM_FIXUP_BOUND,
        PRISM_FIXUP_OUT_OF_REACH,
    } state;
    uint64_t target;

    const PrismRelocation *type; /* in a binary, which has more formulas than the two above; otherwise NULL */
} PrismFixup;

/* An external symbol that a loaded program uses. Its value is `address`. A function has a cell there that holds
 * `jmp [slot]`. A variable has room there, to which the runner moves it, as for a program that is linked without PIE.
 * The runner fills the slot. Functions are listed first. */
typedef struct {
    const char *name;
    uint64_t address;
    uint64_t slot; /* pointer-sized; also what name@GOTPCREL means */
    unsigned line; /* of its first use */
    unsigned size; /* of a variable; 0 for a function */
} PrismImport;

typedef struct {
    GArray *sections;     /* PrismSection; the assembler's first holds the code */
    GArray *symbols;      /* PrismName */
    GArray *fixups;       /* PrismFixup */
    GArray *imports;      /* PrismImport, which the loader adds */
    bool keeps_addresses; /* each section has its own already, in any order */
    bool keeps_order;     /* its sections with bytes follow one another as they are listed, and not by kind */
    bool has_origin;
    uint64_t origin; /* the address for which it was written */
    uint64_t entry;
    const char *entry_name; /* or NULL */

    bool is_com;            /* a DOS program in one segment */
    bool is_exe;            /* a DOS program whose segments are apart */
    uint16_t load_segment;  /* of address 0 in 16-bit code. It is part of each segment value in the bytes. */
    GArray *segment_fixups; /* uint64_t: the address of each word in an .exe that holds a segment value */

    PrismObjectFile *file; /* the binary that it was read from, or NULL */
} PrismObject;

PrismObject *prism_object_new(void);
void prism_object_free(PrismObject *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismObject, prism_object_free)

/* Adding a section moves the others. */
PrismSection *prism_object_add_section(PrismObject *object, const char *name, PrismSectionKind kind);

static inline PrismSection *prism_object_section(const PrismObject *object, unsigned index)
{
    return &g_array_index(object->sections, PrismSection, index);
}

const PrismName *prism_object_find_symbol(const PrismObject *object, const char *name);

/* The bytes as a flat file has them: from the lowest address to the last byte that is not just reserved. */
GBytes *prism_object_image(const PrismObject *object);
