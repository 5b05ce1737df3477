/* A program's symbols, found by name and known by number. */
#pragma once

#include "text/expression.h"

/* A place in a section that outlasts layout: after so many fixed bytes and so many pieces. */
typedef struct {
    uint32_t fixed;
    uint32_t piece;
} Mark;

typedef enum {
    SYMBOL_UNDEFINED,
    SYMBOL_LABEL,
    SYMBOL_CONSTANT,
    SYMBOL_FORMULA,     /* an `equ` whose value depends on layout */
    SYMBOL_SEGMENT,     /* MASM's name for its section */
    SYMBOL_ALIAS,       /* another spelling of a symbol */
    SYMBOL_PLACEHOLDER, /* external, unknown or a GOT slot, and so without a value until the loader binds it */
    SYMBOL_MEASURE,     /* the PrismMeasure `value` of a symbol */
    SYMBOL_GOT_BASE,    /* _GLOBAL_OFFSET_TABLE_ */
    SYMBOL_START,       /* NASM's section.name.start: where its section is placed */
} SymbolKind;

typedef enum {
    SYMBOL_GLOBAL = 1 << 0,
    SYMBOL_EXTERN = 1 << 1,
    SYMBOL_DATA = 1 << 2,
    SYMBOL_USED = 1 << 3,
    SYMBOL_MAY_BE_NUMBER = 1 << 4, /* it is spelled like A000h */
    SYMBOL_VARIABLE = 1 << 5,      /* may be set again */
    SYMBOL_HIDDEN = 1 << 6,        /* numeric labels, and those that we make */
    SYMBOL_FAR = 1 << 7,           /* a far procedure */
    SYMBOL_WEAK = 1 << 8,          /* another file's global symbol of that name takes its place */
    SYMBOL_MAY_BE_EXTERN = 1 << 9, /* GNU as needs no declaration */
    SYMBOL_BOUND = 1 << 10,        /* a placeholder has its address */
    SYMBOL_TYPED = 1 << 11,        /* a MASM variable, whose size the other operand must have */
} SymbolFlags;

/* A scope is one of these, or the symbol that opens it: a label for NASM's .local ones, or a MASM procedure. */
enum {
    SCOPE_FILE = PRISM_NO_SYMBOL,
    SCOPE_NUMERIC = PRISM_NO_SYMBOL - 1,
    SCOPE_GOT = PRISM_NO_SYMBOL - 2, /* the slot that holds the address of a symbol */
    SCOPE_PLT = PRISM_NO_SYMBOL - 3, /* name@PLT: an alias that a jump never reaches in short form */
};

typedef struct {
    const char *name;
    union {
        int64_t value; /* of a constant */
        Mark mark;     /* of a label */
    };
    uint32_t scope;
    union {                 /* by its kind; PRISM_NO_SYMBOL until it is set */
        uint32_t of;        /* the symbol that an alias, a measure or a GOT slot stands for */
        uint32_t formula;   /* its index */
        uint32_t similar;   /* what an unknown name may be a misspelling of */
        uint32_t previous;  /* the numeric label before it */
        uint32_t dup_count; /* of the `dup` that its data starts with */
    };
    uint32_t line;       /* of its definition; until then, of its first use */
    uint32_t data_bytes; /* of the statement that a label names, or 0 if layout decides them */
    uint16_t section;
    uint16_t flags; /* SymbolFlags */
    uint8_t kind;   /* SymbolKind */

    uint8_t data_size;
} Symbol;

typedef struct {
    uint32_t hash; /* never 0, but in an empty bucket */
    uint32_t id;
} SymbolBucket;

typedef struct {
    Symbol *all;
    uint32_t count;
    SymbolBucket *buckets;
    uint32_t bucket_count; /* a power of two, and twice the room in `all` */
    GStringChunk *names;
    bool ignores_case; /* while a MASM text is read */
} SymbolTable;

void symbols_init(SymbolTable *table);
void symbols_clear(SymbolTable *table);

/* The symbol that has this name now, or PRISM_NO_SYMBOL. */
uint32_t symbols_find(const SymbolTable *table, uint32_t scope, const char *name, size_t length);

/* The same, or else one whose name differs only in case. */
uint32_t symbols_find_in_any_case(const SymbolTable *table, uint32_t scope, const char *name, size_t length);

/* The defined symbol that NASM's "main.loop" means, or PRISM_NO_SYMBOL. */
uint32_t symbols_find_by_full_name(const SymbolTable *table, const char *name, size_t length);

/* At the end of a file: its symbols stay, but no name leads to them. */
void symbols_forget_names(SymbolTable *table);

/* As symbols_find(), but it adds an undefined one if there is none. Adding moves `all`. */
uint32_t symbols_intern(SymbolTable *table, uint32_t scope, const char *name, size_t length, uint32_t line);

/* Adds a symbol that cannot be found by its name. The name is not copied. */
uint32_t symbols_add_hidden(SymbolTable *table, const char *name, uint32_t line);

/* Gives the name to a new, undefined symbol. What already refers to the old one goes on doing so. */
uint32_t symbols_renew(SymbolTable *table, uint32_t id, uint32_t line);

static inline const Symbol *symbols_follow(const SymbolTable *table, uint32_t id)
{
    while (table->all[id].kind == SYMBOL_ALIAS)
        id = table->all[id].of;
    return &table->all[id];
}
