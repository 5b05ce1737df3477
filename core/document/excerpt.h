/* The part of a file's code that the options ask for, as text. Private to this folder. */
#pragma once

#include "document/document.h"

/* `line` is set if one is marked. */
GString *document_disassemble(const PrismFileRead *read, const PrismDocumentOptions *options, unsigned *line,
                              GError **error);
