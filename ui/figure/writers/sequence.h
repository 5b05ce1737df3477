/* The numbered files of a figure with several pages. Each carries a seal, made from its number and its contents, by
 * which a later and shorter run knows it from a file that someone made, renamed or edited. */
#pragma once

#include "figure/writers/formats.h"

/* "name-02.svg" for "name.svg". */
char *sequence_path(const char *path, unsigned number, int digits);

/* Adds the seal to a whole SVG or PNG file. */
GBytes *sequence_seal(GBytes *file, PrismFormat format, unsigned number);

/* Deletes the sealed pages of `path`, but for those in `kept`. */
void sequence_remove_others(const char *path, PrismFormat format, const char *const *kept);
