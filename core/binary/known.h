/* A binary's insides, and the files of this folder in the order in which they build on one another. */
#pragma once

#include "binary/binary.h"
#include "codec/encoding.h"
#include "isa/meaning.h"
#include "object/lookup.h"

typedef struct {
    uint64_t address;
    const PrismName *symbol;
} PlacedSymbol;

struct PrismBinary {
    PrismObject *object;
    PrismMode mode;
    const PrismObjectFile *file; /* all zero if the object was read from none */
    GArray *placed;              /* PlacedSymbol, by address: the best of the names at each */
    GHashTable *globals;         /* in an archive, what one member defines for the others: name to PrismName */
    GArray *functions;           /* PrismBinaryFunction */
    GStringChunk *made_names;
};

/* symbols.c */

void symbols_index(PrismBinary *binary);
/* Whether it names a place in a section. */
bool symbol_is_placed(const PrismName *symbol);
/* The best name at the address, or else the nearest before it in its section; or NULL. */
const PrismName *symbol_before(const PrismBinary *binary, uint64_t address);
const PrismName *symbol_exactly_at(const PrismBinary *binary, uint64_t address);

/* code.c */

typedef struct {
    uint64_t address;
    unsigned length; /* 1 for a byte that is no instruction, whose flow is a trap */
    PrismFlow flow;
    PrismInstruction instruction;
    PrismEncoding encoding;
} CodeStep;

/* Where an operand points. */
typedef struct {
    enum {
        AIM_UNKNOWN,
        AIM_ADDRESS,
        AIM_EXTERNAL,
    } kind;
    uint64_t address;
    bool is_memory;          /* a branch goes to what is stored there */
    const PrismFixup *fixup; /* that it comes from, or NULL */
} CodeAim;

/* False if there are no bytes. */
bool code_read(const PrismBinary *binary, uint64_t address, CodeStep *step);
bool code_is_branch(const CodeStep *step);
bool code_goes_on(const CodeStep *step);
bool code_is_landing(const CodeStep *step);
/* `got_register` is taken to hold the GOT's address, as in 32-bit code; it may be PRISM_NO_REGISTER. */
CodeAim code_aim(const PrismBinary *binary, const CodeStep *step, unsigned operand, PrismRegister got_register);
/* The first address from there that holds no padding, or `end`. */
uint64_t code_skip_padding(const PrismBinary *binary, uint64_t address, uint64_t end);
/* The pointer that is stored at the address once the file is loaded; 0 if it is not known. */
uint64_t code_pointer_at(const PrismBinary *binary, uint64_t address);
/* The fixup by which the loader puts an import there, or NULL. */
const PrismFixup *code_import_at(const PrismBinary *binary, uint64_t slot);

/* Reports all that may be a call or a jump with a 32-bit distance, or through a slot, without decoding: so also bytes
 * that only look like one. `at` lies in the instruction. */
typedef void CodeScanFunc(uint64_t at, const CodeAim *aim, void *data);
void code_scan(const PrismBinary *binary, bool only_direct_calls, CodeScanFunc *report, void *data);

/* A function's start, before all are known. */
typedef struct {
    uint64_t address;
    uint32_t size;    /* 0: up to the next */
    const char *name; /* or NULL */
    bool is_resolver, is_stub;
} FunctionStart;

static inline int compare_starts(const void *first, const void *second)
{
    const FunctionStart *a = first;
    const FunctionStart *b = second;
    return (a->address > b->address) - (a->address < b->address);
}

/* stubs.c */

/* The import whose slot the code at the address jumps through at once, or NULL. */
const PrismFixup *stub_import(const PrismBinary *binary, uint64_t address);
const char *stub_import_name(const PrismBinary *binary, const PrismFixup *import);
/* Names a start after its import, if it is a stub. */
void stub_name(PrismBinary *binary, FunctionStart *start);
bool stubs_start_at(const PrismBinary *binary, uint64_t address);
/* Adds those of a PLT. */
void stubs_add(PrismBinary *binary, PrismExtent table, GArray *starts);

/* start-up.c: what the C library's entry code passes to it as `main`, or 0. */
uint64_t start_up_main(const PrismBinary *binary);

/* flow.c: adds the functions that the code itself shows, where no start has a size. `starts` is sorted before, and not
 * after. */
void flow_add_starts(const PrismBinary *binary, GArray *starts);

/* functions.c */
void functions_find(PrismBinary *binary);
