/* The binaries of make-samples, which are made when the first is asked for. */
#pragma once

#include "formats/compiled/compiled.h"

/* A name with a slash is a path already. The string lasts. */
const char *sample_path(const char *name);
GBytes *sample_contents(const char *name);
PrismBinary *sample_open(const char *name);

/* What a shell command prints in the samples' folder. It must succeed. */
char *sample_shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
