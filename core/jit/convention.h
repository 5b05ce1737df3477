/* Calling conventions, and the instructions that open and close a function in each. */
#pragma once

#include "isa/instruction.h"

typedef enum {
    PRISM_CONVENTION_SYSV,
    PRISM_CONVENTION_WIN64,
    PRISM_CONVENTION_CDECL,
    PRISM_CONVENTION_STDCALL,
    PRISM_CONVENTION_CALLI, /* AtomOS's: the body pushes its result, and ecx is zero unless it threw */
} PrismConvention;

typedef struct {
    PrismConvention convention;
    uint32_t argument_bytes; /* what stdcall and calli take off the stack as they return */
    bool is_void;            /* calli: the body pushes no result */
} PrismFrame;

#define PRISM_MAX_FRAME_INSTRUCTIONS 4

/* sysv and win64 are for 64-bit mode, cdecl and stdcall for 16- and 32-bit mode, calli for 32-bit mode. */
bool prism_convention_fits(PrismConvention convention, PrismMode mode);

/* Each fills `out` and returns how many instructions that is. */
unsigned prism_frame_prologue(PrismMode mode, PrismInstruction out[PRISM_MAX_FRAME_INSTRUCTIONS]);
unsigned prism_frame_epilogue(const PrismFrame *frame, PrismInstruction out[PRISM_MAX_FRAME_INSTRUCTIONS]);
