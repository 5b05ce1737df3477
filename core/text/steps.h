/* Inside an expression: steps in postfix order. Private to this folder. */
#pragma once

#include "text/expression.h"

typedef enum {
    PRISM_STEP_SYMBOL,
    PRISM_STEP_HERE,
    PRISM_STEP_SECTION_START,

    PRISM_STEP_ADD,
    PRISM_STEP_SUBTRACT,
    PRISM_STEP_MULTIPLY,
    PRISM_STEP_DIVIDE,
    PRISM_STEP_MODULO,
    PRISM_STEP_DIVIDE_UNSIGNED,
    PRISM_STEP_MODULO_UNSIGNED,
    PRISM_STEP_SHIFT_LEFT,
    PRISM_STEP_SHIFT_RIGHT,
    PRISM_STEP_SHIFT_SIGNED,
    PRISM_STEP_AND,
    PRISM_STEP_OR,
    PRISM_STEP_XOR,
    PRISM_STEP_BOTH,
    PRISM_STEP_EITHER,

    PRISM_STEP_EQUAL,
    PRISM_STEP_NOT_EQUAL,
    PRISM_STEP_LESS,
    PRISM_STEP_LESS_EQUAL,
    PRISM_STEP_GREATER,
    PRISM_STEP_GREATER_EQUAL,
} PrismStepKind;

/* Each operand of an operator is a constant plus, if it has symbols, a value from the stack. */
typedef struct {
    uint8_t kind; /* PrismStepKind */
    bool pops_left;
    bool pops_right;
    bool may_be_number; /* an undefined symbol stands for `left` */
    uint32_t symbol;
    PrismSpan span;
    int64_t left;
    int64_t right;
} PrismStep;

/* The most values that an expression can leave waiting: one for each precedence at each depth. */
#define PRISM_PRECEDENCES 12
#define PRISM_MAX_WAITING ((PRISM_MAX_NESTING + 1) * PRISM_PRECEDENCES)

struct PrismExpressionPool {
    PrismSymbols symbols;
    PrismStep *steps;
    uint32_t count;
    uint32_t capacity;
};

void prism_expression_pool_add(PrismExpressionPool *pool, const PrismStep *step);

/* Applies an operator, wrapping at 64 bits. Fails on a division by zero. */
bool prism_step_apply(const PrismStep *step, int64_t left, int64_t right, int64_t *result, PrismDiagnostic *error);
