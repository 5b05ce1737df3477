/* A figure in the making: what a subject is given, and the blocks that it adds. */
#pragma once

#include "figure/subjects/callouts.h"
#include "program/program.h"

#define PRISM_FIGURE_MARGIN 16
#define PRISM_USUAL_FIGURE_WIDTH 720

typedef struct {
    const PrismFigure *figure;
    const PrismProgram *program;
    const PrismExplanation *explanation; /* of the figure's line, or NULL */

    GArray *callouts; /* each must be found */

    GPtrArray *blocks;   /* PrismScene: stacked onto pages, and never split. The first one's title is the figure's. */
    double gap;          /* between blocks */
    bool is_slides;      /* each block is a page */
    bool shows_inverted; /* some bits have a bar, which the footer explains */
} PrismSketch;

/* Adds a block at least, or returns false with a sentence for the user. */
typedef bool PrismSketchFunc(PrismSketch *sketch, GError **error);

PrismSketchFunc prism_sketch_instruction, prism_sketch_encodings, prism_sketch_lanes, prism_sketch_program,
    prism_sketch_format, prism_sketch_stack, prism_sketch_machine, prism_sketch_size, prism_sketch_readings,
    prism_sketch_reference;

/* Sets the error, and returns false. */
bool prism_sketch_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The width within the margins; `usual` if the author chose none. */
double prism_figure_inner_width(const PrismFigure *figure, double usual);

/* An instruction's card, with the figure's detail, width and arrows, and the callouts for that line. */
PrismCard prism_sketch_card(PrismSketch *sketch, const PrismExplanation *explanation, unsigned line);
