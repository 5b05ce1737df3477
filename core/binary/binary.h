/* What is known about an object's code: its functions, the names at its addresses, and who calls whom.
 * A PrismBinary never changes, so any thread may read it. What it returns lives as long as it does. */
#pragma once

#include "object/object-file.h"
#include "object/relocation.h"

typedef struct PrismBinary PrismBinary;

/* Takes the object. Its sections must be in the order of their addresses and not overlap. */
PrismBinary *prism_binary_new(PrismObject *object, PrismMode mode);
PrismBinary *prism_binary_ref(PrismBinary *binary);
void prism_binary_unref(PrismBinary *binary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismBinary, prism_binary_unref)

const PrismObject *prism_binary_object(const PrismBinary *binary);
PrismMode prism_binary_mode(const PrismBinary *binary);
/* "ELF, x86-64". */
char *prism_binary_describe(const PrismBinary *binary);

typedef struct {
    const char *name; /* as the file has it, or "puts@plt", or "sub_2a40"; UTF-8 without control characters */
    uint64_t address;
    uint32_t size;
    const uint8_t *bytes;
    const PrismSection *section; /* which also names the archive's member */
    bool is_resolver;
    bool is_stub;    /* it only passes a call on to an import */
    bool is_unnamed; /* the name is made from the address */
} PrismBinaryFunction;

/* In the order of their addresses. They do not overlap, and between them is only padding, or data. */
const PrismBinaryFunction *prism_binary_functions(const PrismBinary *binary, unsigned *count);
/* The one that holds the address, or NULL. */
const PrismBinaryFunction *prism_binary_function_at(const PrismBinary *binary, uint64_t address);
/* By any of its names, mangled or not, with or without parameters, or by a label in it. NULL if there is none. */
const PrismBinaryFunction *prism_binary_find_function(const PrismBinary *binary, const char *name);

/* A C++ or Rust name as its source has it; NULL for any other. */
char *prism_demangle(const char *name, bool with_parameters);
/* The same without parameters, or else a copy. */
static inline char *prism_readable_name(const char *name)
{
    char *demangled = prism_demangle(name, false);
    return demangled ? demangled : g_strdup(name);
}

typedef enum {
    PRISM_REFERS_TO_NOTHING,
    PRISM_REFERS_TO_FUNCTION,
    PRISM_REFERS_TO_LABEL,    /* in code, and exactly there */
    PRISM_REFERS_TO_STUB,     /* `name` is the import's; the stub's own is that of the function at `address` */
    PRISM_REFERS_TO_SLOT,     /* of the GOT or the import table; `name` is that of what it points to */
    PRISM_REFERS_TO_DATA,     /* a variable, or a label among data */
    PRISM_REFERS_TO_SECTION,  /* no symbol is there, so `name` is the section's */
    PRISM_REFERS_TO_EXTERNAL, /* a symbol without an address here */
} PrismReferentKind;

/* A name, and how far past it something is. */
typedef struct {
    PrismReferentKind kind;
    const char *name;
    int64_t offset;
    uint64_t address; /* of the name, without the offset */
    /* The code behind it, or NULL. Through a stub, a slot or an external symbol, that is the function itself if this
     * binary has it. */
    const PrismBinaryFunction *function;
} PrismReferent;

PrismReferent prism_binary_name_at(const PrismBinary *binary, uint64_t address);
/* What a fixup's field stands for. `to_end` is the distance from the field's start to the end of its instruction if the
 * processor counts from there, as for a branch or rip; otherwise 0. */
PrismReferent prism_binary_name_of_fixup(const PrismBinary *binary, const PrismFixup *fixup, unsigned to_end);
/* Where the call or jump at the address goes, directly or through a slot. */
PrismReferent prism_binary_destination(const PrismBinary *binary, uint64_t address);

/* NULL where there is none. */
const PrismSection *prism_binary_section_at(const PrismBinary *binary, uint64_t address);
/* Readable UTF-8 that stands at the address among data, up to its NUL; or NULL. It may hold tabs and line ends. */
const char *prism_binary_string_at(const PrismBinary *binary, uint64_t address);
/* Those whose fields start in the range, which lies in one section, in the order of their addresses. In a linked file,
 * one whose state is PRISM_FIXUP_BOUND already holds the right value, and only shows that this is an address. */
const PrismFixup *prism_binary_fixups(const PrismBinary *binary, uint64_t address, uint64_t size, unsigned *count);

typedef struct {
    const PrismBinaryFunction *function;
    uint64_t address; /* of the instruction */
    bool is_jump;
} PrismCaller;

/* PrismCaller, by address: the calls of a function, and the jumps to it from others, also through stubs and slots.
 * It looks at all code, which for 100 MB takes too long for the window's own thread. */
GArray *prism_binary_callers(const PrismBinary *binary, const PrismBinaryFunction *function);
