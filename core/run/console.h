/* What passes between a run and the person at its console, beside the bytes. The runner uses this too. */
#pragma once

#include "run/pc/layout.h"

#include <stdbool.h>
#include <stdint.h>

/* What a program waits for. */
typedef enum {
    PRISM_WISH_NONE,
    PRISM_WISH_LINE, /* which the user may edit before sending it */
    PRISM_WISH_KEY,  /* at once, and without an echo */
} PrismWish;

/* A line of the input, and where a terminal would have shown it among the output. */
typedef struct {
    uint32_t step; /* that began to read it; UINT32_MAX if that was not recorded */
    uint32_t output_length;
    uint32_t start, length;
} PrismEcho;

typedef enum {
    PRISM_ORDER_CLEAR,
    PRISM_ORDER_COLOUR, /* `first` is the attribute */
    PRISM_ORDER_MOVE,   /* to the column `first` of the row `second` */
} PrismScreenOrderKind;

/* What a Windows program asks of its console beside writing, and when. */
typedef struct {
    uint32_t step; /* as in PrismEcho */
    uint32_t output_length, echo_count;
    uint8_t kind; /* PrismScreenOrderKind */
    uint8_t first, second;
} PrismScreenOrder;

/* Windows leaves the cursor where it is if it is sent elsewhere. */
static inline bool prism_order_is_on_screen(const PrismScreenOrder *order)
{
    return order->kind != PRISM_ORDER_MOVE || (order->first < PRISM_PC_MOST_COLUMNS && order->second < PRISM_PC_ROWS);
}
