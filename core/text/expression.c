#include "text/steps.h"

#include <glib/gi18n-lib.h>

PrismExpressionPool *prism_expression_pool_new(const PrismSymbols *symbols)
{
    PrismExpressionPool *pool = g_new0(PrismExpressionPool, 1);
    pool->symbols = *symbols;
    return pool;
}

void prism_expression_pool_free(PrismExpressionPool *pool)
{
    if (pool)
        g_free(pool->steps);
    g_free(pool);
}

size_t prism_expression_pool_size(const PrismExpressionPool *pool)
{
    return pool->count * sizeof *pool->steps;
}

void prism_expression_pool_add(PrismExpressionPool *pool, const PrismStep *step)
{
    if (pool->count == pool->capacity) {
        pool->capacity = MAX(16, 2 * pool->capacity);
        pool->steps = g_renew(PrismStep, pool->steps, pool->capacity);
    }
    pool->steps[pool->count++] = *step;
}

static uint64_t calculate(PrismStepKind kind, int64_t left, int64_t right)
{
    uint64_t a = left;
    uint64_t b = right;
    switch (kind) {
    case PRISM_STEP_ADD: return a + b;
    case PRISM_STEP_SUBTRACT: return a - b;
    case PRISM_STEP_MULTIPLY: return a * b;
    case PRISM_STEP_DIVIDE: return right == -1 ? -a : (uint64_t)(left / right); /* INT64_MIN / -1 would trap */
    case PRISM_STEP_MODULO: return right == -1 ? 0 : left % right;
    case PRISM_STEP_DIVIDE_UNSIGNED: return a / b;
    case PRISM_STEP_MODULO_UNSIGNED: return a % b;
    case PRISM_STEP_SHIFT_LEFT: return b < 64 ? a << b : 0;
    case PRISM_STEP_SHIFT_RIGHT: return b < 64 ? a >> b : 0;
    case PRISM_STEP_SHIFT_SIGNED: return left >> MIN(b, 63);
    case PRISM_STEP_AND: return a & b;
    case PRISM_STEP_OR: return a | b;
    case PRISM_STEP_XOR: return a ^ b;
    case PRISM_STEP_BOTH: return a && b;
    case PRISM_STEP_EITHER: return a || b;
    case PRISM_STEP_EQUAL: return left == right;
    case PRISM_STEP_NOT_EQUAL: return left != right;
    case PRISM_STEP_LESS: return left < right;
    case PRISM_STEP_LESS_EQUAL: return left <= right;
    case PRISM_STEP_GREATER: return left > right;
    case PRISM_STEP_GREATER_EQUAL: return left >= right;
    default: g_return_val_if_reached(0);
    }
}

bool prism_step_apply(const PrismStep *step, int64_t left, int64_t right, int64_t *result, PrismDiagnostic *error)
{
    if (right == 0 && step->kind >= PRISM_STEP_DIVIDE && step->kind <= PRISM_STEP_MODULO_UNSIGNED)
        return prism_diagnostic_set(error, step->span, _("this divides by zero"));
    *result = calculate(step->kind, left, right);
    return true;
}

static bool evaluate_leaf(const PrismSymbols *symbols, const PrismStep *step, PrismPlace place, PrismValue *value,
                          PrismDiagnostic *error)
{
    if (step->kind != PRISM_STEP_SYMBOL) {
        *value = (PrismValue){step->kind == PRISM_STEP_HERE ? place.here : place.section_start, 1, true};
        return true;
    }

    *value = (PrismValue){0};
    if (symbols->look_up(symbols->data, step->symbol, value))
        return true;
    if (step->may_be_number) {
        *value = (PrismValue){step->left};
        return true;
    }
    if (!error || error->message)
        return false;
    g_autofree char *message = symbols->describe_undefined(symbols->data, step->symbol);
    return prism_diagnostic_set(error, step->span, "%s", message);
}

static bool evaluate_operator(const PrismStep *step, PrismValue left, PrismValue right, PrismValue *value,
                              PrismDiagnostic *error)
{
    *value = (PrismValue){.moves = left.moves || right.moves};
    if (step->kind == PRISM_STEP_ADD)
        value->addresses = (uint32_t)left.addresses + right.addresses;
    else if (step->kind == PRISM_STEP_SUBTRACT)
        value->addresses = (uint32_t)left.addresses - right.addresses;
    if (value->addresses == 1)
        value->data_size = left.addresses == 1 ? left.data_size : right.data_size;
    return prism_step_apply(step, (uint64_t)left.number + step->left, (uint64_t)right.number + step->right,
                            &value->number, error);
}

bool prism_expression_evaluate(const PrismExpressionPool *pool, const PrismExpression *expression, PrismPlace place,
                               PrismValue *value, PrismDiagnostic *error)
{
    /* The stack is no larger than this expression needs, since look_up() may come back here many levels deep. */
    PrismValue *stack = g_newa(PrismValue, MIN(expression->count, PRISM_MAX_WAITING) + 1);
    PrismValue *top = stack;
    *top = (PrismValue){0};

    for (uint32_t i = 0; i < expression->count; i++) {
        PrismStep step = pool->steps[expression->first + i];
        if (step.kind < PRISM_STEP_ADD) {
            if (!evaluate_leaf(&pool->symbols, &step, place, ++top, error))
                return false;
        } else {
            PrismValue right = step.pops_right ? *top-- : (PrismValue){0};
            PrismValue left = step.pops_left ? *top-- : (PrismValue){0};
            if (!evaluate_operator(&step, left, right, ++top, error))
                return false;
        }
    }
    *value = *top;
    value->number = (uint64_t)value->number + expression->constant;
    return true;
}

bool prism_expression_is_symbol(const PrismExpressionPool *pool, const PrismExpression *expression, uint32_t *symbol)
{
    if (expression->count != 1)
        return false;
    const PrismStep *step = &pool->steps[expression->first];
    *symbol = step->symbol;
    return step->kind == PRISM_STEP_SYMBOL && !step->may_be_number;
}

bool prism_expression_next_symbol(const PrismExpressionPool *pool, const PrismExpression *expression, uint32_t *cursor,
                                  uint32_t *symbol, PrismSpan *span)
{
    while (*cursor < expression->count) {
        const PrismStep *step = &pool->steps[expression->first + (*cursor)++];
        if (step->kind == PRISM_STEP_SYMBOL) {
            *symbol = step->symbol;
            if (span)
                *span = step->span;
            return true;
        }
    }
    return false;
}
