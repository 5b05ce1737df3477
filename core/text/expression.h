/* Expressions, kept so that they can be evaluated again whenever labels move. parser.h reads them. */
#pragma once

#include "text/diagnostic.h"

#define PRISM_MAX_NESTING 256
#define PRISM_NO_SYMBOL UINT32_MAX

/* What follows a name: puts@PLT, or NASM's "puts wrt ..plt". */
typedef enum {
    PRISM_MODIFIER_NONE,
    PRISM_MODIFIER_PLT,
    PRISM_MODIFIER_GOT,
    PRISM_MODIFIER_GOTOFF,
    PRISM_MODIFIER_GOTPC,
    PRISM_MODIFIER_GOTPCREL,
    PRISM_MODIFIER_THREAD, /* @tpoff, @tlsgd and the other ways to reach thread-local data */
} PrismModifier;

typedef enum {
    PRISM_REFERENCE_NAME,
    PRISM_REFERENCE_BACKWARD, /* 1b; the name is "1" */
    PRISM_REFERENCE_FORWARD,  /* 1f */
} PrismReferenceKind;

/* What MASM's operator before a name asks about it. */
typedef enum {
    PRISM_MEASURE_NONE,
    PRISM_MEASURE_TYPE,     /* the bytes of one item */
    PRISM_MEASURE_SIZEOF,   /* the bytes of all items */
    PRISM_MEASURE_LENGTHOF, /* how many items */
    PRISM_MEASURE_SIZE,     /* `length` times `type` */
    PRISM_MEASURE_LENGTH,   /* the count of the `dup` that the data starts with, or 1 */
    PRISM_MEASURE_SEGMENT,
} PrismMeasure;

const char *prism_measure_name(PrismMeasure measure);

/* One use of a symbol. */
typedef struct {
    const char *name; /* points into the line; without quotes or modifier */
    uint32_t length;
    PrismSpan span;
    PrismReferenceKind kind;
    PrismModifier modifier;
    PrismMeasure measure;
    bool may_be_number; /* A000h or 101b: it is that number if the symbol turns out to be undefined */
} PrismReference;

typedef struct {
    int64_t number;
    /* Addresses added less addresses subtracted: 1 for a label, `$` or label+4; 0 for a constant or end-start. */
    int32_t addresses;
    bool moves; /* an address went into it, so layout can change it */
    /* MASM's type: the size of the data that a label names (`count dw 0` has 2), or 0. It sizes `inc count`. */
    uint8_t data_size;
} PrismValue;

/* The caller's symbol table. */
typedef struct {
    /* While parsing: any number by which the caller will know this symbol, with this modifier.
     * It may answer PRISM_NO_SYMBOL where may_be_number is set, to have the number at once. */
    uint32_t (*intern)(void *data, const PrismReference *reference);
    /* While evaluating: its value, or false if it is undefined. `value` comes zeroed. The parser calls this too,
     * for a symbol used as an index's scale, which must be a constant by then. */
    bool (*look_up)(void *data, uint32_t symbol, PrismValue *value);
    /* A new message that says that the symbol is undefined. Not called when the caller wants no error. */
    char *(*describe_undefined)(void *data, uint32_t symbol);
    void *data;
    /* Its name, for messages; the caller keeps it. May be NULL. */
    const char *(*name)(void *data, uint32_t symbol);
} PrismSymbols;

/* Holds the expressions of one program. Constant expressions take no room in it. */
typedef struct PrismExpressionPool PrismExpressionPool;

PrismExpressionPool *prism_expression_pool_new(const PrismSymbols *symbols);
void prism_expression_pool_free(PrismExpressionPool *pool);
size_t prism_expression_pool_size(const PrismExpressionPool *pool); /* in bytes */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismExpressionPool, prism_expression_pool_free)

/* A plain value, to be copied freely. It is `constant` plus what its steps in the pool give, if it has any. */
typedef struct {
    int64_t constant;
    uint32_t first;
    uint32_t count;
} PrismExpression;

static inline bool prism_expression_is_constant(const PrismExpression *expression)
{
    return expression->count == 0;
}

/* What `$` (or `.`) and `$$` stand for. */
typedef struct {
    uint64_t here;
    uint64_t section_start;
} PrismPlace;

/* Fails on an undefined symbol or a division by zero. `error` may be NULL. look_up() may call this in turn. */
bool prism_expression_evaluate(const PrismExpressionPool *pool, const PrismExpression *expression, PrismPlace place,
                               PrismValue *value, PrismDiagnostic *error);

/* Whether it is one symbol plus `constant`, as most are; then layout need not evaluate it. */
bool prism_expression_is_symbol(const PrismExpressionPool *pool, const PrismExpression *expression, uint32_t *symbol);

/* The symbols that it uses, one a call. `*cursor` starts at 0; `span` may be NULL. */
bool prism_expression_next_symbol(const PrismExpressionPool *pool, const PrismExpression *expression, uint32_t *cursor,
                                  uint32_t *symbol, PrismSpan *span);
