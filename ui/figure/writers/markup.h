/* The formats that are text, which formats.c chooses among. */
#pragma once

#include "figure/scene/scene.h"

void prism_write_svg(GString *out, const PrismScene *scene, bool transparent);
void prism_write_html(GString *out, PrismScene *const *pages, unsigned count, bool transparent);
void prism_write_tikz(GString *out, PrismScene *const *pages, unsigned count, bool transparent);

/* Appends `pattern` with each ~ replaced by the next number: to a hundredth, and with a point in every locale. */
void prism_append_numbers(GString *out, const char *pattern, const double *numbers);
#define PRISM_APPEND(out, pattern, ...) prism_append_numbers(out, pattern, (const double[]){__VA_ARGS__})
