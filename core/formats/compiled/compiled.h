/* What compilers and linkers write: ELF, COFF, PE, DOS's MZ, and `ar` archives of objects. */
#pragma once

#include "binary/binary.h"

/* The first bytes are enough. It is also true for one that is damaged or for another processor. */
bool prism_compiled_recognize(const void *bytes, size_t size);

/* The binary keeps the contents. `mode` is 0 unless the code is known to be of another than the file says. */
PrismBinary *prism_compiled_read(GBytes *contents, PrismMode mode, GError **error);

/* As prism_binary_find_function(), with a message. */
const PrismBinaryFunction *prism_compiled_function(const PrismBinary *binary, const char *name, GError **error);
