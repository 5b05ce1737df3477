/* The generated prologue and epilogue, with their coloured bytes. */
#pragma once

#include "figure/scene.h"
#include "program/program.h"

bool prism_program_has_header(const PrismProgram *program);

/* `current` is the line to mark, or PRISM_NO_LINE. */
PrismScene *prism_header_listing_layout(const PrismProgram *program, unsigned current, const PrismLook *look,
                                        double width);
