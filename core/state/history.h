/* What a recorded run did, indexed once so that any step can be told: its instructions, calls and blocks of memory.
 * Addresses are the trace's. state/index.h makes one. */
#pragma once

#include "state/act.h"

/* How a routine's own code reaches a place in its frame. */
typedef struct {
    unsigned size;
    bool is_by_frame_pointer;
} PrismReach;

/* What all calls of one address have in common. Offsets count from the return address. */
typedef struct {
    uint64_t entry;
    GHashTable *reaches;    /* PrismReach by offset */
    int64_t lowest, end;    /* of those, and of the arguments that it removes */
    uint16_t arguments[16]; /* by number: a PrismRegister that it reads before it writes it */
    bool lends;             /* it takes an address within its frame */
} PrismRoutine;

/* One call, or the program's start. */
typedef struct PrismActivation {
    struct PrismActivation *caller;
    PrismRoutine *routine; /* NULL for a function of the C library that calls back */
    unsigned depth;        /* from 1 */
    unsigned start, end;   /* the steps that made it and left it; the second may be PRISM_NEVER */
    uint64_t base;         /* the stack pointer at its start */
    uint64_t frame_pointer;
    unsigned return_size;     /* 0 if nothing called it */
    PrismRegisterSet written; /* so far, while the history is made */
} PrismActivation;

typedef struct {
    uint64_t address, size;
    unsigned number;     /* from 1 */
    unsigned start, end; /* the steps that allocated and freed it; the second may be PRISM_NEVER */
    const char *maker;   /* "malloc" */
    bool is_cleared;
    uint64_t original, copied; /* it began with so many bytes from there */
} PrismAllocation;

typedef enum {
    PRISM_VALUES_NUMBERS,
    PRISM_VALUES_TEXT,
    PRISM_VALUES_FLOATS,
} PrismValues;

/* A label in the code, or a variable. */
typedef struct {
    uint64_t address;
    char *name; /* NULL for data before any label */
    bool is_global;
    uint64_t size; /* 0 for code */
    char *type;    /* as declared: "dd" */
    unsigned unit;
    PrismValues values;
} PrismLandmark;

typedef struct {
    const PrismAct *act;         /* NULL at the start, and for bytes that are no instruction */
    PrismActivation *activation; /* the innermost after the step */
    /* What runs outside the program within this step: an import's name, "" for another function, a system call's
     * name or "int". Otherwise NULL. */
    const char *outside;
} PrismHistoryStep;

typedef struct {
    PrismRunResult *result;
    const PrismTrace *trace;
    unsigned last;
    unsigned word; /* in bytes */
    bool is_y86, is_win64;
    bool fails; /* the last step's instruction is at fault */

    PrismHistoryStep *steps;
    unsigned *flag_setters;  /* see flags.c */
    GArray *outside_steps;   /* unsigned, ascending */
    GArray *code, *data;     /* PrismLandmark, by address */
    GPtrArray *allocations;  /* PrismAllocation, in the order of time */
    PrismRegisterSet used;   /* by any instruction */
    uint16_t segment_of[16]; /* for a general register that is the base of some address */
    GPtrArray *owned;
    GHashTable *routines;
} PrismHistory;

/* The step whose state is shown for that one: itself or, at a fault, the one before. */
static inline unsigned prism_history_shown(const PrismHistory *history, unsigned step)
{
    return step - (history->fails && step == history->last);
}

/* Where the stack or the frame pointer points after that step. */
uint64_t prism_history_stack_address(const PrismHistory *history, unsigned step, unsigned number);

/* A number of up to 8 bytes. Returns false if the recording does not have them. */
bool prism_history_read(const PrismHistory *history, unsigned step, uint64_t address, unsigned size, uint64_t *value);

/* Whether a library or the system was at work after the step `from`, up to `to`. */
bool prism_history_went_outside(const PrismHistory *history, unsigned from, unsigned to);

/* The last step up to `step`, and after `since`, that wrote any part of the register; else 0. */
unsigned prism_history_register_writer(const PrismHistory *history, unsigned step, unsigned since, PrismRegister reg);

/* The last label at or before the address, or NULL. */
const PrismLandmark *prism_labels_find(const GArray *labels, uint64_t address);

/* Translated: "line 7" or, if that step has no line in the user's text, "step 3". */
char *prism_history_name_step(const PrismHistory *history, unsigned step);
