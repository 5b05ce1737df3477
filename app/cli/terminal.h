/* An explanation laid out for a terminal. */
#pragma once

#include "explain/explanation.h"
#include "sheet.h"

typedef struct {
    bool all;     /* list the other encodings */
    bool verbose; /* explain every bit group and the notation */
} CliLayout;

void cli_write_explanation(const CliSheet *sheet, const PrismExplanation *explanation, const CliLayout *layout);
