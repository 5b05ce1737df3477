/* The part of a file's code that the options ask for, as text. Private to this folder. */
#pragma once

#include "document/document.h"

/* Sets the document's `line` if one is marked, and its `function_end`. */
GString *document_disassemble(const PrismFileRead *read, const PrismDocumentOptions *options, PrismDocument *document,
                              GError **error);
