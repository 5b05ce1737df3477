/* Settles which assembler and which mode a file was written for, from signs in its text and in the files that it
 * includes, before anything is assembled. */
#pragma once

#include "habits/habits.h"
#include "source/includes.h"

/* Whose preprocessor reads the text, and whose directives come first. */
typedef enum {
    PRISM_DIALECT_PLAIN, /* nothing shows an assembler */
    PRISM_DIALECT_NASM,
    PRISM_DIALECT_MASM,
    PRISM_DIALECT_GNU,
    PRISM_DIALECT_Y86,  /* never surveyed */
    PRISM_DIALECT_FASM, /* known only to be refused */
    PRISM_DIALECT_COUNT,
} PrismDialect;

/* Why a text that names no mode is not taken as 64-bit code. */
typedef enum {
    PRISM_MODE_SHOWN_BY_NOTHING,
    /* These two count only in a whole program. */
    PRISM_MODE_SHOWN_BY_STACK_POINTER,
    PRISM_MODE_SHOWN_BY_ADDRESS,     /* [ebx] */
    PRISM_MODE_SHOWN_BY_STACK,       /* [esp+4] */
    PRISM_MODE_SHOWN_BY_INSTRUCTION, /* one that 64-bit mode lacks */
    PRISM_MODE_SHOWN_BY_LINUX,       /* int 80h */
    PRISM_MODE_SHOWN_BY_PORT,        /* `out 199, ax` among other statements, and no wider register, as for emu8086 */
    PRISM_MODE_SHOWN_BY_ADDRESS_16,
    PRISM_MODE_SHOWN_BY_EMU8086,
    PRISM_MODE_SHOWN_BY_DOS, /* int 21h, or a service of the BIOS */
    PRISM_MODE_SHOWN_BY_SIGNATURE,
    PRISM_MODE_SHOWN_BY_ORIGIN,
} PrismModeReason;

typedef struct {
    PrismDialect dialect;
    PrismSyntax syntax;       /* in which its lines are read, until one names another */
    PrismSyntax bare_names;   /* whose meaning a label without brackets has, outside GNU's syntaxes */
    PrismAssembler assembler; /* whose habits it gets: that of its comment, or else of its strong signs */
    PrismTakenNames taken_names;
    bool is_gnu_style;  /* undefined names are external */
    bool is_masm;       /* by its own directives, whatever syntax was given */
    bool is_lenient;    /* its assembler only warns of a value that does not fit, and of bytes in .bss */
    bool is_from_llvm;  /* clang wrote it */
    bool shows_64_bits; /* by a register, before anything shows another mode: so its segments are not DOS's */
    bool is_listing;    /* a debugger put an address before each line */

    PrismMode mode; /* until a line names another */
    PrismModeReason mode_reason;
    unsigned mode_sign_count; /* of the lines that show a mode other than 64 bits */
    PrismOrigin sign;         /* the line that showed the mode, or that showed FASM */
} PrismSurvey;

/* `mode` and `syntax` are what the user gave, or 0. */
PrismSurvey prism_survey(PrismLines *lines, PrismIncludes *includes, unsigned file, PrismMode mode, PrismSyntax syntax);
