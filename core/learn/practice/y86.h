/* Private to this folder: one Y86 instruction from its text. */
#pragma once

#include "explain/explanation.h"

/* NULL if it is none, and then `why`, if given, is set to a new clause. */
PrismExplanation *practice_read_y86(const char *text, int dialect, char **why);
