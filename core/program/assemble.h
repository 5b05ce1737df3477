/* How programs are made. Private to this folder. */
#pragma once

#include "program/program.h"

/* A program with its text and the starts of its lines, and nothing else. A text past the limit is left out. */
PrismProgram *program_new(GBytes *text);

/* `generated` may be NULL. */
PrismProgram *program_assemble(GBytes *text, const PrismProgramOptions *options, const PrismLineRange generated[2]);
