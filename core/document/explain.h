/* A line of any program, x86 or Y86, explained. */
#pragma once

#include "explain/explanation.h"
#include "program/program.h"

/* Of PrismExplanation: one for each of the line's instructions, up to `most`, with the line's symbols, written in
 * `syntax`. Bytes among code that are no instruction give one with a `problem`. Empty for other data, for a line
 * without bytes, and after an error. */
GPtrArray *prism_document_explain(const PrismProgram *program, unsigned line, PrismSyntax syntax, unsigned most);

/* The fields of the line's first `most` bytes, at most 255, with offsets from the line's start. Data has the kind
 * PRISM_ANY. Returns their number. This is cheap: it makes no sentences. */
unsigned prism_document_line_fields(const PrismProgram *program, unsigned line, PrismField *fields, unsigned most);

/* The whole line, without its line end, rewritten to give these bytes. */
char *prism_document_line_with_bytes(const PrismProgram *program, unsigned line, const uint8_t *bytes, size_t size);
