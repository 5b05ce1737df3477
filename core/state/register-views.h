/* The registers at one step, as a person reads them. */
#pragma once

#include "state/words.h"

typedef struct {
    PrismRegister reg; /* none for the instruction pointer */
    const char *name;
    char *digits;
    char *note;   /* what it points to, segment:offset worked out, or its value in decimal; may be empty */
    char *parts;  /* lines such as "eax  0000 0001", or NULL */
    bool is_wide; /* x87, MMX or vector: `digits` are its lanes, and `parts` its bits */
    bool changed; /* by this step */
    bool is_used; /* by the program, at any step */
} PrismRegisterView;

/* An array of PrismRegisterView, with the same names at every step. */
GArray *prism_registers_at(const PrismHistory *history, unsigned step, PrismRadix radix);

/* The step that gave the register the value that is shown at `step`, or 0. */
unsigned prism_register_writer(const PrismHistory *history, unsigned step, PrismRegister reg);
