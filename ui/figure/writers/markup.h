/* The formats that are text, which formats.c chooses among. */
#pragma once

#include "figure/writers/formats.h"

void prism_write_svg(GString *out, const PrismScene *scene, bool transparent);
void prism_write_html(GString *out, PrismScene *const *pages, unsigned count, const PrismFileOptions *options);
void prism_write_tikz(GString *out, PrismScene *const *pages, unsigned count, bool transparent);

/* Appends `text` for an element or an attribute. It keeps line ends, but nothing else that XML cannot hold. */
void prism_append_prose(GString *out, const char *text);

/* Appends `pattern` with each ~ replaced by the next number: to a hundredth, and with a point in every locale. */
void prism_append_numbers(GString *out, const char *pattern, const double *numbers);
#define PRISM_APPEND(out, pattern, ...) prism_append_numbers(out, pattern, (const double[]){__VA_ARGS__})
