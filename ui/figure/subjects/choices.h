/* What an author chooses about a figure. */
#pragma once

#include "binary/binary.h"
#include "figure/pieces/card.h"
#include "figure/writers/formats.h"
#include "state/history.h"

/* Each has a row in subjects.c. */
typedef enum {
    PRISM_FIGURE_INSTRUCTION,
    PRISM_FIGURE_ENCODINGS,
    PRISM_FIGURE_LANES,
    PRISM_FIGURE_FORMAT,
    PRISM_FIGURE_PROGRAM,
    PRISM_FIGURE_STACK,
    PRISM_FIGURE_MACHINE,
    PRISM_FIGURE_SIZE,
    PRISM_FIGURE_READINGS,
    PRISM_FIGURE_MODRM,
    PRISM_FIGURE_SIB,
    PRISM_FIGURE_REGISTERS,
    PRISM_FIGURE_OPCODES,
    PRISM_FIGURE_SUBJECT_COUNT,
} PrismFigureSubject;

/* For a figure's width and a page's height, in pixels. */
#define PRISM_LEAST_FIGURE_SIZE 200
#define PRISM_MOST_FIGURE_SIZE 8000
/* For a program, in lines: with its bytes only, and with more. */
#define PRISM_MOST_LISTED_LINES 10000
#define PRISM_MOST_DETAILED_LINES 1000
#define PRISM_MOST_DRAWN_STEPS 200
#define PRISM_MOST_NOTES 20
#define PRISM_USUAL_PNG_SCALE 2.0

/* Lines or steps, as users number them. All zero: none were chosen. */
typedef struct {
    unsigned first;
    unsigned end; /* one past the last, or PRISM_TO_THE_END */
} PrismStretch;

#define PRISM_TO_THE_END G_MAXUINT

/* From "3", "3-12" or "3-", and back. */
bool prism_stretch_read(const char *text, PrismStretch *stretch);
char *prism_stretch_text(PrismStretch stretch);

typedef struct {
    PrismFigureSubject subject;
    unsigned line;      /* that holds the instruction; a table needs none, and takes PRISM_NO_LINE */
    const char *symbol; /* the one function of a source text to draw, or NULL */
    PrismStretch lines; /* or these; with both, the symbol only names them */
    bool keeps_directives;
    const char *stencil; /* as for prism_stencils_named(); NULL for the line's form, or else the general format */
    PrismStretch steps;
    const PrismHistory *history; /* which those steps are of */
    PrismSyntax syntax;
    PrismDetail detail;
    PrismLook look;
    int width;                                    /* 0: as wide as it needs, up to a slide's */
    int page_height;                              /* 0: as suits the format */
    const char *const *highlights, *const *notes; /* as in callouts.h; each may be NULL */
    const char *caption;                          /* or NULL */
    bool hides_arrows;
    bool reveal; /* a page for each field, which shows one more than the last */
    PrismFileOptions file;
    PrismBinary *binary;     /* whose size is drawn in place of the program's, or NULL */
    const char *binary_path; /* for a command that draws the same */
    bool has_from;
    uint64_t from; /* the address of a second reading */
} PrismFigure;
