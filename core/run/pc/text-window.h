/* A Windows console: the screen that a program's output, the lines typed and its orders come to. */
#pragma once

#include "run/result.h"

/* As after that step, or at the end for PRISM_NEVER. Free it with g_free(). */
PrismScreen *prism_text_window_screen(const PrismRunResult *result, unsigned step);

/* Writes at the cursor, which moves on, heeds control characters and scrolls. */
void prism_text_window_write(PrismScreen *screen, const char *bytes, size_t length);
