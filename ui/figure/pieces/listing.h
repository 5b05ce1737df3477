/* A program as its editor shows it: address, coloured bytes and source, line by line. */
#pragma once

#include "figure/scene/scene.h"
#include "program/program.h"

/* Adds a scene for each line to `blocks`. None is wider than `width`. */
void prism_listing_layout(GPtrArray *blocks, const PrismProgram *program, double width, const PrismLook *look);

/* A line's source alone, with its comment dimmed. */
PrismScene *prism_source_layout(const PrismProgram *program, unsigned line, double width, const PrismLook *look);

/* The program's number of lines, less the blank ones at its end. */
unsigned prism_listing_length(const PrismProgram *program);
