/* An explanation laid out for a terminal. */
#pragma once

#include "explain/explanation.h"

typedef struct {
    bool colour;
    unsigned width; /* in columns */
    bool all;       /* list the other encodings */
    bool verbose;   /* explain every bit group and the notation */
} CliLayout;

void cli_write_explanation(GString *out, const PrismExplanation *explanation, const CliLayout *layout);
