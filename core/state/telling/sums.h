/* The arithmetic behind the flags of one step, done again from its operands. */
#pragma once

#include "state/moment.h"
#include "state/words.h"

typedef enum {
    SUM_UNKNOWN,
    SUM_ADD,
    SUM_SUBTRACT,
    SUM_LOGIC,
    SUM_SHIFT,
    SUM_PRODUCT,
    SUM_BIT,
    SUM_FLOATS, /* a comparison */
} SumKind;

typedef struct {
    SumKind kind;
    const char *sign; /* "+" */
    unsigned size;
    uint64_t left, right;
    bool carry_in;
    uint64_t result;
    int carry, overflow; /* -1 where it is undefined */
    bool half_carry;
    double floats[2];
} Sum;

Sum sum_of(const PrismMoment *moment);

/* Whether the step shifts or rotates by 0, which leaves the flags alone. */
bool sum_shifts_nothing(const PrismMoment *moment);

/* "3 − 1" */
char *sum_text(const Sum *sum, PrismRadix radix);

/* The way of reading its numbers in which the sum comes out right, if there is one. */
PrismRadix sum_radix(const Sum *sum);
