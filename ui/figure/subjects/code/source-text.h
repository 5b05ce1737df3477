/* A line of source as a figure shows it. */
#pragma once

#include "figure/scene/scene.h"
#include "program/program.h"

#define PRISM_SOURCE_SIZE 13
#define PRISM_SOURCE_HEIGHT 20

/* With its tabs expanded or, if `is_tight`, with no more spaces than it needs. Also gives where its comment starts. */
char *prism_source_text(const PrismProgram *program, unsigned line, bool is_tight, size_t *comment_start);

/* Wrapped, with the comment dimmed. */
PrismScene *prism_source_layout(const char *text, size_t comment_start, double width, const PrismLook *look);
