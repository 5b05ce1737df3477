/* What an author chooses about a figure. */
#pragma once

#include "figure/pieces/card.h"
#include "figure/writers/formats.h"

/* Each has a row in subjects.c. */
typedef enum {
    PRISM_FIGURE_INSTRUCTION,
    PRISM_FIGURE_ENCODINGS,
    PRISM_FIGURE_LANES,
    PRISM_FIGURE_PROGRAM,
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
#define PRISM_USUAL_PNG_SCALE 2.0

typedef struct {
    PrismFigureSubject subject;
    unsigned line;      /* that holds the instruction; a table needs none, and takes PRISM_NO_LINE */
    const char *symbol; /* the one function of a source text to draw, or NULL */
    PrismSyntax syntax;
    PrismDetail detail;
    PrismLook look;
    int width;             /* 0: as wide as it needs, up to a slide's */
    int page_height;       /* 0: as suits the format */
    const char *highlight; /* as for prism_lit_named(), or NULL */
    bool reveal;           /* a page for each field, which shows one more than the last */
    PrismFileOptions file;
} PrismFigure;
